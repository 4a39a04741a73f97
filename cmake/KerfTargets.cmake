# How Kerf's libraries, tools and unit tests are declared.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
# Installed tools find MLIR's libraries where the build did.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# Makes the library Kerf<Layer> usable as Kerf::<Layer>, in this build and from
# the installed package, which gets the layer's headers too.
function(kerf_export_library name)
  string(REGEX REPLACE "^Kerf" "" layer ${name})
  add_library(Kerf::${layer} ALIAS ${name})
  set_target_properties(${name} PROPERTIES EXPORT_NAME ${layer})
  if(NOT KERF_INSTALL)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY KERF_LAYERS ${layer})
  install(TARGETS ${name} EXPORT KerfTargets)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/kerf/${layer}
    ${PROJECT_BINARY_DIR}/include/kerf/${layer}
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kerf OPTIONAL PATTERN *.d EXCLUDE)
endfunction()

# The installed package keeps only the names, and links as its user chooses.
function(kerf_link_mlir name visibility)
  kerf_get_mlir_links(links ${ARGN})
  list(TRANSFORM links REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
  target_link_libraries(${name} ${visibility} ${links})
  set_target_properties(${name} PROPERTIES
    KERF_MLIR_LIBRARIES "${ARGN}" EXPORT_PROPERTIES KERF_MLIR_LIBRARIES)
endfunction()

# What every target sees: the core of MLIR and Kerf's headers. TableGen's output
# fails -Wextra, so it counts as a system header.
add_library(KerfHeaders INTERFACE)
target_include_directories(KerfHeaders INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(KerfHeaders SYSTEM INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
  "$<BUILD_INTERFACE:${MLIR_INCLUDE_DIRS};${LLVM_INCLUDE_DIRS}>")
target_compile_features(KerfHeaders INTERFACE cxx_std_17)
kerf_link_mlir(KerfHeaders INTERFACE MLIRIR MLIRSupport)
kerf_export_library(KerfHeaders)

set(stamp ${PROJECT_BINARY_DIR}/layers.stamp)
set(script ${CMAKE_CURRENT_LIST_DIR}/CheckLayers.cmake)
add_custom_command(OUTPUT ${stamp} DEPENDS ${script} DEPFILE ${stamp}.d VERBATIM
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DSTAMP=${stamp} -P ${script}
  COMMENT "Checking Kerf's layers")
add_custom_target(kerf-layers DEPENDS ${stamp})
# An MLIR in the same build has yet to generate its headers.
add_dependencies(KerfHeaders kerf-layers mlir-headers)

add_library(KerfPrecompiled OBJECT ${PROJECT_SOURCE_DIR}/cmake/Precompiled.cpp)
target_link_libraries(KerfPrecompiled PRIVATE KerfHeaders)
# The headers that dominate compile time. Sources still include what they use.
target_precompile_headers(KerfPrecompiled PRIVATE
  <mlir/Dialect/Affine/IR/AffineOps.h>
  <mlir/Dialect/Arith/IR/Arith.h>
  <mlir/Dialect/Bufferization/IR/Bufferization.h>
  <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/Linalg/IR/Linalg.h>
  <mlir/Dialect/Math/IR/Math.h>
  <mlir/Dialect/MemRef/IR/MemRef.h>
  <mlir/Dialect/SCF/IR/SCF.h>
  <mlir/Dialect/Tensor/IR/Tensor.h>
  <mlir/Dialect/UB/IR/UBOps.h>
  <mlir/Dialect/Vector/IR/VectorOps.h>
  <mlir/IR/BuiltinOps.h>
  <mlir/IR/Dominance.h>
  <mlir/IR/Matchers.h>
  <mlir/IR/PatternMatch.h>
  <mlir/Pass/Pass.h>
  <mlir/Pass/PassManager.h>
  <llvm/ADT/TypeSwitch.h>
  <llvm/Support/CommandLine.h>
  <llvm/Support/FormatVariadic.h>
  <llvm/Support/JSON.h>)

# kerf_configure_target(<name> <visibility> <sources>...
#                       [LINK <libraries>...] [MLIR <libraries>...])
# MLIR lists those of MLIR's libraries that the target uses and does not get
# through LINK.
function(kerf_configure_target name visibility)
  cmake_parse_arguments(ARG "" "" "LINK;MLIR" ${ARGN})
  target_sources(${name} PRIVATE ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} ${visibility} KerfHeaders ${ARG_LINK})
  kerf_link_mlir(${name} ${visibility} ${ARG_MLIR})
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${name} REUSE_FROM KerfPrecompiled)
  endif()
endfunction()

# kerf_add_library(<name> [INTERNAL] <sources>... [LINK ...] [MLIR ...])
# The library is installed and exported unless it is INTERNAL.
function(kerf_add_library name)
  cmake_parse_arguments(ARG "INTERNAL" "" "" ${ARGN})
  add_library(${name} STATIC)
  kerf_configure_target(${name} PUBLIC ${ARG_UNPARSED_ARGUMENTS})
  if(NOT ARG_INTERNAL)
    kerf_export_library(${name})
  endif()
endfunction()

add_custom_target(kerf-tools)

# kerf_add_tool(<name> [INTERNAL] <sources>... [LINK ...] [MLIR ...])
# The tool is installed unless it is INTERNAL, that is, for developing Kerf.
function(kerf_add_tool name)
  cmake_parse_arguments(ARG "INTERNAL" "" "" ${ARGN})
  add_executable(${name})
  kerf_configure_target(${name} PRIVATE ${ARG_UNPARSED_ARGUMENTS})
  add_dependencies(kerf-tools ${name})
  if(ARG_INTERNAL)
    return()
  endif()
  if(KERF_LINK_MLIR STREQUAL "static")
    # Plugins find MLIR in the tool.
    target_link_options(${name} PRIVATE ${CMAKE_EXE_EXPORTS_CXX_FLAG})
  endif()
  if(KERF_INSTALL)
    install(TARGETS ${name})
  endif()
endfunction()

# All that clang-tidy needs to read the sources.
add_custom_target(kerf-headers)
add_dependencies(kerf-headers KerfPrecompiled)

# kerf_tablegen(<library> <input> <output> <mlir-tblgen flags>...)
# Both paths are relative to include/kerf.
function(kerf_tablegen library input output)
  set(from ${PROJECT_SOURCE_DIR}/include/kerf/${input})
  set(to ${PROJECT_BINARY_DIR}/include/kerf/${output})
  get_filename_component(folder ${to} DIRECTORY)
  file(MAKE_DIRECTORY ${folder})
  list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
  add_custom_command(OUTPUT ${to} DEPENDS ${from} DEPFILE ${to}.d VERBATIM
    COMMAND ${MLIR_TABLEGEN_EXE} ${ARGN} ${includes} -I${PROJECT_SOURCE_DIR}/include
      ${from} -o ${to} -d ${to}.d)
  string(MAKE_C_IDENTIFIER kerf/${output} target)
  add_custom_target(${target} DEPENDS ${to})
  add_dependencies(${library} ${target})
  add_dependencies(kerf-headers ${target})
endfunction()
