kerf_add_unittest(AnalysisTests ForeignOpsTest.cpp IndexAnalysisTest.cpp ShapeInferenceTest.cpp
  LINK KerfAnalysis MLIR MLIRSparseTensorDialect)
