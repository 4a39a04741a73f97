kerf_add_library(KerfGeometry
  Box.cpp
  BoxIndex.cpp
  BoxRuns.cpp
  Condition.cpp
  Estimates.cpp
  Facts.cpp
  IntegerSystem.cpp
  Nonlinear.cpp
  Overlap.cpp
  Print.cpp
  Solve.cpp
  SymInt.cpp
  Witness.cpp

  MLIR
  MLIRPresburger
)
