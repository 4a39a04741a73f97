//===- Contractions.cpp - Structured ops that only multiply and add -------===//

#include "MemRefs.h"
#include "MultiplyAdd.h"
#include "StructuredRunner.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

/// Whether `body` gives `c + a * b` of its `f32` or `f64` arguments, with no
/// flag and no other op.
static bool isMultiplyAdd(Block &body) {
  if (body.getNumArguments() != 3 || !llvm::hasNItems(body, 3) ||
      body.back().getNumOperands() != 1)
    return false;
  auto product = dyn_cast<arith::MulFOp>(body.front());
  auto sum = body.back().getOperand(0).getDefiningOp<arith::AddFOp>();
  auto combines = [](auto op, Value a, Value b) {
    return op && op.getFastmath() == arith::FastMathFlags::none &&
           llvm::is_contained(op->getOperands(), a) &&
           llvm::is_contained(op->getOperands(), b);
  };
  return combines(product, body.getArgument(0), body.getArgument(1)) &&
         combines(sum, product, body.getArgument(2)) &&
         isa<Float32Type, Float64Type>(sum.getType());
}

/// The quick way through a large contraction. False if the op does not suit it.
bool StructuredRunner::runAsMultiplyAdd() {
  constexpr int64_t leastIterations = 1024;
  auto suits = [](const Access &access) {
    // All of a memref is read, so the op must do that too.
    return !access.isWhole &&
           (access.memory ? access.map.isProjectedPermutation()
                          : llvm::all_of(access.map.getResults(), isLinear));
  };
  if (countPositions(sizes) < leastIterations || accesses.size() != 3 ||
      !isMultiplyAdd(*op.getBlock()) || !llvm::all_of(accesses, suits))
    return false;
  Access &output = accesses.back();
  if (!output.map.isProjectedPermutation() || repeatsElements(output) ||
      (output.memory && mayRaceInMemory(output)))
    return false;

  std::array<LoopOperand, 3> operands;
  for (auto [access, operand] : llvm::zip_equal(accesses, operands)) {
    std::optional<RuntimeValue> value = observe(op, access.value, frame);
    if (!value || !planAccess(access, Layout::get(value->getShape())))
      return true;
    operand = {std::move(*value), access.layout};
  }
  if (!multiplyAdd(op, sizes, operands, frame))
    return false;
  if (output.memory)
    writeContents(op, operands.back().value, output.value, frame);
  else
    output.value = std::move(operands.back().value);
  return true;
}
