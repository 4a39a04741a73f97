kerf_add_library(KerfExecute INTERNAL
  Aggregates.cpp
  Behavior.cpp
  Compiler.cpp
  Entry.cpp
  Executable.cpp
  Heap.cpp
  Runtime.cpp
  Workarounds.cpp

  # Named by file, since its target would bring in static parts of MLIR.
  LINK
  $<TARGET_FILE:mlir_c_runner_utils>

  MLIR
  MLIRBufferizationDialect
  MLIRBuiltinToLLVMIRTranslation
  MLIRFuncDialect
  MLIRLLVMToLLVMIRTranslation
  MLIRMemRefDialect
  MLIRPass
  MLIRTargetLLVMIRExport
  MLIRTensorDialect
  MLIRVectorDialect
)
# Where MLIR is part of this build, the linker looks for the name without a version,
# which only the target makes.
add_dependencies(KerfExecute mlir_c_runner_utils)
if(NOT LLVM_LINK_LLVM_DYLIB AND KERF_LINK_MLIR STREQUAL "static")
  target_link_libraries(KerfExecute PRIVATE
    LLVMOrcJIT LLVM${LLVM_NATIVE_ARCH}AsmParser LLVM${LLVM_NATIVE_ARCH}CodeGen)
endif()
# Users include "Execute/Execute.h".
target_include_directories(KerfExecute PUBLIC ${PROJECT_SOURCE_DIR}/lib)
