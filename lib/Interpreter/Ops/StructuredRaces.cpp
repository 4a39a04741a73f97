//===- StructuredRaces.cpp - Parallel loops that meet in an element -------===//

#include "StructuredRunner.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

static constexpr int64_t nobody = -1;
static constexpr int64_t several = -2;

/// The sizes of the parallel loops, with 1 for the others.
Shape StructuredRunner::getThreadSizes() {
  Shape threadSizes = sizes;
  for (auto [size, type] :
       llvm::zip_equal(threadSizes, op.getIteratorTypesArray()))
    if (type != utils::IteratorType::parallel)
      size = 1;
  return threadSizes;
}

/// Whether the map of `output` may give two threads one position.
bool StructuredRunner::repeatsElements(const Access &output) {
  return llvm::any_of(llvm::seq(sizes.size()), [&](size_t loop) {
    return threadSizes[loop] > 1 &&
           !llvm::is_contained(output.map.getResults(),
                               getAffineDimExpr(loop, op.getContext()));
  });
}

void StructuredRunner::planRaces(MutableArrayRef<Access> outputs) {
  threads = Layout::get(threadSizes);
  for (auto [stride, size] : llvm::zip_equal(threads.strides, threadSizes))
    stride = size > 1 ? stride : 0;
  for (Access &output : outputs)
    if (repeatsElements(output))
      output.owners.assign(cellsOf(output.value).getNumCells(), nobody);
}

/// Whether writing `value` to the current cell takes part in a race.
bool StructuredRunner::races(Access &output, const RuntimeValue &value,
                             ArrayRef<int64_t> loops) {
  int64_t &owner = output.owners[output.cell];
  int64_t thread = threads.getCell(loops);
  if (owner == nobody)
    owner = thread;
  if (owner == thread)
    return false;
  const Storage &cells = cellsOf(output.value);
  auto isKept = [&](int64_t lane) {
    Element old = cells.get(output.cell * cells.lanes + lane);
    Element next = value.getElement(lane);
    return old.specified && next.specified && old.bits == next.bits;
  };
  if (output.slot || !llvm::all_of(llvm::seq(cells.lanes), isKept))
    owner = several;
  return owner == several;
}

bool StructuredRunner::mayRaceInMemory(ArrayRef<Access> outputs) {
  SmallVector<const View *> views;
  for (const Access &access : accesses)
    views.push_back(viewOf(access.value));
  visitUsedValuesDefinedAbove(op->getRegions(), [&](OpOperand *use) {
    views.push_back(viewOf(frame.get(use->get())));
  });
  return llvm::any_of(outputs, [&](const Access &output) {
    const View &written = *viewOf(output.value);
    auto sharesBuffer = [&](const View *view) {
      return view && view->buffer == written.buffer;
    };
    return llvm::count_if(views, sharesBuffer) > 1 || repeatsElements(output) ||
           mayRepeatCells(written.layout, written.shape);
  });
}

/// Where threads may meet, each runs to its end before the next starts.
void StructuredRunner::runOnMemory() {
  if (!mayRaceInMemory(ArrayRef(accesses).take_back(op.getNumDpsInits())))
    return runInOrder();
  Shape stepSizes = sizes;
  for (auto [size, numThreads] : llvm::zip_equal(stepSizes, threadSizes))
    size /= numThreads;
  ParallelScope scope(frame.run.memory.races);
  Shape loops(sizes.size());
  forEachPosition(threadSizes, [&](ArrayRef<int64_t> thread, int64_t) {
    scope.startIteration();
    return forEachPosition(stepSizes, [&](ArrayRef<int64_t> step, int64_t) {
      for (size_t loop : llvm::seq(loops.size()))
        loops[loop] = thread[loop] + step[loop];
      return runIteration(loops);
    });
  });
}
