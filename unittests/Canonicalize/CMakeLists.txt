kerf_add_unittest(CanonicalizeTests CanonicalizerTest.cpp LINK KerfCanonicalize
  MLIR MLIRFuncDialect)
