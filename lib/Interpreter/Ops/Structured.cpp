//===- Structured.cpp - Every structured linalg op ------------------------===//

#include "AffineMaps.h"
#include "StructuredRunner.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

StructuredRunner::StructuredRunner(linalg::LinalgOp op, Frame &frame)
    : op(op), frame(frame), body(frame.getBlock(*op.getBlock())) {
  for (auto [use, map] :
       llvm::zip_equal(op->getOpOperands(), op.getIndexingMapsArray())) {
    Access &access = accesses.emplace_back();
    access.value = frame.take(use);
    access.map = map;
    if (isa<BaseMemRefType>(use.get().getType()))
      access.memory = Accessor::open(op, access.value, frame);
  }
  for (auto [use, argument, slot] :
       llvm::zip_equal(op.getOpOperandsMatchingBBargs(),
                       op.getBlock()->getArguments(), body.arguments)) {
    Access &access = accesses[use->getOperandNumber()];
    access.elementType = argument.getType();
    access.holdsVectors = hasElements(argument.getType());
    access.isWhole = !isa<TensorType, BaseMemRefType>(use->get().getType());
    if (!argument.use_empty())
      access.slot = slot;
  }
}

bool StructuredRunner::findLoopSizes() {
  constexpr int64_t notYetKnown = -1;
  sizes.assign(op.getNumLoops(), notYetKnown);
  for (auto [number, access] : llvm::enumerate(accesses)) {
    for (auto [dim, expr] : llvm::enumerate(access.map.getResults())) {
      auto loop = dyn_cast<AffineDimExpr>(expr);
      if (!loop)
        continue;
      int64_t &size = sizes[loop.getPosition()];
      int64_t own = access.value.getShape()[dim];
      if (size != notYetKnown && size != own) {
        frame.setMismatched(op,
                            llvm::formatv("dimension {0} of operand {1} has "
                                          "size {2}, but its loop has {3}",
                                          dim, number, own, size));
        return false;
      }
      size = own;
    }
  }
  return true;
}

bool StructuredRunner::isLinear(AffineExpr expr) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return true;
  return (expr.getKind() == AffineExprKind::Add ||
          (expr.getKind() == AffineExprKind::Mul &&
           isa<AffineConstantExpr>(binary.getRHS()))) &&
         isLinear(binary.getLHS()) && isLinear(binary.getRHS());
}

bool StructuredRunner::checkPosition(const Access &access,
                                     ArrayRef<int64_t> loops) {
  Fault fault;
  Shape position = evaluate(access.map, loops, fault);
  if (fault)
    frame.report(op, fault);
  else if (contains(access.value.getShape(), position))
    return true;
  else
    frame.setMismatched(op,
                        llvm::formatv("operand {0} of shape {1} has no "
                                      "element {2}",
                                      &access - accesses.data(),
                                      describeShape(access.value.getShape()),
                                      formatPosition(position)));
  isOutOfRange = true;
  return false;
}

/// Checks that all iterations, of which there is at least one, are in range.
bool StructuredRunner::planAccess(Access &access, const Layout &cells) {
  access.isLinear = llvm::all_of(access.map.getResults(), isLinear);
  if (!access.isLinear) {
    access.layout = cells;
    return forEachPosition(sizes, [&](ArrayRef<int64_t> loops, int64_t) {
      return checkPosition(access, loops) && frame.keepsTime(op);
    });
  }

  // One step along each loop gives the coefficients. With them, each index has
  // its least and its greatest value at a known corner.
  Shape origin(sizes.size());
  if (!checkPosition(access, origin))
    return false;
  Fault unused;
  Shape first = evaluate(access.map, origin, unused);
  access.layout = {cells.getCell(first), Shape(sizes.size())};
  SmallVector<Shape, 8> corners(2 * first.size(), origin);
  for (auto [loop, size] : llvm::enumerate(sizes)) {
    if (size == 1)
      continue;
    llvm::SaveAndRestore<int64_t> step(origin[loop], 1);
    if (!checkPosition(access, origin))
      return false;
    Shape next = evaluate(access.map, origin, unused);
    access.layout.strides[loop] = cells.getCell(next) - access.layout.first;
    for (size_t dim : llvm::seq(first.size()))
      corners[2 * dim + (next[dim] > first[dim] ? 1 : 0)][loop] = size - 1;
  }
  return access.map.isProjectedPermutation() ||
         llvm::all_of(corners, [&](ArrayRef<int64_t> corner) {
           return checkPosition(access, corner);
         });
}

