kerf_add_tool(kerf-fuzz INTERNAL
  Campaign.cpp
  Case.cpp
  Checker.cpp
  Isolate.cpp
  Losses.cpp
  Reduce.cpp
  kerf-fuzz.cpp

  LINK
  KerfCost
  KerfGenerate
  KerfInterpreter
  KerfTool
)
