kerf_add_unittest(GeometryTests BoxIndexTest.cpp BoxTest.cpp CoordinatesTest.cpp PrintTest.cpp
  SolveTest.cpp SymIntTest.cpp LINK KerfGeometry)
