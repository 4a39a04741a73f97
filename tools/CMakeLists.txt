add_subdirectory(kerf-gen)
add_subdirectory(kerf-opt)
add_subdirectory(kerf-run)
add_subdirectory(plugin)
