kerf_add_library(KerfBufferize
  Arena/Bounds.cpp
  Arena/Frame.cpp
  Arena/Hoisting.cpp
  Arena/Packing.cpp
  Arena/PlanMemory.cpp
  Arena/Views.cpp
  Assemble.cpp
  Boundaries.cpp
  Branches.cpp
  Bufferize.cpp
  BufferizePass.cpp
  Carries.cpp
  Convert.cpp
  Destinations.cpp
  Emit.cpp
  Enclosures.cpp
  Explain.cpp
  Homes.cpp
  Loops.cpp
  Pieces.cpp
  Planner.cpp
  Prepare.cpp
  Repairs.cpp
  Scopes.cpp
  Split.cpp
  Uniform.cpp
  Validity.cpp
  Wishes.cpp
  Writes.cpp
  Yields.cpp

  LINK
  KerfBuffers

  MLIR
  MLIRArithUtils
  MLIRBufferizationTransforms
  MLIRPass
  MLIRTransformUtils
)
kerf_tablegen(KerfBufferize Bufferize/Passes.td Bufferize/Passes.h.inc
  -gen-pass-decls -name Bufferize)
