kerf_add_unittest(GeometryTests BoxTest.cpp SymIntTest.cpp LINK KerfGeometry)
