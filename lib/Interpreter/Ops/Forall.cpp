//===- Forall.cpp - scf.forall and its races ------------------------------===//

// What an iteration reads from a shared output depends on what all others
// write. So the loop first runs on the initial values, to learn who writes
// what. If some iteration may have read another's element, it runs again with
// those elements unspecified.

#include "Demand/Demand.h"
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
  /// The cells that `view` shows to one iteration only, in order.
  std::vector<Write> hidden;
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
  bool runPass(ArrayRef<SharedOutput> survey, bool isFinal);
  bool startPass(ArrayRef<SharedOutput> survey);
  void setVisible(int64_t iteration, bool isVisible);
  bool runIteration(Values &variables, int64_t iteration);
  void write(tensor::ParallelInsertSliceOp insert, int64_t iteration);
  bool mayHaveRaced();

  scf::ForallOp op;
  Frame &frame;
  IterationSpace space;
  Values initials;
  size_t numEffects = frame.run.outcome.effects.size();
  SmallVector<SharedOutput, 1> outputs;
};

} // namespace

static bool haveSameOwners(const SharedOutput &a, const SharedOutput &b) {
  return a.owners == b.owners;
}

void ForallRunner::write(tensor::ParallelInsertSliceOp insert,
                         int64_t iteration) {
  size_t number =
      cast<BlockArgument>(insert.getDest()).getArgNumber() - op.getRank();
  SharedOutput &output = outputs[number];
  if (frame.isInvalidAccessUndefined() && !frame.admitsOperands(insert))
    return;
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
  if (!slice.error.empty() && frame.isInvalidAccessUndefined())
    return frame.setUndefined(insert, slice.error);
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
    return frame.keepsTime(insert);
  });
}

bool ForallRunner::runIteration(Values &variables, int64_t iteration) {
  const PreparedBlock &body = frame.getBlock(*op.getBody());
  for (const SharedOutput &output : outputs)
    variables.push_back(output.view);
  for (auto [slot, value] : llvm::zip_equal(body.arguments, variables))
    frame[slot] = std::move(value);
  size_t stackHeight = frame.run.memory.getStackHeight();
  if (!frame.runBody(body))
    return false;
  frame.run.memory.leaveScope(op, stackHeight);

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

/// Starts over, with the cells that `survey` shows to be written hidden from
/// the body.
bool ForallRunner::startPass(ArrayRef<SharedOutput> survey) {
  frame.run.outcome.effects.resize(numEffects);
  outputs.clear();
  for (const RuntimeValue &initial : initials) {
    outputs.push_back({initial, initial, {}, {}});
    SharedOutput &output = outputs.back();
    if (initial.isPoison())
      continue;
    if (!frame.makeWritable(op, output.result))
      return false;
    output.owners.assign(cellsOf(initial).getNumCells(), SharedOutput::nobody);
  }

  for (auto [output, surveyed] : llvm::zip(outputs, survey)) {
    for (auto [cell, owner] : llvm::enumerate(surveyed.owners)) {
      if (owner == SharedOutput::nobody)
        continue;
      Storage *cells = frame.makeWritable(op, output.view);
      if (!cells)
        return false;
      cells->makeUnspecified(cell, frame.asWriter(op));
      if (owner != SharedOutput::several)
        output.hidden.emplace_back(owner, cell);
    }
    llvm::sort(output.hidden);
  }
  return true;
}

/// Shows an iteration the cells that it alone writes, or hides them again.
void ForallRunner::setVisible(int64_t iteration, bool isVisible) {
  for (auto [output, initial] : llvm::zip_equal(outputs, initials)) {
    for (auto write = llvm::lower_bound(output.hidden, Write{iteration, 0});
         write != output.hidden.end() && write->first == iteration; ++write) {
      int64_t cell = write->second;
      Storage *cells = frame.makeWritable(op, output.view);
      if (cells && isVisible)
        cells->copyCell(cell, cellsOf(initial), cell, nullptr);
      else if (cells)
        cells->makeUnspecified(cell, frame.asWriter(op));
    }
  }
}

/// Returns whether all iterations ran to their end.
bool ForallRunner::runPass(ArrayRef<SharedOutput> survey, bool isFinal) {
  if (!startPass(survey))
    return false;
  bool isComplete = true;
  Threads threads(frame, space);
  space.forEach([&](Values &variables, int64_t iteration) {
    threads.startIteration();
    setVisible(iteration, true);
    if (!runIteration(variables, iteration)) {
      isComplete = false;
      for (SharedOutput &output : outputs)
        output.isPartitioned = false;
      // What a racy element holds in this pass may have stopped the run. If so,
      // go on and let the final pass decide.
      if (isFinal || !frame.run.outcome.isConclusive() || !mayHaveRaced())
        return false;
      frame.resume();
    }
    setVisible(iteration, false);
    return true;
  });
  return isComplete;
}

void ForallRunner::run() {
  SmallVector<SharedOutput, 1> survey;
  uint64_t memoryVersion = frame.run.memory.version;
  bool isComplete = runPass(survey, /*isFinal=*/false);
  for (bool isFinal = false; !isFinal && !frame.stopped() && mayHaveRaced();) {
    if (frame.run.memory.version != memoryVersion)
      return frame.stop(Outcome::Kind::Unsupported, op,
                        "it changes memory, and its iterations may read each "
                        "other's tensor elements");
    // Hiding more cells can only let more iterations reach their writes.
    isFinal = isComplete || llvm::equal(outputs, survey, haveSameOwners);
    survey = std::move(outputs);
    isComplete = runPass(survey, isFinal);
  }
  if (!frame.stopped())
    for (auto [result, output] : llvm::zip_equal(op.getResults(), outputs))
      frame.set(result, std::move(output.result));
}

static void runForall(scf::ForallOp op, Frame &frame) {
  if (!deferForall(op, frame))
    ForallRunner(op, frame).run();
}

void interpreter::addForallOps(OpTable &table) {
  table.add<runForall>(OnPoison::Run);
}
