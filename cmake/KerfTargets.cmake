# How Kerf's libraries, tools and unit tests are compiled.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# A precompiled header is only valid under the flags that built it, so
# executables take -fPIC too, where CMake would give them -fPIE.
add_compile_options(-fPIC -Wall -Wextra -Wno-unused-parameter)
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

# What every target sees: MLIR's shared libraries and Kerf's headers. TableGen's
# output fails -Wextra, so it counts as a system header.
add_library(KerfHeaders INTERFACE)
target_include_directories(KerfHeaders INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_include_directories(KerfHeaders SYSTEM INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
  ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
target_link_libraries(KerfHeaders INTERFACE MLIR LLVM)

add_library(KerfPrecompiled OBJECT ${PROJECT_SOURCE_DIR}/cmake/Precompiled.cpp)
target_link_libraries(KerfPrecompiled PRIVATE KerfHeaders)
target_precompile_headers(KerfPrecompiled PRIVATE
  ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h)

function(kerf_configure_target name visibility)
  target_link_libraries(${name} ${visibility} KerfHeaders ${ARGN})
  target_precompile_headers(${name} REUSE_FROM KerfPrecompiled)
endfunction()

# kerf_add_library(<name> <sources>... [LINK <libraries>...])
function(kerf_add_library name)
  cmake_parse_arguments(ARG "INTERNAL" "" "LINK" ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  kerf_configure_target(${name} PUBLIC ${ARG_LINK})
endfunction()

add_custom_target(kerf-tools)

# kerf_add_tool(<name> <sources>... [LINK <libraries>...])
function(kerf_add_tool name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  kerf_configure_target(${name} PRIVATE ${ARG_LINK})
  add_dependencies(kerf-tools ${name})
endfunction()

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
  target_sources(${library} PRIVATE ${to})
endfunction()
