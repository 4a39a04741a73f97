kerf_add_unittest(TransformTests NotificationTest.cpp TrackingTest.cpp
  LINK KerfGenerate KerfTransform)
target_compile_definitions(TransformTests PRIVATE
  KERF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
