kerf_add_tool(kerf-tv
  Jobs.cpp
  kerf-tv.cpp
  Pipeline.cpp
  Report.cpp
  Scripts.cpp

  LINK
  KerfTool
  KerfValidate
)
