kerf_add_tool(kerf-gen INTERNAL kerf-gen.cpp LINK KerfGenerate KerfTool)
