add_library(KerfPlugin MODULE Plugin.cpp)
kerf_configure_target(KerfPlugin PRIVATE KerfRegistration)
set_target_properties(KerfPlugin PROPERTIES PREFIX "" DEFINE_SYMBOL "")
add_dependencies(kerf-tools KerfPlugin)
if(NOT KERF_SANITIZE)
  # A missing symbol would otherwise show only when mlir-opt reaches it.
  target_link_options(KerfPlugin PRIVATE LINKER:-z,defs)
endif()
