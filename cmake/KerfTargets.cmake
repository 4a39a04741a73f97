# How Kerf's libraries, tools and unit tests are compiled.

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
# Installed tools find MLIR's libraries where the build did.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# A precompiled header is only valid under the flags that built it, so
# executables take -fPIC too, where CMake would give them -fPIE.
add_compile_options(-fPIC -Wall -Wextra -Wno-unused-parameter)
if(NOT LLVM_ENABLE_EH)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>)
endif()
if(KERF_WERROR)
  add_compile_options(-Werror)
endif()
if(KERF_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(${sanitizers})
  add_link_options(${sanitizers})
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  # Lets ccache reuse objects after the precompiled header is rebuilt.
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()

# Makes the library Kerf<Layer> usable as Kerf::<Layer>, in this build and from
# the installed package, which gets the layer's headers too.
function(kerf_export_library name)
  string(REGEX REPLACE "^Kerf" "" layer ${name})
  add_library(Kerf::${layer} ALIAS ${name})
  set_target_properties(${name} PROPERTIES EXPORT_NAME ${layer})
  if(NOT KERF_INSTALL)
    return()
  endif()
  install(TARGETS ${name} EXPORT KerfTargets)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/kerf/${layer}
    ${PROJECT_BINARY_DIR}/include/kerf/${layer}
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kerf OPTIONAL)
endfunction()

# What every target sees: MLIR's shared libraries and Kerf's headers. TableGen's
# output fails -Wextra, so it counts as a system header.
add_library(KerfHeaders INTERFACE)
target_include_directories(KerfHeaders INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(KerfHeaders SYSTEM INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
  "$<BUILD_INTERFACE:${MLIR_INCLUDE_DIRS};${LLVM_INCLUDE_DIRS}>")
target_compile_features(KerfHeaders INTERFACE cxx_std_17)
target_link_libraries(KerfHeaders INTERFACE MLIR LLVM)
kerf_export_library(KerfHeaders)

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

function(kerf_configure_target name visibility)
  target_link_libraries(${name} ${visibility} KerfHeaders ${ARGN})
  target_precompile_headers(${name} REUSE_FROM KerfPrecompiled)
endfunction()

# kerf_add_library(<name> [INTERNAL] <sources>... [LINK <libraries>...])
# The library is installed and exported unless it is INTERNAL.
function(kerf_add_library name)
  cmake_parse_arguments(ARG "INTERNAL" "" "LINK" ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  kerf_configure_target(${name} PUBLIC ${ARG_LINK})
  if(NOT ARG_INTERNAL)
    kerf_export_library(${name})
  endif()
endfunction()

add_custom_target(kerf-tools)

# kerf_add_tool(<name> [INTERNAL] <sources>... [LINK <libraries>...])
# The tool is installed unless it is INTERNAL, that is, for developing Kerf.
function(kerf_add_tool name)
  cmake_parse_arguments(ARG "INTERNAL" "" "LINK" ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  kerf_configure_target(${name} PRIVATE ${ARG_LINK})
  add_dependencies(kerf-tools ${name})
  if(KERF_INSTALL AND NOT ARG_INTERNAL)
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
  add_custom_command(OUTPUT ${to} DEPENDS ${from} VERBATIM
    COMMAND ${MLIR_TABLEGEN_EXE} ${ARGN} ${includes} ${from} -o ${to})
  string(MAKE_C_IDENTIFIER kerf/${output} target)
  add_custom_target(${target} DEPENDS ${to})
  add_dependencies(${library} ${target})
  add_dependencies(kerf-headers ${target})
endfunction()
