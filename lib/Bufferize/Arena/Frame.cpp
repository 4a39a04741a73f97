//===- Frame.cpp - Where the temporaries of a function go -----------------===//

#include "Frame.h"

#include "../../Support/Compat.h"
#include "../Explain.h"
#include "Bounds.h"
#include "Hoisting.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::kerf;

/// Keeps the sum of all slots within 64 bits.
static constexpr int64_t kMaxTotalSize = int64_t(1) << 60;

namespace {
struct Temporary {
  memref::AllocOp alloc;
  Slot slot;
  Lifetime life;
  /// The parallel loops around it, outermost first.
  SmallVector<Operation *, 0> threads;
};

struct Refusal {
  StringRef reason;
  Operation *culprit = nullptr;
};

class FramePlanner {
public:
  FramePlanner(FunctionOpInterface function, Callees &callees)
      : function(function), lifetimes(function.getFunctionBody(), callees),
        bounds(function) {}

  void collect();
  /// Returns whether the function has changed, so that all is out of date.
  bool hoistCarried();
  MemoryPlan finish();

private:
  std::optional<Refusal> examine(Temporary &temporary);
  std::optional<Refusal> findThreads(Temporary &temporary);
  void packFrame(Frame &frame);

  FunctionOpInterface function;
  Lifetimes lifetimes;
  Bounds bounds;
  std::vector<Temporary> temporaries;
  SmallVector<std::pair<Operation *, Refusal>> refusals;
  DenseMap<Operation *, SmallVector<int64_t>> trips;
  int64_t totalSize = 0;
};
} // namespace

static void forEachAlloc(FunctionOpInterface function,
                         function_ref<void(memref::AllocOp)> visit) {
  SmallVector<memref::AllocOp> allocs;
  function->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto alloc = dyn_cast<memref::AllocOp>(op))
      allocs.push_back(alloc);
    return op != function && isa<FunctionOpInterface>(op)
               ? WalkResult::skip()
               : WalkResult::advance();
  });
  llvm::for_each(allocs, visit);
}

std::optional<Refusal> FramePlanner::findThreads(Temporary &temporary) {
  int64_t size = temporary.slot.size + temporary.slot.alignment;
  for (Operation *op = temporary.alloc->getParentOp(); op != function;
       op = op->getParentOp()) {
    if (isBranch(op) || isa<scf::ForOp, scf::WhileOp, affine::AffineForOp>(op))
      continue;
    if (!isa<scf::ForallOp, scf::ParallelOp>(op))
      return Refusal{"it is not known how many threads run the inside of", op};
    if (!trips.contains(op)) {
      std::optional<SmallVector<int64_t>> most = bounds.getTrips(op);
      if (!most)
        return Refusal{"no bound can be proved on the iterations of", op};
      trips[op] = *most;
    }
    for (int64_t count : trips[op])
      if (llvm::MulOverflow(size, std::max<int64_t>(count, 1), size) ||
          size > kMaxReserve)
        return Refusal{"it would take more than 256 MiB over the iterations of",
                       op};
    temporary.threads.insert(temporary.threads.begin(), op);
  }
  if (size > kMaxTotalSize - totalSize)
    return Refusal{"the arena would be too large"};
  totalSize += size;
  return std::nullopt;
}

std::optional<Refusal> FramePlanner::examine(Temporary &temporary) {
  Lifetime &life = temporary.life;
  life = lifetimes.get(temporary.alloc, {/*splitsBranches=*/true});
  // The validator does not count swaps, so they are relied on only to take an
  // allocation out of a loop.
  if (life.carrier)
    life = lifetimes.get(temporary.alloc,
                         {/*splitsBranches=*/true, /*countsSwaps=*/true});
  if (!life.returns.empty())
    return Refusal{"it may be returned by", life.returns.front()->getOwner()};
  if (life.culprit)
    return Refusal{life.escape, life.culprit};
  if (life.carrier &&
      (temporary.alloc->getNumOperands() > 0 || !life.frees.empty()))
    return Refusal{"it has a dynamic size or is freed, and is passed on by",
                   life.carrier};
  std::variant<Slot, StringRef> slot = bounds.getSlot(temporary.alloc);
  if (auto *reason = std::get_if<StringRef>(&slot))
    return Refusal{*reason};
  temporary.slot = std::get<Slot>(slot);
  temporary.slot.life = life.interval.empty()
                            ? lifetimes.getInterval(temporary.alloc)
                            : life.interval;
  return findThreads(temporary);
}

