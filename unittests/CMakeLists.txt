find_package(GTest REQUIRED)

add_custom_target(kerf-unittests)

# kerf_add_unittest(<name> <sources>... [LINK ...] [MLIR ...])
# lit runs every executable in build/unittests whose name ends in "Tests".
# Names start with "Kerf", since LLVM has targets such as AnalysisTests.
function(kerf_add_unittest name)
  add_executable(${name})
  kerf_configure_target(${name} PRIVATE ${ARGN} LINK GTest::gtest_main MLIR MLIRParser)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/lib)
  set_target_properties(${name} PROPERTIES
    EXCLUDE_FROM_ALL ON
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unittests)
  add_dependencies(kerf-unittests ${name})
endfunction()

add_subdirectory(Analysis)
add_subdirectory(Bufferize)
add_subdirectory(Bufferized)
add_subdirectory(Buffers)
add_subdirectory(Canonicalize)
add_subdirectory(Execute)
add_subdirectory(Geometry)
add_subdirectory(Interpreter)
add_subdirectory(Registration)
add_subdirectory(Transform)
if(KERF_ENABLE_VALIDATOR)
  add_subdirectory(Validate)
endif()
