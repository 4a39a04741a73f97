kerf_add_tool(kerf-mutate INTERNAL
  CompiledJudge.cpp
  GuardMutations.cpp
  kerf-mutate.cpp
  Mutations.cpp

  LINK
  KerfExecute
  KerfTool
  KerfValidate
)
