//===- Arenas.cpp - Whether a rewrite only packs buffers ------------------===//
//
// A view is fresh until it is first used. Using another view of the same bytes
// then spoils it. If no run uses a spoiled view, each view behaves as an
// allocation would, whose first contents are unspecified.
//
//===----------------------------------------------------------------------===//

#include "Validate/Buffers/Arenas.h"

#include "Validate/Buffers/Turns.h"
#include "Validate/Buffers/Uses.h"
#include "Validate/Functions.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::kerf::validate {

static constexpr size_t maxArenaViews = 20'000;
static constexpr int64_t maxArenaSteps = 2'000'000;

/// The size of an element, if every target gives it the same.
static std::optional<int64_t> getElementBytes(Type type) {
  if (type.isIndex())
    return 8;
  if (!type.isIntOrFloat())
    return std::nullopt;
  int64_t bits = type.getIntOrFloatBitWidth();
  if (bits != 1 && (bits < 8 || bits > 64 || !llvm::isPowerOf2_64(bits)))
    return std::nullopt;
  return llvm::divideCeil(bits, 8);
}

std::optional<ByteRange> getByteRange(memref::ViewOp view,
                                      std::optional<int64_t> begin,
                                      int64_t sourceSize) {
  std::optional<int64_t> bytes =
      getElementBytes(view.getType().getElementType());
  if (!begin || !bytes || !view.getType().hasStaticShape() || *begin < 0 ||
      *begin % *bytes != 0)
    return std::nullopt;
  for (int64_t size : view.getType().getShape())
    if (llvm::MulOverflow(*bytes, size, *bytes))
      return std::nullopt;
  if (*bytes > sourceSize - *begin)
    return std::nullopt;
  return ByteRange{*begin, *begin + *bytes};
}

namespace {
/// One bit for each view.
struct ViewStates {
  bool operator==(const ViewStates &other) const {
    return used == other.used && spoiled == other.spoiled;
  }
  void join(const ViewStates &other) {
    used |= other.used;
    spoiled |= other.spoiled;
  }

  BitVector used, spoiled;
};

class ArenaChecker {
public:
  bool check(memref::AllocOp arena);

private:
  bool addNames(unsigned number, Value view);
  void collect(Operation *op, SmallVectorImpl<unsigned> &touched);
  void run(Region &region, ViewStates &states);
  void run(Operation *op, ViewStates &states);

  DenseMap<Operation *, unsigned> numbers;
  /// For each view, the others that share a byte with it.
  std::vector<BitVector> rivals;
  /// For each op, the views that it may read or write.
  DenseMap<Operation *, SmallVector<unsigned, 4>> accesses;
  int64_t stepsLeft = maxArenaSteps;
  bool isSafe = true;
};
} // namespace

bool ArenaChecker::addNames(unsigned number, Value view) {
  SetVector<Value> names;
  names.insert(view);
  for (size_t i = 0; i < names.size(); ++i) {
    for (OpOperand &use : names[i].getUses()) {
      Operation *op = use.getOwner();
      SmallVector<Value, 2> receivers = getReceivers(use);
      names.insert_range(receivers);
      // The next trip would make the view again, while this one is still held.
      bool isKept = isa<scf::YieldOp>(op) &&
                    isa<LoopLikeOpInterface>(op->getParentOp()) &&
                    op->getParentOp()->isAncestor(view.getDefiningOp());
      if (isKept || --stepsLeft < 0)
        return false;
      if (!receivers.empty() || isa<memref::DimOp>(op))
        continue;
      if (!onlyAccesses(use))
        return false;
      accesses[op].push_back(number);
    }
  }
  return true;
}

/// What is inside an op that does not run in order happens all at once.
void ArenaChecker::collect(Operation *op, SmallVectorImpl<unsigned> &touched) {
  op->walk([&](Operation *inner) {
    touched.append(accesses.lookup(inner));
    isSafe &= --stepsLeft > 0 && (inner == op || !numbers.contains(inner));
  });
  isSafe &= touched.empty() || op->getNumRegions() == 0 ||
            isa<linalg::LinalgOp, scf::ForallOp, scf::ParallelOp>(op);
}

void ArenaChecker::run(Region &region, ViewStates &states) {
  for (Operation &op : region.getOps())
    if (isSafe)
      run(&op, states);
}

