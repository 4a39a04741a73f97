//===- Planner.h - Gives each tensor a home ---------------------*- C++ -*-===//
//
// One walk in program order. It keeps one invariant: every element that is
// still to be read is in the home of its tensor. So each write, wherever it is
// sent, asks `Liveness` first, and no choice of a destination can make the plan
// wrong.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_BUFFERIZE_PLANNER_H
#define KERF_LIB_BUFFERIZE_PLANNER_H

#include "../Analysis/Speculation.h"
#include "../Buffers/Layout.h"
#include "../Buffers/Liveness.h"
#include "Plan.h"
#include "Wishes.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"

namespace mlir::kerf {

/// Where a tensor lives.
struct Home {
  explicit operator bool() const { return place; }
  Buffer &getBuffer() const { return *place->buffer; }

  const Place *place = nullptr;
  /// The type that conversion will give it; null if that is not known.
  MemRefType type;
  Name name;
  /// Whether no element has a value yet.
  bool isUndefined = false;
};

/// A tensor that a loop carries.
struct Carry {
  enum class Fate : uint8_t {
    /// The body yields the buffer that it got.
    Stays,
    /// The yielded tensor is copied into that buffer.
    CopiedBack,
    /// The body yields another buffer.
    Passes,
  };

  unsigned position;
  OpOperand *yield;
  /// The homes of the initial value, the argument and what is yielded.
  Home start, inner, yielded;
  /// If not, there can be no copying back.
  bool keepsShape;
  Fate fate = Fate::Stays;
  Name spare;
};

class Planner {
public:
  /// `scope` is a function, or an op whose functions are planned apart. With
  /// `mayPlace`, ops may be sent to other destinations through new slices.
  Planner(Operation *scope,
          const bufferization::OneShotBufferizationOptions &options,
          Effects &effects, bool mayPlace);

  FailureOr<Plan> run();

private:
  using Cause = CopyNote::Cause;
  using Kind = Buffer::Kind;

  // Planner.cpp
  void planBlock(Block &block);
  void planOp(Operation *op);
  void planView(Operation *op);
  void planByInterface(Operation *op);
  void planUnknown(Operation *op);
  void fail(Operation *op, const Twine &message, Operation *read = nullptr);

  // Homes.cpp
  Home getHome(OpOperand &operand) const;
  void define(Value tensor, Home home);
  Home createHome(Value tensor, Kind kind, MemRefType type);
  Home createReadOnlyHome(Value tensor);
  Attribute getMemorySpace(Type tensor) const;
  /// Lets `operand` take the tensor in `home`, unless that is settled.
  void bind(OpOperand &operand, const Home &home);
  void bindOperands(Operation *op);
  Step &addStep(Step::Kind kind, Operation *anchor, Name source);
  SmallVector<Operation *, 0> findDoubtfulViews(Value tensor,
                                                Operation *anchor);
  /// A new buffer for a tensor like `tensor`, which is in `home`.
  Home allocate(Value tensor, const Home &home, Operation *anchor);
  /// Copies `from` into `to`, and returns the latter.
  Home copy(const Home &from, Home to, Operation *anchor, const CopyNote &note);
  Home copyToNewBuffer(Value tensor, Operation *anchor, Cause cause,
                       Operation *write, Operation *read = nullptr);

  // Writes.cpp
  /// Why nothing may be written to `place` from here, if that is so.
  std::optional<Cause> findBan(const Place *place) const;
  bool isFree(const Place *place, OpOperand *written = nullptr);
  void noteWrite(const Place *place);
  /// Finds the home that the op writes through `operand`, and binds it.
  Home planWrite(OpOperand &operand, Wish wish);
  Home chooseHome(OpOperand &operand, Wish wish);
  Home findDyingInput(OpOperand &init);
  const Place *getWrittenPlace(OpOperand &operand, const Place *whole);
  void planParallelWrites(scf::InParallelOp op);
  void planCopyingWrite(Operation *op);
  /// Makes room for a write that can go nowhere else, or fails.
  void forceWrite(Operation *op, const Place *place, OpOperand *written);

  // Repairs.cpp
  /// Moves or copies what is in the way of `write`, if that takes no more than
  /// `budget` bytes.
  bool repair(const Conflicts &conflicts, Operation *write, double budget);
  bool canMoveUp(const Conflict &conflict, Operation *anchor);
  Operation *findEvictionAnchor(Value tensor, Operation *anchor);

