find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(KERF_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(Unit/lit.site.cfg.py.in Unit/lit.site.cfg.py @ONLY)

add_executable(kerf-capi-test EXCLUDE_FROM_ALL CAPI/kerf-capi-test.c)
target_link_libraries(kerf-capi-test PRIVATE KerfCAPI)

add_custom_target(kerf-test-depends)
add_dependencies(kerf-test-depends kerf-tools kerf-unittests kerf-capi-test)

add_custom_target(check-kerf
  COMMAND ${KERF_LIT} --succinct --verbose ${CMAKE_CURRENT_BINARY_DIR}
  USES_TERMINAL)
add_dependencies(check-kerf kerf-test-depends)
