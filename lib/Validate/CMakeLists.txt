kerf_add_library(KerfValidate
  Buffers/Arenas.cpp
  Buffers/Carried.cpp
  Buffers/Computed.cpp
  Buffers/CutPoints.cpp
  Buffers/Join.cpp
  Buffers/KnownTensors.cpp
  Buffers/LifeStates.cpp
  Buffers/Lifetimes.cpp
  Buffers/LiftAccesses.cpp
  Buffers/LiftAllocations.cpp
  Buffers/LiftForall.cpp
  Buffers/LiftLoops.cpp
  Buffers/LiftRegions.cpp
  Buffers/LiftViews.cpp
  Buffers/Lifter.cpp
  Buffers/Lifting.cpp
  Buffers/Memory.cpp
  Buffers/Normalize.cpp
  Buffers/Ownership.cpp
  Buffers/Races.cpp
  Buffers/Turns.cpp
  Buffers/Uses.cpp
  Buffers/Views.cpp
  Buffers/Walks.cpp
  Counterexample.cpp
  Encode/Affine.cpp
  Encode/Arithmetic.cpp
  Encode/Body.cpp
  Encode/Constants.cpp
  Encode/ControlFlow.cpp
  Encode/Effects.cpp
  Encode/Encoder.cpp
  Encode/FloatConstants.cpp
  Encode/Gathers.cpp
  Encode/Integers.cpp
  Encode/Opaque.cpp
  Encode/Packing.cpp
  Encode/Reduction.cpp
  Encode/Signatures.cpp
  Encode/Structured.cpp
  Encode/StructuredReductions.cpp
  Encode/SymbolicValue.cpp
  Encode/Tensors.cpp
  Encode/Vectors.cpp
  Encode/Window.cpp
  Functions.cpp
  Instrumentation.cpp
  Loops/For.cpp
  Loops/Forall.cpp
  Loops/Induction.cpp
  Loops/Invariants.cpp
  Loops/Iterations.cpp
  Loops/Recurrence.cpp
  Loops/Summaries.cpp
  Loops/Views.cpp
  Numbers.cpp
  Probe.cpp
  Prove/Attempt.cpp
  Prove/Failures.cpp
  Prove/Matcher.cpp
  Prove/Proof.cpp
  Prove/Regions.cpp
  Prove/TypeLoss.cpp
  Smt/Arithmetic.cpp
  Smt/Cases.cpp
  Smt/Folds.cpp
  Smt/Lemmas.cpp
  Smt/Orders.cpp
  Smt/Sample.cpp
  Smt/Solver.cpp
  Smt/Term.cpp
  Tester.cpp
  ValidateOp.cpp
  Validator.cpp

  LINK
  KerfInterpreter
  $<BUILD_INTERFACE:${KERF_Z3_LIBRARY}>

  MLIR
  MLIRArithUtils
  MLIRPass
  MLIRTransformDialect
  MLIRTransformDialectInterfaces
)
target_include_directories(KerfValidate PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(KerfValidate SYSTEM PRIVATE ${KERF_Z3_INCLUDE_DIR})
# These files share most of their templates, so in batches they build in a
# third of the time.
set_target_properties(KerfValidate PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)

kerf_tablegen(KerfValidate Validate/ValidateOp.td Validate/ValidateOp.h.inc -gen-op-decls)
kerf_tablegen(KerfValidate Validate/ValidateOp.td Validate/ValidateOp.cpp.inc -gen-op-defs)
kerf_registers_transform_ops(ValidateOp.cpp)
