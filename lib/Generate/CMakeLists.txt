kerf_add_library(KerfGenerate INTERNAL
  Boxes.cpp
  ControlFlow.cpp
  Divisions.cpp
  Elements.cpp
  FrontEnd.cpp
  Generate.cpp
  Guards.cpp
  Hazards.cpp
  Indices.cpp
  Sources.cpp
  Symbolic.cpp
  Updates.cpp
  Views.cpp

  MLIR
  MLIRAffineDialect
  MLIRArithDialect
  MLIRControlFlowDialect
  MLIRFuncDialect
  MLIRIndexDialect
  MLIRLinalgDialect
  MLIRSCFDialect
  MLIRTensorDialect
  MLIRTransformUtils
  MLIRVectorDialect
)
