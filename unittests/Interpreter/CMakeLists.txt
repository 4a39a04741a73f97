kerf_add_unittest(KerfInterpreterTests
  BoundsTest.cpp
  FunctionPairTest.cpp
  InterpreterTest.cpp
  LeewayTest.cpp
  LiteralTest.cpp
  RandomInputsTest.cpp
  RefinementTest.cpp

  LINK
  KerfInterpreter

  MLIR
  ${KERF_ALL_OF_MLIR}
)
