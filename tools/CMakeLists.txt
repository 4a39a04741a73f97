add_subdirectory(kerf-opt)
add_subdirectory(plugin)
