kerf_add_unittest(KerfBufferizeTests OptionsTest.cpp PackingTest.cpp LINK KerfBufferize KerfTool)
