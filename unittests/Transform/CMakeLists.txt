kerf_add_unittest(KerfTransformTests ControlTest.cpp NotificationTest.cpp TrackingTest.cpp
  LINK KerfGenerate KerfTransform MLIR ${KERF_ALL_OF_MLIR})
target_compile_definitions(KerfTransformTests PRIVATE
  KERF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
