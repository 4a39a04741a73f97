kerf_add_unittest(AnalysisTests IndexAnalysisTest.cpp ShapeInferenceTest.cpp LINK KerfAnalysis
  MLIR MLIRSparseTensorDialect)
