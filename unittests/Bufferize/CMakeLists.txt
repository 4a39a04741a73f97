kerf_add_unittest(BufferizeTests OptionsTest.cpp PackingTest.cpp LINK KerfBufferize KerfTool)
