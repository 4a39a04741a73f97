kerf_add_library(KerfGenerate INTERNAL
  Boxes.cpp
  ControlFlow.cpp
  Elements.cpp
  Generate.cpp
  Indices.cpp
  Sources.cpp
  Symbolic.cpp
  Updates.cpp
  Views.cpp
)
