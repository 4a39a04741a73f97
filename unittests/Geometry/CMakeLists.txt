kerf_add_unittest(GeometryTests BoxTest.cpp SolveTest.cpp SymIntTest.cpp LINK KerfGeometry)
