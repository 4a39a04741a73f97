kerf_add_library(KerfSimplify
  Driver.cpp
  IndexBuilder.cpp
  IndexOpCache.cpp
  Joiners.cpp
  LoopEditing.cpp
  Neighbours.cpp
  Patterns.cpp
  Placement/Demand.cpp
  Placement/Destinations.cpp
  Placement/Hoisting.cpp
  Placement/Narrowing.cpp
  Placement/PaddedLoops.cpp
  Placement/Trimming.cpp
  Placement/Versions.cpp
  Producer.cpp
  RuleContext.cpp
  Rules.cpp
  Rules/Casts.cpp
  Rules/Concats.cpp
  Rules/DeadWrites.cpp
  Rules/Identities.cpp
  Rules/Loops.cpp
  Rules/Nests.cpp
  Rules/Pads.cpp
  Rules/Reads.cpp
  Rules/Reshapes.cpp
  Rules/StaticSizes.cpp
  Rules/UniformReads.cpp
  Rules/UnitDims.cpp
  Rules/Writes.cpp
  Simplify.cpp
  SimplifyPass.cpp
  Types.cpp
  Updates.cpp
  Window.cpp
  WriteRun.cpp

  LINK
  KerfBuffers

  MLIR
  MLIRPass
  MLIRTilingInterface
  MLIRTransformUtils
)
kerf_tablegen(KerfSimplify Simplify/Passes.td Simplify/Passes.h.inc
  -gen-pass-decls -name Simplify)
