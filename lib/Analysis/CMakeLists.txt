kerf_add_library(KerfAnalysis
  Access.cpp
  BufferUse.cpp
  Buffers.cpp
  CastLike.cpp
  Conditions.cpp
  Contents.cpp
  IndexAnalysis.cpp
  OpOrder.cpp
  ReadShapes.cpp
  ReadValues.cpp
  ShapeInference.cpp
  SliceOp.cpp

  LINK
  KerfGeometry
)
