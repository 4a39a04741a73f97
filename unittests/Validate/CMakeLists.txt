kerf_add_unittest(ValidateTests
  IntegersTest.cpp
  TermTest.cpp

  LINK
  KerfValidate
)
target_include_directories(ValidateTests PRIVATE ${PROJECT_SOURCE_DIR}/lib)
