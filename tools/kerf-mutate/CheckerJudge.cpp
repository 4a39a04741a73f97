//===- CheckerJudge.cpp - Put the checker's errors to runs ----------------===//

#include "CheckerJudge.h"

#include "kerf/Check/Check.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::kerf;

static bool isPassed(Operation *op, func::FuncOp function,
                     ArrayRef<SmallVector<RuntimeValue>> inputs,
                     const RunOptions &limits) {
  if (isa<vector::MaskOp>(op->getParentOp()))
    op = op->getParentOp();
  OpBuilder builder(op);
  OwningOpRef<vector::PrintOp> marker =
      vector::PrintOp::create(builder, op->getLoc(), "reached");
  // An invalid view ends no run until it is accessed.
  OwningOpRef<memref::CopyOp> access;
  builder.setInsertionPointAfter(op);
  if (op->getNumResults() == 1 && isa<MemRefType>(op->getResultTypes()[0]))
    access = memref::CopyOp::create(builder, op->getLoc(), op->getResult(0),
                                    op->getResult(0));
  Interpreter interpreter(function);
  return llvm::any_of(inputs, [&](ArrayRef<RuntimeValue> input) {
    Outcome outcome = interpreter.run(input, limits);
    return outcome.isDefined() &&
           llvm::any_of(outcome.effects, [&](const Effect &effect) {
             return effect.op == *marker;
           });
  });
}

mutate::CheckerScore
mutate::scoreChecker(func::FuncOp function,
                     ArrayRef<SmallVector<RuntimeValue>> inputs,
                     const RunOptions &limits) {
  // A diagnostic has only a location, so that has to name the op.
  function.walk([](Operation *op) {
    op->setLoc(OpaqueLoc::get<Operation *>(op, op->getLoc()));
  });
  SmallVector<Diagnostic> errors;
  checkSlices(function, {/*strict=*/false, &errors});
  CheckerScore score;
  score.errors = errors.size();
  for (const Diagnostic &error : errors)
    if (isPassed(
            OpaqueLoc::getUnderlyingLocation<Operation *>(error.getLocation()),
            function, inputs, limits))
      score.falseErrors.push_back(error.str());
  return score;
}
