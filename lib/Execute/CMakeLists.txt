kerf_add_library(KerfExecute INTERNAL
  Aggregates.cpp
  Behavior.cpp
  Compiler.cpp
  Entry.cpp
  Executable.cpp
  Heap.cpp
  Runtime.cpp
  Workarounds.cpp

  # Named by file, since its target would bring in static parts of MLIR.
  LINK
  $<TARGET_FILE:mlir_c_runner_utils>
)
# Users include "Execute/Execute.h".
target_include_directories(KerfExecute PUBLIC ${PROJECT_SOURCE_DIR}/lib)
