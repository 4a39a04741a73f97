kerf_add_unittest(AnalysisTests ShapeInferenceTest.cpp LINK KerfAnalysis
  MLIR MLIRSparseTensorDialect)
