kerf_add_library(KerfCAPI
  Registration.cpp

  LINK
  KerfRegistration

  MLIR
  MLIRCAPIRegisterEverything
  MLIRCAPIIR
)
# A project without C++ links with the C compiler, which leaves out the C++ runtime.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM runtime ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
list(TRANSFORM runtime REPLACE ".+" "$<$<LINK_LANGUAGE:C>:\\0>")
target_link_libraries(KerfCAPI INTERFACE ${runtime})
