# The compiler's flags: those that MLIR was built with, and Kerf's options.

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

# A precompiled header is only valid under the flags that built it, so
# executables take -fPIC too, where CMake would give them -fPIE.
add_compile_options(-fPIC -Wall -Wextra -Wno-unused-parameter)
if(NOT LLVM_ENABLE_EH)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>)
endif()
if(NOT LLVM_ENABLE_RTTI)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
endif()

# Some of LLVM's definitions change layouts. Those filtered out only repeat what
# the compiler assumes.
separate_arguments(definitions NATIVE_COMMAND "${LLVM_DEFINITIONS}")
list(FILTER definitions EXCLUDE REGEX "_GNU_SOURCE|__STDC_|_GLIBCXX_USE_CXX11_ABI=1")
add_definitions(${definitions})

# Not by -UNDEBUG, which would also undo kerf_registers_transform_ops.
if(KERF_ENABLE_ASSERTIONS)
  remove_definitions(-DNDEBUG)
  foreach(suffix "" _RELEASE _RELWITHDEBINFO _MINSIZEREL)
    string(REPLACE -DNDEBUG "" CMAKE_CXX_FLAGS${suffix} "${CMAKE_CXX_FLAGS${suffix}}")
  endforeach()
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

# Marks a source that calls registerTransformOps. With assertions, that calls a
# check which an MLIR without assertions does not have.
function(kerf_registers_transform_ops source)
  if(NOT LLVM_ENABLE_ASSERTIONS)
    set_source_files_properties(${source} PROPERTIES
      COMPILE_DEFINITIONS NDEBUG SKIP_PRECOMPILE_HEADERS ON)
  endif()
endfunction()