void StructuredRunner::loadArgument(Access &access, ArrayRef<int64_t> loops) {
  Fault unused;
  access.cell =
      access.isLinear
          ? access.layout.getCell(loops)
          : access.layout.getCell(evaluate(access.map, loops, unused));
  if (!access.slot)
    return;
  RuntimeValue &argument = frame[*access.slot];
  if (access.isWhole)
    argument = access.value;
  else if (access.memory && access.holdsVectors)
    argument = access.memory->load(access.cell);
  else if (access.memory)
    ValueAccess::setScalar(argument, access.elementType,
                           access.memory->read(access.cell));
  else if (access.holdsVectors)
    argument =
        frame.load(cellsOf(access.value), access.cell, access.elementType);
  else
    ValueAccess::setScalar(argument, access.elementType,
                           cellsOf(access.value).get(access.cell));
}

bool StructuredRunner::runIteration(ArrayRef<int64_t> loops) {
  for (Access &access : accesses)
    loadArgument(access, loops);
  frame.loopIndices = loops;
  if (!frame.runBody(body))
    return false;
  ArrayRef<unsigned> yields = body.terminator.operands;
  Access *output = accesses.end() - yields.size();
  for (unsigned slot : yields) {
    if (output->memory)
      output->memory->store(output->cell, frame[slot]);
    else if (!output->owners.empty() && races(*output, frame[slot], loops))
      mutableCellsOf(output->value)
          .makeUnspecified(output->cell, frame.asWriter(op));
    else
      mutableCellsOf(output->value)
          .setCell(output->cell, frame[slot], frame.asWriter(op));
    ++output;
  }
  return true;
}

void StructuredRunner::runInOrder() {
  Shape loops(sizes.size());
  while (runIteration(loops) && advance(loops, sizes))
    continue;
}

void StructuredRunner::runOnTensors() {
  auto outputs = MutableArrayRef(accesses).take_back(op->getNumResults());
  for (Access &output : outputs)
    if (!frame.makeWritable(op, output.value))
      return;
  planRaces(outputs);
  runInOrder();
}

void StructuredRunner::runIterations() {
  if (!frame.charge(op, countPositions(sizes)) || countPositions(sizes) == 0)
    return;
  for (Access &access : accesses)
    if (!planAccess(access, access.memory
                                ? access.memory->getView().layout
                                : Layout::get(access.value.getShape())))
      return;
  llvm::SaveAndRestore outer(frame.loopIndices);
  op->getNumResults() == 0 ? runOnMemory() : runOnTensors();
}

void StructuredRunner::run() {
  if (frame.stopped() || !findLoopSizes())
    return;
  threadSizes = getThreadSizes();
  if (!runOnDemand() && !runAsMultiplyAdd())
    runIterations();
  if (frame.stopped() || isOutOfRange)
    return;
  auto outputs = MutableArrayRef(accesses).take_back(op->getNumResults());
  for (auto [result, output] : llvm::zip_equal(op->getResults(), outputs))
    frame.set(result, std::move(output.value));
}

void interpreter::runStructured(const Instruction &instruction, Frame &frame) {
  auto op = cast<linalg::LinalgOp>(instruction.op);
  if (op.getNumDpsInits() != op->getNumResults() &&
      !llvm::all_of(op.getDpsInits().getTypes(), llvm::IsaPred<MemRefType>))
    return frame.stop(Outcome::Kind::Unsupported, op,
                      "its outputs are neither all tensors nor all memrefs");
  StructuredRunner(op, frame).run();
}

static void runIndex(const Instruction &instruction, Frame &frame) {
  auto op = cast<linalg::IndexOp>(instruction.op);
  ValueAccess::setScalar(
      frame[instruction.results[0]], op.getType(),
      {APInt(64, frame.loopIndices[op.getDim()]), true, frame.asWriter(op)});
}

void interpreter::addLinalgOps(OpTable &table) {
  table.add<linalg::IndexOp>(runIndex);
}
