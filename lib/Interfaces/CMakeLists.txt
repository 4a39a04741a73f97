kerf_add_library(KerfInterfaces
  ExpandOpInterface.cpp
)
foreach(name ExpandOpInterface)
  kerf_tablegen(KerfInterfaces Interfaces/${name}.td Interfaces/${name}.h.inc
    -gen-op-interface-decls)
  kerf_tablegen(KerfInterfaces Interfaces/${name}.td Interfaces/${name}.cpp.inc
    -gen-op-interface-defs)
endforeach()
