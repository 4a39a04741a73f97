kerf_add_tool(kerf-run kerf-run.cpp LINK KerfInterpreter KerfTool)
