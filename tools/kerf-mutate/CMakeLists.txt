kerf_add_tool(kerf-mutate INTERNAL
  BufferMutations.cpp
  CheckerJudge.cpp
  CompiledJudge.cpp
  Experiment.cpp
  GuardMutations.cpp
  kerf-mutate.cpp
  Mutations.cpp

  LINK
  KerfCheck
  KerfExecute
  KerfTool
  KerfValidate
)
