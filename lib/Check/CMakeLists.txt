kerf_add_library(KerfCheck
  Accesses.cpp
  Check.cpp
  Checker.cpp
  Coverage.cpp
  Exits.cpp
  Races.cpp
  Reads.cpp
  Scope.cpp
  Shapes.cpp
  Slices.cpp
  Tiles.cpp
  Totals.cpp
  Visit.cpp
  Witness.cpp

  LINK
  KerfAnalysis

  MLIR
  MLIRControlFlowDialect
  MLIRFuncDialect
  MLIRPass
)
kerf_tablegen(KerfCheck Check/Passes.td Check/Passes.h.inc -gen-pass-decls -name Check)
