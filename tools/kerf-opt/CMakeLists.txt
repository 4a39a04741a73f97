kerf_add_tool(kerf-opt kerf-opt.cpp LINK KerfTool MLIR MLIROptLib)
