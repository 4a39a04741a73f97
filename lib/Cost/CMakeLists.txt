kerf_add_library(KerfCost
  Amount.cpp
  Bufferized.cpp
  Conflicts.cpp
  Cost.cpp
  CostPass.cpp
  Counter.cpp
  Print.cpp
  Sizes.cpp

  LINK
  KerfAnalysis

  MLIR
  MLIRBufferizationTransforms
  MLIRPass
  MLIRTransforms
)
kerf_tablegen(KerfCost Cost/Passes.td Cost/Passes.h.inc -gen-pass-decls -name Cost)
