kerf_add_unittest(CanonicalizeTests CanonicalizerTest.cpp RenamedPatternTest.cpp
  LINK KerfCanonicalize
  MLIR MLIRFuncDialect)
