kerf_add_unittest(KerfBuffersTests JudgeTest.cpp PlaceTest.cpp LINK KerfCost
  MLIR ${KERF_ALL_OF_MLIR})
