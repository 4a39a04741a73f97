kerf_add_unittest(BuffersTests PlaceTest.cpp LINK KerfBuffers)
target_include_directories(BuffersTests PRIVATE ${PROJECT_SOURCE_DIR}/lib)
