kerf_add_library(KerfTransform
  BufferizeOp.cpp
  Extension.cpp
  TrackingListener.cpp
  TransformOps.cpp

  LINK
  KerfAnalysis
  KerfBufferize
  KerfCheck
  KerfSimplify
)
kerf_tablegen(KerfTransform Transform/TransformOps.td Transform/TransformOps.h.inc -gen-op-decls)
kerf_tablegen(KerfTransform Transform/TransformOps.td Transform/TransformOps.cpp.inc -gen-op-defs)

# With assertions, registerTransformOps calls a check that a release build of
# MLIR does not have.
if(NOT LLVM_ENABLE_ASSERTIONS)
  set_source_files_properties(Extension.cpp PROPERTIES
    COMPILE_DEFINITIONS NDEBUG SKIP_PRECOMPILE_HEADERS ON)
endif()
