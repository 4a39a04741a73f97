//===- Coverage.cpp - Elements that a tiled loop never writes -------------===//
//
// Follows a `tensor.empty` through a loop and whatever writes come after it, to
// an op that reads all of it. Writes are overestimated, so a hole is certain.
//
//===----------------------------------------------------------------------===//

#include "Checker.h"
#include "Reads.h"
#include "kerf/Analysis/Access.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::check;

/// How many ops are followed from one loop.
static constexpr unsigned kMaxSteps = 256;
/// How many tiles are passed along each dimension, in search of a gap.
static constexpr unsigned kMaxTiles = 16;

namespace {
struct Write {
  Operation *op;
  Box box;
};
using Writes = SmallVector<Write, 0>;

class HoleFinder {
public:
  HoleFinder(Checker &checker, Operation *loop)
      : checker(checker), indices(checker.indices), loop(loop) {}

  void check(OpResult result, Value init);

private:
  Value stepBack(Value tensor, const View &view, Writes &writes);
  bool traceBack(Value tensor, Value base, const View &view, Writes &writes);
  void addInsert(const Access &insert, const View &view, Writes &writes);
  bool followUses(Value tensor, const Writes &writes);
  bool reportHole(Operation *reader, BoxRef box, const Writes &writes);
  std::optional<Shape> findHole(BoxRef box, const Writes &writes,
                                const Condition &given);
  Truth isWritten(ArrayRef<SymInt> element, const Writes &writes,
                  const Condition &given, Shape *tileEnds = nullptr);

  Checker &checker;
  IndexAnalysis &indices;
  Operation *loop;
  Operation *empty = nullptr;
  unsigned stepsLeft = kMaxSteps;
};
} // namespace

/// Adds what `insert` writes: less than its box, if its source is that same box
/// of the destination with some writes over it.
void HoleFinder::addInsert(const Access &insert, const View &view,
                           Writes &writes) {
  if (SliceOp slice = SliceOp::get(insert.op)) {
    View inner = view.narrow(slice, indices);
    Writes innerWrites;
    Value source = slice.getPart();
    while (Value older = stepBack(source, inner, innerWrites))
      source = older;
    SliceOp extract = SliceOp::get(source.getDefiningOp());
    if (extract && extract.isExtract() && stepsLeft > 0 &&
        extract.getWhole() == slice.getWhole() &&
        indices.getBox(extract) == insert.box)
      return llvm::append_range(writes, innerWrites);
  }
  writes.push_back({insert.op, view.place(insert.box)});
}

/// Returns the tensor that the definition of `tensor` writes over, and adds the
/// writes. Returns null if there is none or if they are not known.
Value HoleFinder::stepBack(Value tensor, const View &view, Writes &writes) {
  auto result = dyn_cast<OpResult>(tensor);
  if (!result || stepsLeft == 0)
    return {};
  --stepsLeft;
  Operation *op = result.getOwner();
  unsigned number = result.getResultNumber();
  if (auto access = Access::get(op, indices); access && access->isWrite) {
    addInsert(*access, view, writes);
    return access->getTensor();
  }
  if (auto cast = dyn_cast<tensor::CastOp>(op))
    return isa<RankedTensorType>(cast.getSource().getType()) ? cast.getSource()
                                                             : Value();
  if (auto forOp = dyn_cast<scf::ForOp>(op))
    return traceBack(forOp.getYieldedValues()[number],
                     forOp.getRegionIterArg(number), view, writes)
               ? forOp.getInitArgs()[number]
               : Value();
  auto forall = dyn_cast<scf::ForallOp>(op);
  if (!forall)
    return {};
  for (Operation &each : forall.getTerminator().getYieldingOps()) {
    std::optional<Access> insert = Access::get(&each, indices);
    if (!insert)
      return {};
    if (insert->getTensor() == forall.getRegionOutArgs()[number])
      addInsert(*insert, view, writes);
  }
  return forall.getOutputs()[number];
}

/// Whether `tensor` is `base` with known writes over it. Adds those.
bool HoleFinder::traceBack(Value tensor, Value base, const View &view,
                           Writes &writes) {
  while (tensor && tensor != base) {
    if (auto branch = tensor.getDefiningOp<scf::IfOp>();
        branch && stepsLeft > 0) {
      --stepsLeft;
      unsigned number = cast<OpResult>(tensor).getResultNumber();
      return traceBack(branch.thenYield().getOperand(number), base, view,
                       writes) &&
             traceBack(branch.elseYield().getOperand(number), base, view,
                       writes);
    }
    tensor = stepBack(tensor, view, writes);
  }
  return bool(tensor);
}

