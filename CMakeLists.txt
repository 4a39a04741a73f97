cmake_minimum_required(VERSION 3.25)
project(Kerf VERSION 0.1.0 LANGUAGES C CXX)

option(KERF_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(KERF_WERROR "Treat compiler warnings as errors" OFF)
option(KERF_SANITIZE "Build with ASan and UBSan" OFF)

# Debian installs MLIR outside CMake's search path.
find_package(MLIR 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)

include(cmake/KerfTargets.cmake)
configure_file(include/kerf/Version.h.in include/kerf/Version.h @ONLY)

add_subdirectory(lib)
add_subdirectory(tools)

if(KERF_BUILD_TESTS)
  add_subdirectory(unittests)
  add_subdirectory(test)
endif()
