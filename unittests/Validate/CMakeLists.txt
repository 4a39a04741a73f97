kerf_add_unittest(KerfValidateTests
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
target_include_directories(KerfValidateTests PRIVATE ${PROJECT_SOURCE_DIR}/lib)
