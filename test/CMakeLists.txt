find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(KERF_LIT NAMES lit llvm-lit lit-22 lit-21 HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

configure_file(lit.site.cfg.py.in lit.site.cfg.py.in @ONLY)
file(GENERATE OUTPUT lit.site.cfg.py INPUT ${CMAKE_CURRENT_BINARY_DIR}/lit.site.cfg.py.in)
configure_file(Unit/lit.site.cfg.py.in Unit/lit.site.cfg.py @ONLY)

add_executable(kerf-capi-test EXCLUDE_FROM_ALL CAPI/kerf-capi-test.c)
target_link_libraries(kerf-capi-test PRIVATE KerfCAPI)

add_library(KerfTestPlugin MODULE EXCLUDE_FROM_ALL)
kerf_configure_target(KerfTestPlugin PRIVATE Plugin/TestPlugin.cpp LINK KerfInterfaces
  MLIR MLIRArithDialect MLIRMemRefDialect MLIRPass MLIRTensorDialect)
set_target_properties(KerfTestPlugin PROPERTIES PREFIX "" DEFINE_SYMBOL "" KERF_MLIR_FROM_HOST ON)

add_subdirectory(${PROJECT_SOURCE_DIR}/examples/downstream downstream EXCLUDE_FROM_ALL)
add_dependencies(kerf-headers TinyDialect)
if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  foreach(target TinyDialect tiny-opt)
    target_precompile_headers(${target} REUSE_FROM KerfPrecompiled)
  endforeach()
endif()

add_custom_target(kerf-test-depends)
add_dependencies(kerf-test-depends kerf-tools kerf-unittests kerf-capi-test KerfTestPlugin
  TinyPlugin tiny-opt)
# These have yet to be built where MLIR is part of the same build.
foreach(tool FileCheck count mlir-opt mlir-runner mlir_runner_utils not split-file)
  if(TARGET ${tool})
    add_dependencies(kerf-test-depends ${tool})
  endif()
endforeach()

add_custom_target(check-kerf
  COMMAND ${KERF_LIT} --succinct --verbose ${CMAKE_CURRENT_BINARY_DIR}
  USES_TERMINAL)
add_dependencies(check-kerf kerf-test-depends)
