kerf_add_library(KerfTool INTERNAL
  Input.cpp
  ModuleLoader.cpp
  Nesting.cpp
  Output.cpp
  Plugins.cpp
  Reduce/Reducer.cpp
  Reduce/RegionEdits.cpp
  Reduce/ValueEdits.cpp
  Resources.cpp
  Tool.cpp
  Workers.cpp

  LINK
  KerfInterpreter
  KerfRegistration

  MLIR
  MLIRBytecodeReader
  MLIRParser
  MLIRPluginsLib
  ${KERF_ALL_OF_MLIR}
)
# Tools include these headers as "Tool/Name.h".
target_include_directories(KerfTool PUBLIC ${PROJECT_SOURCE_DIR}/lib)
if(KERF_ENABLE_VALIDATOR)
  target_link_libraries(KerfTool PRIVATE KerfValidate)
  set_source_files_properties(Tool.cpp PROPERTIES COMPILE_DEFINITIONS KERF_ENABLE_VALIDATOR)
endif()
