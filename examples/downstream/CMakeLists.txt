# A small compiler that uses Kerf, either installed or fetched and built with it.
cmake_minimum_required(VERSION 3.25)
project(Tiny LANGUAGES C CXX)

set(KERF_GIT_URL "" CACHE STRING "Fetch Kerf from this repository, if it is not installed")
set(KERF_GIT_TAG HEAD CACHE STRING "The revision to fetch")

if(KERF_GIT_URL)
  # This compiler has no use for kerf-tv, so it need not have Z3.
  set(KERF_ENABLE_VALIDATOR OFF)
  include(FetchContent)
  FetchContent_Declare(Kerf GIT_REPOSITORY ${KERF_GIT_URL} GIT_TAG ${KERF_GIT_TAG})
  FetchContent_MakeAvailable(Kerf)
else()
  find_package(Kerf 0.1 REQUIRED)
endif()

add_executable(tiny-opt tiny-opt.cpp)
# This brings MLIR's headers and shared libraries with it.
target_link_libraries(tiny-opt PRIVATE Kerf::Simplify)
