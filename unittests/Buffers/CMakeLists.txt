kerf_add_unittest(BuffersTests JudgeTest.cpp PlaceTest.cpp LINK KerfCost
  MLIR ${KERF_ALL_OF_MLIR})
