kerf_add_library(KerfAnalysis
  Access.cpp
  CastLike.cpp
  Conditions.cpp
  Contents.cpp
  IndexAnalysis.cpp
  OpOrder.cpp
  ReadShapes.cpp
  ReadValues.cpp
  SliceOp.cpp

  LINK
  KerfGeometry
)
