kerf_add_library(KerfSimplify
  Driver.cpp
  Guards.cpp
  IndexBuilder.cpp
  LoopEditing.cpp
  Neighbours.cpp
  Padding.cpp
  Producer.cpp
  RuleContext.cpp
  Rules.cpp
  Rules/Casts.cpp
  Rules/Concats.cpp
  Rules/Constants.cpp
  Rules/DeadWrites.cpp
  Rules/Destinations.cpp
  Rules/Hoisting.cpp
  Rules/Identities.cpp
  Rules/Loops.cpp
  Rules/Narrowing.cpp
  Rules/Nests.cpp
  Rules/PaddedLoops.cpp
  Rules/Pads.cpp
  Rules/Reads.cpp
  Rules/ReshapeReads.cpp
  Rules/UniformReads.cpp
  Rules/UnitDims.cpp
  Rules/Writes.cpp
  Simplify.cpp
  SimplifyPass.cpp
  Types.cpp
  UpstreamFaults.cpp
  Window.cpp

  LINK
  KerfAnalysis

  MLIR
  MLIRPass
  MLIRTransformUtils
)
kerf_tablegen(KerfSimplify Simplify/Passes.td Simplify/Passes.h.inc
  -gen-pass-decls -name Simplify)
