kerf_add_unittest(BufferizedTests
  CheckerTest.cpp
  InterpreterTest.cpp
  OnDemandTest.cpp
  Programs.cpp
  SignatureTest.cpp

  LINK
  KerfCheck
  KerfExecute
  KerfGenerate
  KerfInterpreter
  KerfTool
)
