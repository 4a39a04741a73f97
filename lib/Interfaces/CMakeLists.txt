kerf_add_library(KerfInterfaces
  BoxAccessOpInterface.cpp
  ExpandOpInterface.cpp

  MLIR
  MLIRArithUtils
  MLIRDialectUtils
  MLIRTensorDialect
  MLIRVectorDialect
)
foreach(name BoxAccessOpInterface ExpandOpInterface)
  kerf_tablegen(KerfInterfaces Interfaces/${name}.td Interfaces/${name}.h.inc
    -gen-op-interface-decls)
  kerf_tablegen(KerfInterfaces Interfaces/${name}.td Interfaces/${name}.cpp.inc
    -gen-op-interface-defs)
endforeach()