void ArenaChecker::run(Operation *op, ViewStates &states) {
  if (auto view = numbers.find(op); view != numbers.end()) {
    states.used.reset(view->second);
    states.spoiled.reset(view->second);
  } else if (!runsInOrder(op)) {
    SmallVector<unsigned> touched;
    collect(op, touched);
    for (unsigned number : touched)
      states.used.set(number);
    for (unsigned number : touched) {
      BitVector hit = rivals[number];
      states.spoiled |= (hit &= states.used);
    }
    for (unsigned number : touched)
      isSafe &= !states.spoiled[number];
  } else {
    // Any region may run or not, and those of a loop many times.
    ViewStates start;
    do {
      start = states;
      ViewStates path = start;
      for (Region &region : op->getRegions()) {
        if (!isa<scf::WhileOp>(op))
          path = start;
        run(region, path);
        states.join(path);
      }
    } while (isSafe && isa<LoopLikeOpInterface>(op) && !(states == start));
  }
}

bool ArenaChecker::check(memref::AllocOp arena) {
  SmallVector<ByteRange> ranges;
  for (Operation *user : arena->getUsers()) {
    if (isa<memref::DeallocOp>(user) &&
        user->getNextNode() == &arena->getBlock()->back())
      continue;
    auto view = dyn_cast<memref::ViewOp>(user);
    std::optional<ByteRange> range =
        view ? getByteRange(view, getConstantIntValue(view.getByteShift()),
                            arena.getType().getNumElements())
             : std::nullopt;
    if (!range || ranges.size() == maxArenaViews ||
        !addNames(ranges.size(), view))
      return false;
    numbers[view] = ranges.size();
    ranges.push_back(*range);
  }
  BitVector none(ranges.size());
  rivals.assign(ranges.size(), none);
  for (auto [i, first] : llvm::enumerate(ranges))
    for (auto [j, second] : llvm::enumerate(ranges))
      rivals[i][j] = i != j && std::max(first.begin, second.begin) <
                                   std::min(first.end, second.end);
  ViewStates states{none, none};
  run(*arena->getParentRegion(), states);
  return isSafe && !ranges.empty();
}

static bool isArena(memref::AllocOp alloc) {
  return alloc.getType().hasStaticShape() &&
         isa<FunctionOpInterface>(alloc->getParentOp()) &&
         alloc->getParentRegion()->hasOneBlock() &&
         llvm::any_of(alloc->getUsers(), llvm::IsaPred<memref::ViewOp>);
}

/// Gives each view an allocation of its own, which is never freed.
static void unpack(memref::AllocOp arena) {
  for (Operation *user : llvm::make_early_inc_range(arena->getUsers())) {
    Operation *offset = nullptr;
    if (auto view = dyn_cast<memref::ViewOp>(user)) {
      OpBuilder builder(view);
      Operation *alloc =
          memref::AllocOp::create(builder, view.getLoc(), view.getType());
      alloc->setDiscardableAttrs(view->getDiscardableAttrDictionary());
      view->replaceAllUsesWith(alloc);
      offset = view.getByteShift().getDefiningOp();
    }
    user->erase();
    if (offset && offset->use_empty())
      offset->erase();
  }
  arena->erase();
}

/// A copy of the module of `function`, without what a plan need not keep.
static OwningOpRef<Operation *> copyUnpacked(FunctionOpInterface function,
                                             bool isOriginal) {
  OwningOpRef<Operation *> copy = function->getParentOp()->clone();
  SmallVector<memref::AllocOp> allocs;
  copy->walk([&](memref::AllocOp alloc) { allocs.push_back(alloc); });
  for (memref::AllocOp alloc : allocs) {
    alloc.removeAlignmentAttr();
    if (!isOriginal && isArena(alloc) && ArenaChecker().check(alloc))
      unpack(alloc);
  }
  // The original is no less defined without a free.
  if (isOriginal)
    copy->walk([](memref::DeallocOp free) { free.erase(); });
  return copy;
}

bool onlyPacksBuffers(FunctionOpInterface before, FunctionOpInterface after) {
  auto isInTable = [](Operation *op) {
    return op->getParentOp() &&
           op->getParentOp()->hasTrait<OpTrait::SymbolTable>();
  };
  if (!isInTable(before) || !isInTable(after) ||
      llvm::none_of(after.front().getOps<memref::AllocOp>(), isArena))
    return false;
  OwningOpRef<Operation *> original = copyUnpacked(before, /*isOriginal=*/true);
  OwningOpRef<Operation *> rewritten =
      copyUnpacked(after, /*isOriginal=*/false);
  auto areSame = [&] {
    return !differ(SymbolTable::lookupSymbolIn(*original, before.getName()),
                   SymbolTable::lookupSymbolIn(*rewritten, after.getName()));
  };
  // Buffers that take turns in the original must go on doing so.
  if (areSame())
    return true;
  undoTurns(*rewritten);
  gatherAllocations(*original);
  gatherAllocations(*rewritten);
  return areSame();
}

} // namespace mlir::kerf::validate
