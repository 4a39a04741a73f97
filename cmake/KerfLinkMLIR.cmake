# Links MLIR in the way that KERF_LINK_MLIR says. Kerf's archives are the same
# either way, so the installed package reads this file too and lets its user choose.

# Sets <out> to why KERF_LINK_MLIR cannot be followed, or to nothing.
function(kerf_check_link_mode out)
  set(problem "")
  if(NOT KERF_LINK_MLIR MATCHES "^(shared|static)$")
    set(problem "KERF_LINK_MLIR must be shared or static, not '${KERF_LINK_MLIR}'.")
  elseif(KERF_LINK_MLIR STREQUAL "shared" AND NOT (TARGET MLIR AND TARGET LLVM))
    set(problem "This MLIR lacks libMLIR and libLLVM. Pass -DKERF_LINK_MLIR=static.")
  endif()
  set(${out} "${problem}" PARENT_SCOPE)
endfunction()

# Sets <out> to what to link in order to get the given libraries of MLIR.
function(kerf_get_mlir_links out)
  if(KERF_LINK_MLIR STREQUAL "static")
    # A plugin must not hold a second copy of the MLIR that loads it.
    set(is_plugin "$<BOOL:$<TARGET_PROPERTY:KERF_MLIR_FROM_HOST>>")
    list(TRANSFORM ARGN REPLACE ".+" "$<$<NOT:${is_plugin}>:\\0>" OUTPUT_VARIABLE links)
  else()
    # libMLIR lacks the C API. Its archives are named by file, since their
    # targets would bring in a second, static copy of MLIR.
    set(links ${ARGN})
    list(FILTER links INCLUDE REGEX "^MLIRCAPI")
    list(TRANSFORM links REPLACE ".+" "$<TARGET_FILE:\\0>")
    list(APPEND links MLIR LLVM)
  endif()
  set(${out} ${links} PARENT_SCOPE)
endfunction()
