kerf_add_unittest(GeometryTests BoxTest.cpp PrintTest.cpp SolveTest.cpp SymIntTest.cpp LINK KerfGeometry)
