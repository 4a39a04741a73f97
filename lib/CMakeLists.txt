# A layer may use only those that docs/architecture.md allows it.

add_subdirectory(Analysis)
add_subdirectory(CAPI)
add_subdirectory(Check)
add_subdirectory(Cost)
add_subdirectory(Generate)
add_subdirectory(Geometry)
add_subdirectory(Interpreter)
add_subdirectory(Registration)
add_subdirectory(Tool)
add_subdirectory(Transform)
