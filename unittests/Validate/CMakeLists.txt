kerf_add_unittest(ValidateTests
  ExpansionTest.cpp
  InstrumentationTest.cpp
  IntegersTest.cpp
  TermTest.cpp

  LINK
  KerfValidate

  MLIR
  MLIRFuncInlinerExtension
  MLIRParser
  MLIRTransforms
)
target_include_directories(ValidateTests PRIVATE ${PROJECT_SOURCE_DIR}/lib)
