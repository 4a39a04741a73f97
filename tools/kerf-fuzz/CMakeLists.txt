kerf_add_tool(kerf-fuzz INTERNAL
  BufferJudge.cpp
  Campaign.cpp
  Case.cpp
  Checker.cpp
  Finding.cpp
  GeneratedPrograms.cpp
  Isolate.cpp
  Judge.cpp
  Losses.cpp
  ProgramFiles.cpp
  Prover.cpp
  Reduce.cpp
  Runner.cpp
  Summary.cpp
  kerf-fuzz.cpp

  LINK
  KerfCost
  KerfExecute
  KerfGenerate
  KerfInterpreter
  KerfSimplify
  KerfTool
)
if(KERF_ENABLE_VALIDATOR)
  target_link_libraries(kerf-fuzz PRIVATE KerfValidate)
  set_source_files_properties(Prover.cpp PROPERTIES COMPILE_DEFINITIONS KERF_ENABLE_VALIDATOR)
endif()
