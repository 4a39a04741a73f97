cmake_minimum_required(VERSION 3.25)
project(Kerf VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Simplifier, checker and validator for tensor slices in MLIR")

option(KERF_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(KERF_INSTALL "Add install and package rules" ${PROJECT_IS_TOP_LEVEL})
option(KERF_WERROR "Treat compiler warnings as errors" OFF)
option(KERF_SANITIZE "Build with ASan and UBSan" OFF)

include(cmake/KerfFindMLIR.cmake)
option(KERF_ENABLE_ASSERTIONS "Keep Kerf's assertions in a release build" ${LLVM_ENABLE_ASSERTIONS})

find_path(KERF_Z3_INCLUDE_DIR z3.h PATH_SUFFIXES z3)
find_library(KERF_Z3_LIBRARY z3)
if(KERF_Z3_INCLUDE_DIR AND KERF_Z3_LIBRARY)
  set(has_z3 ON)
endif()
option(KERF_ENABLE_VALIDATOR "Build kerf-tv, which needs Z3" ${has_z3})
if(KERF_ENABLE_VALIDATOR AND NOT has_z3)
  message(FATAL_ERROR "kerf-tv needs Z3 (libz3-dev). Install it, or pass "
    "-DKERF_ENABLE_VALIDATOR=OFF.")
endif()

include(GNUInstallDirs)
include(cmake/KerfFlags.cmake)
include(cmake/KerfTargets.cmake)
configure_file(include/kerf/Version.h.in include/kerf/Version.h @ONLY)

# Inside another project, only what that project links is built.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT KERF_INSTALL)
  set(on_demand EXCLUDE_FROM_ALL)
endif()
add_subdirectory(lib ${on_demand})
add_subdirectory(tools ${on_demand})

if(KERF_BUILD_TESTS)
  if(NOT TARGET KerfExecute)
    message(FATAL_ERROR "The tests need MLIR's execution engine. Build it, or pass "
      "-DKERF_BUILD_TESTS=OFF.")
  endif()
  add_subdirectory(unittests)
  add_subdirectory(test)
endif()
if(KERF_INSTALL)
  include(cmake/KerfPackage.cmake)
endif()
