//===- Forall.cpp - scf.forall and its races ------------------------------===//

// What an iteration reads from a shared output depends on what all others
// write. So the loop first runs on the initial values, to learn who writes
// what. If some iteration may have read another's element, it runs again with
// those elements unspecified.

#include "Loops.h"
#include "Slices.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

namespace {

/// An iteration and a cell that it writes.
using Write = std::pair<int64_t, int64_t>;

/// A shared output during one pass over the iterations.
struct SharedOutput {
  static constexpr int64_t nobody = -1;
  static constexpr int64_t several = -2;

  /// What the body sees.
  RuntimeValue view;
  RuntimeValue result;
  /// The iteration that writes each cell.
  std::vector<int64_t> owners;
  /// Whether `owners` shows every write as the only one to its cell.
  bool isPartitioned = true;
};

class ForallRunner {
public:
  ForallRunner(scf::ForallOp op, Frame &frame)
      : op(op), frame(frame), space(op, frame),
        initials(frame.take(op.getOutputsMutable())) {}

  void run();

private:
  bool startPass();
  bool runIteration(Values &variables, int64_t iteration);
  void write(tensor::ParallelInsertSliceOp insert, int64_t iteration);
  bool mayHaveRaced();
  void runWithRaces();

  scf::ForallOp op;
  Frame &frame;
  IterationSpace space;
  Values initials;
  SmallVector<SharedOutput, 1> outputs;
};

} // namespace

bool ForallRunner::startPass() {
  outputs.clear();
  for (const RuntimeValue &initial : initials) {
    SharedOutput output{initial, initial, {}};
    if (!initial.isPoison()) {
      Storage *cells = frame.makeWritable(op, output.result);
      if (!cells)
        return false;
      output.owners.assign(cells->getNumCells(), SharedOutput::nobody);
    }
    outputs.push_back(std::move(output));
  }
  return true;
}

void ForallRunner::write(tensor::ParallelInsertSliceOp insert,
                         int64_t iteration) {
  size_t number =
      cast<BlockArgument>(insert.getDest()).getArgNumber() - op.getRank();
  SharedOutput &output = outputs[number];
  auto poisonResult = [&](const RuntimeValue &poison) {
    output.isPartitioned = false;
    if (!output.result.isPoison())
      output.result = poison;
  };
  for (Value operand : insert->getOperands().drop_front())
    if (frame.get(operand).isPoison())
      return poisonResult(frame.get(operand));

  const RuntimeValue &source = frame.get(insert.getSource());
  Slice slice =
      Slice::read(insert, output.view.getShape(), /*isWrite=*/true, frame);
  bool isInBounds = slice.error.empty();
  if (source.isPoison())
    poisonResult(source);
  else
    slice.checkSource(source);
  if (!slice.error.empty())
    poisonResult(RuntimeValue::getPoison(insert.getDest().getType(), insert,
                                         slice.error));
  if (!isInBounds || !frame.charge(insert, countPositions(slice.sizes)))
    return;

  Storage *cells =
      output.result.isPoison() ? nullptr : &mutableCellsOf(output.result);
  forEachPosition(slice.sizes, [&](ArrayRef<int64_t> position, int64_t from) {
    int64_t cell = slice.layout.getCell(position);
    int64_t &owner = output.owners[cell];
    bool isFirst = owner == SharedOutput::nobody;
    owner = isFirst || owner == iteration ? iteration : SharedOutput::several;
    output.isPartitioned &= isFirst;
    if (cells && isFirst)
      cells->copyCell(cell, cellsOf(source), from, frame.asWriter(insert));
    else if (cells)
      cells->makeUnspecified(cell, frame.asWriter(insert));
    return true;
  });
}

bool ForallRunner::runIteration(Values &variables, int64_t iteration) {
  const PreparedBlock &body = frame.getBlock(*op.getBody());
  for (const SharedOutput &output : outputs)
    variables.push_back(output.view);
  for (auto [slot, value] : llvm::zip_equal(body.arguments, variables))
    frame[slot] = std::move(value);
  if (!frame.runBody(body))
    return false;

  for (Operation &inner : op.getTerminator().getYieldingOps()) {
    auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(inner);
    if (insert && llvm::is_contained(op.getRegionIterArgs(), insert.getDest()))
      write(insert, iteration);
    else
      frame.stop(Outcome::Kind::Unsupported, &inner,
                 "it is not an insert into a shared output");
  }
  frame.leave(body);
  return !frame.stopped();
}

