# Finds the MLIR to build against, installed or part of this build, and decides
# how to link it. Either way, the variables of MLIR's package are set afterwards.

if(TARGET MLIRIR)
  get_target_property(mlir_is_imported MLIRIR IMPORTED)
endif()

if(TARGET MLIRIR AND NOT mlir_is_imported)
  # LLVM_EXTERNAL_PROJECTS, or a host that has added LLVM as a subdirectory. In
  # both, MLIR's own folders see all that LLVM has set.
  get_target_property(mlir_folder MLIRIR SOURCE_DIR)
  foreach(variable
      LLVM_ENABLE_ASSERTIONS LLVM_ENABLE_EH LLVM_ENABLE_RTTI LLVM_INCLUDE_DIR
      LLVM_LIBRARY_DIR LLVM_LINK_LLVM_DYLIB LLVM_MAIN_INCLUDE_DIR LLVM_NATIVE_ARCH
      LLVM_TOOLS_BINARY_DIR LLVM_VERSION_MAJOR LLVM_VERSION_MINOR MLIR_INCLUDE_DIR
      MLIR_LINK_MLIR_DYLIB MLIR_MAIN_INCLUDE_DIR MLIR_TABLEGEN_EXE)
    get_directory_property(${variable} DIRECTORY ${mlir_folder} DEFINITION ${variable})
  endforeach()
  set(LLVM_INCLUDE_DIRS ${LLVM_MAIN_INCLUDE_DIR} ${LLVM_INCLUDE_DIR})
  set(MLIR_INCLUDE_DIRS ${MLIR_MAIN_INCLUDE_DIR} ${MLIR_INCLUDE_DIR})
  set(mlir_origin "this build")
  set(prefers_shared ${MLIR_LINK_MLIR_DYLIB})
else()
  # Makes a relative path from the command line absolute.
  set(MLIR_DIR "" CACHE PATH "The folder of MLIRConfig.cmake")
  # find_package would look elsewhere without a word.
  if(MLIR_DIR AND NOT EXISTS "${MLIR_DIR}/MLIRConfig.cmake")
    message(FATAL_ERROR "MLIR_DIR is ${MLIR_DIR}, which has no MLIRConfig.cmake. "
      "It is usually PREFIX/lib/cmake/mlir.")
  endif()
  # Debian installs MLIR outside CMake's search path.
  find_package(MLIR REQUIRED CONFIG
    HINTS /usr/lib/llvm-22/lib/cmake/mlir /usr/lib/llvm-21/lib/cmake/mlir)
  set(mlir_origin ${MLIR_DIR})
  set(prefers_shared ON)
endif()

if(LLVM_VERSION_MAJOR LESS 21)
  message(FATAL_ERROR "Kerf needs MLIR 21 or 22, but the MLIR of ${mlir_origin} "
    "is ${LLVM_VERSION_MAJOR}. Set MLIR_DIR to another.")
elseif(LLVM_VERSION_MAJOR GREATER 22)
  message(WARNING "Kerf is tested with MLIR 21 and 22, but the MLIR of ${mlir_origin} "
    "is ${LLVM_VERSION_MAJOR}. lib/Support/Compat.h holds what differs between releases.")
endif()

if(prefers_shared AND TARGET MLIR AND TARGET LLVM)
  set(default_link shared)
else()
  set(default_link static)
endif()
set(KERF_LINK_MLIR ${default_link} CACHE STRING "How to link MLIR: shared or static")
include(${CMAKE_CURRENT_LIST_DIR}/KerfLinkMLIR.cmake)
kerf_check_link_mode(problem)
if(problem)
  message(FATAL_ERROR "${problem}")
endif()

# The libraries behind registerAllDialects, registerAllExtensions and
# registerAllPasses, which MLIR 21 defines in its headers.
if(TARGET MLIRRegisterAllDialects)
  set(KERF_ALL_OF_MLIR MLIRRegisterAllDialects MLIRRegisterAllExtensions MLIRRegisterAllPasses)
else()
  set(KERF_ALL_OF_MLIR MLIRTransforms)
  foreach(kind DIALECT CONVERSION EXTENSION)
    get_property(libraries GLOBAL PROPERTY MLIR_${kind}_LIBS)
    list(APPEND KERF_ALL_OF_MLIR ${libraries})
  endforeach()
endif()
