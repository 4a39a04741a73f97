kerf_add_library(KerfBuffers
  Chains.cpp
  Effects.cpp
  Layout.cpp
  Liveness.cpp
  Place.cpp
  Timeline.cpp

  LINK
  KerfAnalysis

  MLIR
  MLIRFuncDialect
  MLIRMLProgramDialect
)
