kerf_add_unittest(RegistrationTests BareHostTest.cpp
  LINK KerfRegistration
  MLIR ${KERF_ALL_OF_MLIR})
target_include_directories(RegistrationTests PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_compile_definitions(RegistrationTests PRIVATE
  KERF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
