kerf_add_unittest(KerfRegistrationTests BareHostTest.cpp
  LINK KerfRegistration
  MLIR ${KERF_ALL_OF_MLIR})
target_include_directories(KerfRegistrationTests PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_compile_definitions(KerfRegistrationTests PRIVATE
  KERF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
