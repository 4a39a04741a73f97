kerf_add_unittest(InterpreterTests
  BoundsTest.cpp
  FunctionPairTest.cpp
  InterpreterTest.cpp
  LeewayTest.cpp
  LiteralTest.cpp
  RandomInputsTest.cpp
  RefinementTest.cpp

  LINK
  KerfInterpreter
)