void FramePlanner::collect() {
  forEachAlloc(function, [&](memref::AllocOp alloc) {
    Temporary temporary{alloc, {}, {}, {}};
    if (std::optional<Refusal> refusal = examine(temporary))
      refusals.emplace_back(alloc, *refusal);
    else
      temporaries.push_back(std::move(temporary));
  });
}

bool FramePlanner::hoistCarried() {
  llvm::MapVector<Operation *, SmallVector<memref::AllocOp>> carried;
  for (const Temporary &temporary : temporaries)
    if (temporary.life.carrier)
      carried[temporary.life.carrier].push_back(temporary.alloc);
  for (auto &[loop, allocs] : carried)
    takeTurns(loop, allocs);
  return !carried.empty();
}

void FramePlanner::packFrame(Frame &frame) {
  for (auto [slot, tenant] : llvm::zip_equal(frame.slots, frame.tenants)) {
    if (Frame *inner = tenant.inner) {
      packFrame(*inner);
      slot.alignment = inner->alignment;
      slot.size = inner->size = llvm::alignTo(inner->size, inner->alignment);
      for (int64_t count : inner->trips)
        slot.size *= count;
    }
    frame.alignment = std::max(frame.alignment, slot.alignment);
  }
  frame.size = pack(frame.slots);
}

MemoryPlan FramePlanner::finish() {
  MemoryPlan plan;
  DenseMap<std::pair<Operation *, Attribute>, Frame *> frames;
  for (Temporary &temporary : temporaries) {
    if (temporary.life.carrier) {
      refusals.emplace_back(temporary.alloc, Refusal{"it is passed on by",
                                                     temporary.life.carrier});
      continue;
    }
    Attribute space = temporary.alloc.getType().getMemorySpace();
    Frame *frame = nullptr;
    auto enter = [&](Operation *owner) {
      Frame *&entry = frames[{owner, space}];
      if (!entry) {
        entry = &plan.frames.emplace_back();
        entry->memorySpace = space;
        entry->trips = trips.lookup(owner);
        if (frame) {
          frame->slots.push_back({lifetimes.getInterval(owner)});
          frame->tenants.push_back({owner, entry});
        } else {
          plan.arenas.push_back(entry);
        }
      }
      frame = entry;
    };
    enter(function);
    llvm::for_each(temporary.threads, enter);
    frame->slots.push_back(temporary.slot);
    frame->tenants.push_back({temporary.alloc});
    plan.frees.append(temporary.life.frees);
  }
  for (Frame *arena : plan.arenas)
    packFrame(*arena);

  if (compat::wantsRemarks(function.getContext(), "kerf-plan-memory"))
    for (auto [alloc, refusal] : refusals)
      emitInTurn(
          {compat::Remark::Kind::Missed, alloc->getLoc(), "kerf-plan-memory",
           "left-alone", function.getName(),
           refusal.reason.str() +
               (refusal.culprit ? " " + describe(refusal.culprit) : "")});
  return plan;
}

MemoryPlan kerf::planFrames(FunctionOpInterface function, Callees &callees) {
  forEachAlloc(function, [](memref::AllocOp alloc) {
    if (alloc->getParentOfType<linalg::LinalgOp>())
      (void)promoteScalar(alloc);
  });
  std::optional<FramePlanner> planner(std::in_place, function, callees);
  planner->collect();
  if (planner->hoistCarried())
    planner.emplace(function, callees).collect();
  return planner->finish();
}
