kerf_add_unittest(KerfCanonicalizeTests CanonicalizerTest.cpp RenamedPatternTest.cpp
  LINK KerfCanonicalize
  MLIR MLIRFuncDialect)
