kerf_add_library(KerfTool INTERNAL
  Input.cpp
  ModuleLoader.cpp
  Nesting.cpp
  Output.cpp
  Resources.cpp
  Tool.cpp
  Workers.cpp

  LINK
  KerfRegistration
)
# Tools include these headers as "Tool/Name.h".
target_include_directories(KerfTool PUBLIC ${PROJECT_SOURCE_DIR}/lib)
