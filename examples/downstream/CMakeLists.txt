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
elseif(NOT TARGET Kerf::Simplify)
  find_package(Kerf 0.1 REQUIRED COMPONENTS Bufferize Check Interfaces Simplify)
endif()
# For mlir-tblgen. Kerf has set MLIR_DIR.
if(NOT TARGET mlir-tblgen)
  find_package(MLIR REQUIRED CONFIG)
endif()

set(includes "$<TARGET_PROPERTY:Kerf::Headers,INTERFACE_INCLUDE_DIRECTORIES>")
function(tiny_tablegen output action)
  set(input ${CMAKE_CURRENT_SOURCE_DIR}/TinyOps.td)
  add_custom_command(OUTPUT ${output} DEPENDS ${input} COMMAND_EXPAND_LISTS VERBATIM
    COMMAND mlir-tblgen ${action} "-I$<JOIN:${includes},;-I>" ${input} -o ${output})
  target_sources(TinyDialect PRIVATE ${output})
endfunction()

add_library(TinyDialect STATIC TinyBuffers.cpp TinyOps.cpp)
tiny_tablegen(TinyDialect.h.inc -gen-dialect-decls)
tiny_tablegen(TinyDialect.cpp.inc -gen-dialect-defs)
tiny_tablegen(TinyOps.h.inc -gen-op-decls)
tiny_tablegen(TinyOps.cpp.inc -gen-op-defs)
target_include_directories(TinyDialect SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
set_target_properties(TinyDialect PROPERTIES POSITION_INDEPENDENT_CODE ON)
# Kerf's targets bring MLIR's headers, and the libraries of MLIR that they use.
target_link_libraries(TinyDialect PUBLIC Kerf::Interfaces)

add_executable(tiny-opt tiny-opt.cpp)
target_link_libraries(tiny-opt PRIVATE TinyDialect Kerf::Bufferize Kerf::Check Kerf::Simplify)
if(KERF_LINK_MLIR STREQUAL "static")
  target_link_libraries(tiny-opt PRIVATE MLIRArithTransforms MLIRArithValueBoundsOpInterfaceImpl
    MLIRBufferizationTransforms MLIRLinalgTransforms MLIROptLib MLIRTensorInferTypeOpInterfaceImpl
    MLIRTensorTransforms)
endif()

add_library(TinyPlugin MODULE TinyPlugin.cpp)
target_link_libraries(TinyPlugin PRIVATE TinyDialect)
# The property keeps a static MLIR out of the plugin, whose host has one.
set_target_properties(TinyPlugin PROPERTIES PREFIX "" KERF_MLIR_FROM_HOST ON)
