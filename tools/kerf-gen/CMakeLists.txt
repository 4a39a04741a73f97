kerf_add_tool(kerf-gen kerf-gen.cpp LINK KerfGenerate KerfTool)
