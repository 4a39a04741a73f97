kerf_add_library(KerfBuffers
  Bytes.cpp
  Callees.cpp
  Chains.cpp
  Effects.cpp
  Judge/Aliases.cpp
  Judge/Contests.cpp
  Judge/Judge.cpp
  Judge/Loops.cpp
  Judge/Reads.cpp
  Judge/UpstreamFaults.cpp
  Judge/Writes.cpp
  Layout.cpp
  Lifetimes.cpp
  Liveness.cpp
  Place.cpp
  Timeline.cpp

  LINK
  KerfAnalysis

  MLIR
  MLIRFuncDialect
  MLIRMLProgramDialect
  MLIRTransformUtils
)
