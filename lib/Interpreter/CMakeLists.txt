kerf_add_library(KerfInterpreter
  Accessor.cpp
  ArgumentLayout.cpp
  Caller.cpp
  Clobbers.cpp
  Excerpt.cpp
  Expansion.cpp
  FastMath.cpp
  Frame.cpp
  FunctionPair.cpp
  Interpreter.cpp
  Layout.cpp
  Literal.cpp
  MemRefs.cpp
  Memory.cpp
  OpTable.cpp
  Origins.cpp
  Poison.cpp
  Program.cpp
  Races.cpp
  RandomInputs.cpp
  Refinement.cpp
  ResultMatcher.cpp
  RuntimeValue.cpp
  Scalars.cpp
  SizeChooser.cpp
  SizeHints.cpp
  Storage.cpp
  View.cpp

  Demand/DeferredFor.cpp
  Demand/DeferredForall.cpp
  Demand/DeferredStructured.cpp
  Demand/Demand.cpp
  Demand/OnDemand.cpp

  Ops/AffineMaps.cpp
  Ops/AffineOps.cpp
  Ops/Allocations.cpp
  Ops/BufferizationOps.cpp
  Ops/ComplexOps.cpp
  Ops/Contractions.cpp
  Ops/ControlFlowOps.cpp
  Ops/EffectOps.cpp
  Ops/Elementwise.cpp
  Ops/FloatOps.cpp
  Ops/Forall.cpp
  Ops/GatherOps.cpp
  Ops/IntegerOps.cpp
  Ops/LoadsAndStores.cpp
  Ops/Loops.cpp
  Ops/MathOps.cpp
  Ops/MultiplyAdd.cpp
  Ops/PackOps.cpp
  Ops/Slices.cpp
  Ops/Softmax.cpp
  Ops/Structured.cpp
  Ops/StructuredRaces.cpp
  Ops/TensorOps.cpp
  Ops/TransferOps.cpp
  Ops/ValueOps.cpp
  Ops/VectorGathers.cpp
  Ops/VectorOps.cpp
  Ops/VectorReductions.cpp
  Ops/Views.cpp

  LINK
  KerfInterfaces

  MLIR
  MLIRAffineDialect
  MLIRArithDialect
  MLIRBufferizationDialect
  MLIRComplexDialect
  MLIRControlFlowDialect
  MLIRDialectUtils
  MLIRFuncDialect
  MLIRIndexDialect
  MLIRLinalgDialect
  MLIRMathDialect
  MLIRMemRefDialect
  MLIRSCFDialect
  MLIRSparseTensorDialect
  MLIRTensorDialect
  MLIRTransformUtils
  MLIRUBDialect
  MLIRVectorDialect
)
set_source_files_properties(Ops/MultiplyAdd.cpp PROPERTIES
  COMPILE_OPTIONS -ffp-contract=off SKIP_PRECOMPILE_HEADERS ON)
target_include_directories(KerfInterpreter PRIVATE .)
# Kerf's own tools include "Interpreter/FunctionPair.h".
target_include_directories(KerfInterpreter
  INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib>)
