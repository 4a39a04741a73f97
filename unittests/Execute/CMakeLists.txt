kerf_add_unittest(ExecuteTests ExecuteTest.cpp LINK KerfExecute KerfTool)