  // Destinations.cpp
  struct Hop {
    OpOperand *link;
    /// The tensor that `link` is inserted into, if that has no home yet.
    Value root;
  };
  /// The home that `wish` leads to, with a name at `anchor`. It may be in use.
  Home resolve(Wish wish, Operation *anchor);
  Home findBase(OpOperand *link, Operation *anchor, SmallVectorImpl<Hop> &hops);
  bool canHop(OpOperand &link, Operation *anchor);
  Home hop(const Home &outer, OpOperand &link, Operation *anchor);
  bool suits(const Home &home, Wish wish, Attribute memorySpace) const;
  bool isEarlyRoot(Value tensor, Operation *anchor);
  Home settleRoot(Value root, Home home, Operation *anchor);
  Home adoptDestination(Operation *materialize, Operation *anchor);
  void planEmpty(Operation *op);

  // Enclosures.cpp
  Home getWindow(const Home &whole, ArrayRef<int64_t> offsets,
                 RankedTensorType type, Operation *anchor);
  Home findEnclosure(Value root, Operation *anchor);
  Home relocateInsert(Wish wish, Operation *anchor);
  bool copyBorder(Operation *insert, const Home &relocated);

  // Branches.cpp
  /// A tensor that is in one of several places.
  struct Merge {
    Value tensor;
    SmallVector<const Place *, 2> members;
    /// Whether each member is all of the tensor, in order, if it is the one.
    bool isExact = false;
    MemRefType type;
  };
  void defineMerged(MutableArrayRef<Merge> merges, unsigned position,
                    Operation *next);
  void planBranching(Operation *op);
  void planBranchYield(Operation *yield);
  void planRegion(Region &region);
  void planJump(Operation *op);

  // Loops.cpp
  Home enterLoop(const Home &start, Value argument, Operation *loop);
  void planLoop(LoopLikeOpInterface loop);
  void planForall(scf::ForallOp loop);

  // Yields.cpp
  void choosePasses(Operation *loop, MutableArrayRef<Carry> carries);
  void planLoopYield(Operation *loop, MutableArrayRef<Carry> carries);
  Name findSpare(Operation *loop, const Carry &carry) const;
  void defineLoopResults(Operation *loop, ArrayRef<Carry> carries);

  // Boundaries.cpp
  void planFunction(func::FuncOp function);
  void planReturn(func::ReturnOp op);
  void planCall(func::CallOp call);
  void planToTensor(bufferization::ToTensorOp op);
  void planToBuffer(bufferization::ToBufferOp op);
  void planStoreToMemRef(bufferization::MaterializeInDestinationOp op);
  bool mayChangeUnderneath(Operation *load);
  MemRefType getBoundaryType(func::FuncOp function, Type tensor) const;
  MemRefType getArgumentType(func::FuncOp function, unsigned number) const;

  Operation *scope;
  const bufferization::OneShotBufferizationOptions &options;
  Effects &effects;
  bool mayPlace;
  bool hasFailed = false;
  /// Whether a `materialize_in_destination` writes a tensor.
  bool hasFixedWrites = false;
  Plan plan;

  IndexAnalysis indices;
  OpOrder order;
  Speculator speculator{scope, indices, order};
  Timeline timeline{scope};
  Wishes wishes{scope, timeline, effects};
  Chains chains{indices};
  Places places;
  Liveness liveness{timeline, effects, indices, places, chains};

  DenseMap<Value, Home> homes;
  /// The home of all of each buffer.
  DenseMap<const Buffer *, Home> wholes;
  /// Ops that were planned ahead of their turn.
  DenseSet<Operation *> plannedEarly;
  /// Where each operand of a yield is wanted.
  DenseMap<OpOperand *, Home> yieldTargets;
  /// Inserts that write into a new buffer, and copy only what is around them.
  DenseMap<Operation *, Home> relocations;
  /// For an insert, the read that kept its source from being computed in place.
  DenseMap<Operation *, Operation *> obstacles;
  /// Carried buffers in whose place a loop may yield another.
  DenseSet<const Buffer *> passable;
  /// The buffers behind memrefs that have become tensors.
  llvm::MapVector<Value, Buffer *> adopted;
  /// What jumps have passed to the arguments of blocks that are still to come.
  DenseMap<Value, SmallVector<const Place *, 2>> incoming;
  DenseSet<Block *> plannedBlocks;
  CallSummary summary;
  DenseMap<const Buffer *, unsigned> summaryNumbers;
  std::optional<DenseSet<Attribute>> storedGlobals;
};

/// The op before which to add what `op` needs.
Operation *getAnchor(Operation *op);

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERIZE_PLANNER_H
