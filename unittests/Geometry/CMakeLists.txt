kerf_add_unittest(KerfGeometryTests BoxIndexTest.cpp BoxTest.cpp CoordinatesTest.cpp PrintTest.cpp
  SolveTest.cpp SymIntTest.cpp LINK KerfGeometry)
