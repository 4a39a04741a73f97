kerf_add_library(KerfGeometry
  Box.cpp
  BoxIndex.cpp
  Condition.cpp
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