/// Whether no element of `shared` is read, or, if `ownSlicesAreSafe`, only
/// slices that the same iteration writes.
static bool readsNothingForeign(BlockArgument shared, bool ownSlicesAreSafe) {
  auto isWrite = [&](OpOperand &use) {
    auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(use.getOwner());
    return insert && &use == &insert.getDestMutable();
  };
  return llvm::all_of(shared.getUses(), [&](OpOperand &use) {
    if (isWrite(use) || isa<tensor::DimOp>(use.getOwner()))
      return true;
    auto read = dyn_cast<tensor::ExtractSliceOp>(use.getOwner());
    return ownSlicesAreSafe && read &&
           llvm::any_of(shared.getUses(), [&](OpOperand &other) {
             return isWrite(other) &&
                    cast<OffsetSizeAndStrideOpInterface>(other.getOwner())
                        .isSameAs(read, std::equal_to<>());
           });
  });
}

bool ForallRunner::mayHaveRaced() {
  if (space.size() < 2)
    return false;
  for (auto [shared, output] : llvm::zip_equal(op.getRegionIterArgs(), outputs))
    if (!output.view.isPoison() &&
        !readsNothingForeign(shared, output.isPartitioned))
      return true;
  return false;
}

void ForallRunner::runWithRaces() {
  SmallVector<SharedOutput, 1> survey = std::move(outputs);
  if (!startPass())
    return;
  // Each output's cells by the one iteration that writes them.
  SmallVector<std::vector<Write>, 1> owned(outputs.size());
  for (auto [output, surveyed, writes] : llvm::zip(outputs, survey, owned)) {
    if (surveyed.owners.empty())
      continue;
    Storage *cells = frame.makeWritable(op, output.view);
    if (!cells)
      return;
    for (auto [cell, owner] : llvm::enumerate(surveyed.owners)) {
      if (owner != SharedOutput::nobody)
        cells->makeUnspecified(static_cast<int64_t>(cell), frame.asWriter(op));
      if (owner >= 0)
        writes.emplace_back(owner, cell);
    }
    llvm::sort(writes);
  }

  // Shows an iteration its own cells, or hides them again.
  auto show = [&](int64_t iteration, bool isVisible) {
    for (auto [output, initial, writes] : llvm::zip(outputs, initials, owned)) {
      auto first = llvm::partition_point(
          writes, [&](Write write) { return write.first < iteration; });
      for (; first != writes.end() && first->first == iteration; ++first) {
        Storage *cells = frame.makeWritable(op, output.view);
        if (cells && isVisible)
          cells->copyCell(first->second, cellsOf(initial), first->second,
                          nullptr);
        else if (cells)
          cells->makeUnspecified(first->second, frame.asWriter(op));
      }
    }
    return !frame.stopped();
  };
  space.forEach([&](Values &variables, int64_t iteration) {
    return show(iteration, true) && runIteration(variables, iteration) &&
           show(iteration, false);
  });
}

void ForallRunner::run() {
  if (!startPass())
    return;
  Outcome &outcome = frame.run.outcome;
  size_t numEffects = outcome.effects.size();

  // A racy element never causes undefined behaviour, so where one may have, the
  // first pass goes on and the second decides.
  bool wasCutShort = false;
  space.forEach([&](Values &variables, int64_t iteration) {
    if (runIteration(variables, iteration))
      return true;
    for (SharedOutput &output : outputs)
      output.isPartitioned = false;
    if (!outcome.isConclusive() || !mayHaveRaced())
      return false;
    frame.resume();
    return wasCutShort = true;
  });

  if (!frame.stopped() && mayHaveRaced()) {
    outcome.effects.resize(numEffects);
    runWithRaces();
    if (wasCutShort)
      frame.stop(Outcome::Kind::Indeterminate, op,
                 "a race decides which of its writes happen");
  }
  if (!frame.stopped())
    for (auto [result, output] : llvm::zip_equal(op.getResults(), outputs))
      frame.set(result, std::move(output.result));
}

static void runForall(scf::ForallOp op, Frame &frame) {
  ForallRunner(op, frame).run();
}

void interpreter::addForallOps(OpTable &table) {
  table.add<runForall>(OnPoison::Run);
}
