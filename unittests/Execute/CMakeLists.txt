kerf_add_unittest(KerfExecuteTests ExecuteTest.cpp LINK KerfExecute KerfTool)
