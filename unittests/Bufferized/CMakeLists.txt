kerf_add_unittest(KerfBufferizedTests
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
