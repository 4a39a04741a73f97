kerf_add_unittest(BufferizeTests OptionsTest.cpp LINK KerfBufferize KerfTool)
