kerf_add_tool(kerf-mutate INTERNAL
  kerf-mutate.cpp
  Mutations.cpp

  LINK
  KerfTool
  KerfValidate
)
