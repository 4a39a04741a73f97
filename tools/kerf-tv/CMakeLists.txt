kerf_add_tool(kerf-tv
  Jobs.cpp
  kerf-tv.cpp
  Pipeline.cpp
  Report.cpp

  LINK
  KerfTool
  KerfValidate
)
