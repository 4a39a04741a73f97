kerf_add_tool(kerf-fuzz INTERNAL
  Campaign.cpp
  Case.cpp
  Checker.cpp
  Isolate.cpp
  Losses.cpp
  Prover.cpp
  Reduce.cpp
  kerf-fuzz.cpp

  LINK
  KerfCost
  KerfGenerate
  KerfInterpreter
  KerfSimplify
  KerfTool
)
if(KERF_ENABLE_VALIDATOR)
  target_link_libraries(kerf-fuzz PRIVATE KerfValidate)
  set_source_files_properties(Prover.cpp PROPERTIES COMPILE_DEFINITIONS KERF_ENABLE_VALIDATOR)
endif()