/// Whether a write can hit `element`. If one does, `tileEnds` receives the
/// positions that follow the run of its elements in each dimension.
Truth HoleFinder::isWritten(ArrayRef<SymInt> element, const Writes &writes,
                            const Condition &given, Shape *tileEnds) {
  auto point =
      llvm::map_to_vector<4>(element, [](SymInt at) { return Span{at}; });
  for (const Write &write : writes) {
    Model model;
    Truth hits =
        solve(getMeeting(write.box, point, indices.getContext()).condition &
                  checker.scopes.get(write.op).getReach(),
              given, tileEnds ? &model : nullptr);
    if (hits == Truth::No)
      continue;
    if (hits == Truth::Yes && tileEnds) {
      Valuation valuation(std::move(model));
      for (auto [span, at] : llvm::zip_equal(write.box, element)) {
        SymInt end = span.stride == 1 ? span.offset + span.size : at + 1;
        std::optional<int64_t> value = valuation(end);
        tileEnds->push_back(value ? *value : SymInt::unknown());
      }
    }
    return hits;
  }
  return Truth::No;
}

/// Tries the far corner of `box`, and walks its edges from the near one.
std::optional<Shape> HoleFinder::findHole(BoxRef box, const Writes &writes,
                                          const Condition &given) {
  auto last = llvm::map_to_vector<4>(box, [](Span s) { return s.getLast(); });
  auto first = llvm::map_to_vector<4>(box, [](Span s) { return s.offset; });
  for (auto [dim, span] : llvm::enumerate(box)) {
    Shape element = first;
    for (unsigned i = 0; i < kMaxTiles && span.stride == 1; ++i) {
      Shape ends;
      Truth written = isWritten(element, writes, given, &ends);
      if (written == Truth::No)
        return element;
      if (written == Truth::Unknown ||
          !implies(given, Condition::less(element[dim], ends[dim]) &
                              Condition::atMost(ends[dim], last[dim])))
        break;
      element[dim] = ends[dim];
    }
    element[dim] = last[dim];
    if (isWritten(element, writes, given) == Truth::No)
      return element;
  }
  if (isWritten(last, writes, given) == Truth::No)
    return last;
  return std::nullopt;
}

bool HoleFinder::reportHole(Operation *reader, BoxRef box,
                            const Writes &writes) {
  Condition given = checker.scopes.get(reader).getReach();
  for (Span span : box)
    given &= Condition::less(0, span.size);
  std::optional<Shape> hole = findHole(box, writes, given);
  if (!hole)
    return false;
  Visit visit(indices);
  auto report = [&](Witness &witness) {
    for (SymInt position : *hole)
      witness.dependOn(position);
    Diagnostic &warning = checker.emitWarning(
        witness, loop, "leaves part of a 'tensor.empty' unwritten",
        "no iteration writes element [" + witness.showTranslated(*hole) + "]");
    warning.attachNote(empty->getLoc()) << "the tensor is created here";
    warning.attachNote(reader->getLoc()) << "the element is used here";
  };
  return checker.judgeVisit(visit, given, {}, Condition(), report) ==
         Verdict::Wrong;
}

static bool isReadWhole(Value tensor) {
  return llvm::any_of(tensor.getUses(), [](OpOperand &use) {
    return getUsage(use) == Usage::ReadsAll;
  });
}

/// Returns whether a hole was reported.
bool HoleFinder::followUses(Value tensor, const Writes &writes) {
  View view = View::getWhole(tensor, indices);
  for (OpOperand &use : tensor.getUses()) {
    Operation *user = use.getOwner();
    if (stepsLeft == 0)
      return false;
    --stepsLeft;
    if (getUsage(use) == Usage::ReadsAll) {
      if (reportHole(user, view.box, writes))
        return true;
      continue;
    }
    if (auto extract = dyn_cast<tensor::ExtractSliceOp>(user)) {
      if (isReadWhole(extract) &&
          reportHole(user, indices.getBox(SliceOp::get(user)), writes))
        return true;
      continue;
    }
    for (Value result : user->getResults()) {
      Writes later = writes;
      if (isa<RankedTensorType>(result.getType()) &&
          stepBack(result, View::getWhole(result, indices), later) == tensor &&
          followUses(result, later))
        return true;
    }
  }
  return false;
}

void HoleFinder::check(OpResult result, Value init) {
  // The first loop of a chain answers for those after it.
  View view = View::getWhole(result, indices);
  Writes writes;
  while (init && !init.getDefiningOp<tensor::EmptyOp>())
    init = init.getDefiningOp<LoopLikeOpInterface>()
               ? Value()
               : stepBack(init, view, writes);
  if (!init || !stepBack(result, view, writes))
    return;
  empty = init.getDefiningOp();
  followUses(result, writes);
}

void check::checkCoverage(Checker &checker, LoopLikeOpInterface loop) {
  for (auto [result, init] :
       llvm::zip_equal(loop->getResults(), loop.getInits()))
    if (isa<RankedTensorType>(result.getType()))
      HoleFinder(checker, loop).check(result, init);
}
