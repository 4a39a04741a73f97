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

  MLIR
  MLIRBufferizationTransformOps
  MLIRTransformDialect
  MLIRTransformDialectInterfaces
)
kerf_tablegen(KerfTransform Transform/TransformOps.td Transform/TransformOps.h.inc -gen-op-decls)
kerf_tablegen(KerfTransform Transform/TransformOps.td Transform/TransformOps.cpp.inc -gen-op-defs)
kerf_registers_transform_ops(Extension.cpp)
