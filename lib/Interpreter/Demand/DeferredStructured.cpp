//===- DeferredStructured.cpp - One element of a structured op ------------===//

#include "Demand/Demand.h"
#include "Ops/StructuredRunner.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

namespace {
/// What it takes to run the iterations that write one cell of the outputs.
struct DeferredOp {
  struct Operand {
    RuntimeValue value;
    /// The cell for each position of the loops.
    Layout layout;
    std::optional<unsigned> slot;
    Type elementType;
  };
  using Elements = SmallVector<Element, 1>;

  Element get(size_t result, int64_t cell);
  Elements compute(int64_t cell);
  Element read(const Operand &operand, ArrayRef<int64_t> loops) {
    return isScalar(operand.value)
               ? scalarOf(operand.value)
               : demand.read(op, operand.value, operand.layout.getCell(loops));
  }

  Operation *op;
  Demand &demand;
  Frame &frame;
  const PreparedBlock &body;
  AffineMap outputMap;
  Shape sizes;
  SmallVector<Operand, 3> operands = {};
  SmallVector<std::pair<Value, RuntimeValue>, 0> captured = {};
  DenseMap<int64_t, Elements> known{};
};
} // namespace

DeferredOp::Elements DeferredOp::compute(int64_t cell) {
  Shape first(sizes.size()), reduced = sizes;
  for (unsigned axis : llvm::reverse(llvm::seq(outputMap.getNumResults()))) {
    unsigned loop = outputMap.getDimPosition(axis);
    first[loop] = cell % sizes[loop];
    cell /= std::exchange(reduced[loop], 1);
  }
  ArrayRef<unsigned> yields = body.terminator.operands;
  SmallVector<Element, 3> elements(operands.size());
  auto outputs = MutableArrayRef(elements).take_back(yields.size());
  Shape loops = first, trip(sizes.size());
  size_t numRead = operands.size();
  do {
    for (size_t loop : llvm::seq(sizes.size()))
      loops[loop] = first[loop] + trip[loop];
    // Reading may run this body for another tensor, so all of it comes first.
    for (size_t number : llvm::seq(numRead))
      if (operands[number].slot)
        elements[number] = read(operands[number], loops);
    numRead = operands.size() - yields.size();
    for (auto [operand, element] : llvm::zip_equal(operands, elements))
      if (operand.slot)
        ValueAccess::setScalar(frame[*operand.slot], operand.elementType,
                               element);
    for (const auto &[value, held] : captured)
      frame.set(value, held);
    frame.loopIndices = loops;
    if (!frame.charge(op, 1) || !frame.runBody(body))
      return {};
    for (auto [output, slot] : llvm::zip_equal(outputs, yields)) {
      output = scalarOf(frame[slot]);
      if (!output.poison)
        output.writer = op;
      if (demand.noteComputed)
        demand.noteComputed(op, output);
    }
  } while (advance(trip, reduced));
  return Elements(outputs);
}

Element DeferredOp::get(size_t result, int64_t cell) {
  if (auto found = known.find(cell); found != known.end())
    return found->second[result];
  Elements elements = compute(cell);
  if (elements.empty())
    return getUnspecifiedElement(getScalarWidth(op->getResultTypes()[result]));
  return (known[cell] = std::move(elements))[result];
}

/// Whether `body` is on scalars alone, and defined on all of them.
static bool cannotFail(const PreparedBlock &body) {
  return llvm::all_of(body.body, [](const Instruction &instruction) {
    Operation *op = instruction.op;
    if (llvm::any_of(op->getOperandTypes(), llvm::IsaPred<ShapedType>) ||
        llvm::any_of(op->getResultTypes(), llvm::IsaPred<ShapedType>))
      return false;
    return instruction.scalar.kernel
               ? instruction.scalar.division == Division::None
               : isa<arith::ConstantOp, arith::SelectOp, linalg::IndexOp>(op);
  });
}

/// Whether each cell of the outputs has iterations of its own, in one thread.
bool StructuredRunner::canDefer() {
  auto suits = [&](const Access &access) {
    return llvm::all_of(access.map.getResults(), isLinear) &&
           (isScalar(access.value) || getDemand(frame, access.value.getType()));
  };
  auto outputs = ArrayRef(accesses).take_back(op->getNumResults());
  return !outputs.empty() && llvm::all_of(accesses, suits) &&
         outputs[0].map.isProjectedPermutation() &&
         llvm::all_of(outputs,
                      [&](const Access &output) {
                        return output.map == outputs[0].map;
                      }) &&
         !repeatsElements(outputs[0]) && cannotFail(body);
}

bool StructuredRunner::runOnDemand() {
  Demand *demand = frame.run.demand;
  if (!demand || countPositions(sizes) == 0)
    return false;
  if (!canDefer())
    return !llvm::all_of(accesses, [&](Access &access) {
      return demand->force(op, access.value, frame);
    });

  auto deferred = std::make_shared<DeferredOp>(
      DeferredOp{op, *demand, demand->getFrame(frame.getRoutine()), body,
                 accesses.back().map, sizes});
  for (Access &access : accesses) {
    if (!planAccess(access, Layout::get(access.value.getShape())))
      return true;
    deferred->operands.push_back(
        {access.value, access.layout, access.slot, access.elementType});
  }
  visitUsedValuesDefinedAbove(op->getRegions(), [&](OpOperand *use) {
    deferred->captured.emplace_back(use->get(), frame.get(use->get()));
  });
  auto outputs = MutableArrayRef(accesses).take_back(op->getNumResults());
  for (size_t result : llvm::seq(outputs.size())) {
    RuntimeValue &value = outputs[result].value;
    value = demand->create(value.getType(), value.getShape(),
                           {[deferred, result](int64_t cell) {
                             return deferred->get(result, cell);
                           }});
  }
  return true;
}
