//===- Lifter.h - Rewrite ops on buffers as ops on tensors ------*- C++ -*-===//
//
// The lifted ops are only ever encoded. Like the ops on buffers, they may be
// out of bounds with constant offsets, so they need not verify.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_VALIDATE_BUFFERS_LIFTER_H
#define KERF_LIB_VALIDATE_BUFFERS_LIFTER_H

#include "Validate/Buffers/Memory.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/SymbolTable.h"

namespace mlir::kerf::validate {

/// A `memref.view` of constant offset and size, as a buffer of its own.
struct ArenaRange {
  Buffer *buffer;
  int64_t begin, end;
};

class Lifter {
public:
  /// Appends to `entry`, the body of the lifted function.
  Lifter(Block &entry, Role role, bool carriesViews);
  ~Lifter();

  /// Lifts all ops but the terminator.
  void liftBlock(Block &block);

  /// Notes why the current op cannot be lifted, unless a cause is known. What
  /// is built from then on means nothing.
  void refuse(const Twine &why);
  bool hasRefused() const { return !obstacle.empty(); }

  /// What stands for a value that is not a memref.
  Value get(Value value) const { return mapping.lookup(value); }
  SmallVector<Value> get(ValueRange values) const;
  /// A constant as an attribute, so that equal constants are equal.
  OpFoldResult getIndex(OpFoldResult index);
  /// What stands for a memref.
  const BufferView *getView(Value memref) const { return viewOf.at(memref); }
  void setView(Value memref, const BufferView *view) { viewOf[memref] = view; }
  /// Has `to` stand for what `from` does.
  void forward(ValueRange from, ValueRange to);

  /// The contents of `memref`, in a tensor of its declared shape.
  Value read(Value memref);
  /// The views that the regions or operands of `op` take from outside, and the
  /// views that those are made from.
  DenseSet<const BufferView *> getOuterViews(Operation *op) const;

  /// A region that belongs to no op, with one block, where lifting goes on.
  Region &startRegion();

  ImplicitLocOpBuilder builder;
  BufferViews views;
  Memory memory;
  IRMapping mapping;
  const Role role;
  /// Whether a loop carries only the view that it writes, as a loop on tensors
  /// does. Otherwise it carries the whole buffer.
  bool carriesViews;

  Block &entry;
  SymbolTableCollection symbols;
  DenseMap<Operation *, Buffer *> globals;
  DenseMap<Buffer *, SmallVector<ArenaRange>> arenas;
  SmallVector<Operation *> callStack;

  Operation *current = nullptr;
  std::string obstacle;

private:
  void lift(Operation *op);
  Operation *findFirstCopy(Operation *lifted);

  std::map<std::vector<const void *>, Operation *> indexOps;
  DenseMap<Value, const BufferView *> viewOf;
  /// Kept to the end, since views know values by their address.
  std::deque<Region> regions;
  int64_t numOps = 0;
};

/// False for a memref without a rank or strides, or one of memrefs.
bool isLiftable(Type type);

/// Whether a value that `region` defines, at any depth, is a memref.
bool usesBuffers(Region &region);

inline bool isBuffer(Value value) { return isa<MemRefType>(value.getType()); }

// Each of these returns false, having done nothing, if `op` is not its kind.

bool liftAllocation(Lifter &lifter, Operation *op);
bool liftView(Lifter &lifter, Operation *op);
bool liftAccess(Lifter &lifter, Operation *op);
bool liftBranch(Lifter &lifter, Operation *op);
bool liftLoop(Lifter &lifter, Operation *op);
bool liftForall(Lifter &lifter, Operation *op);

/// Lifts an op that is not control flow, given what stands for its memref
/// operands. Its regions may load from buffers, while it writes `written`.
/// `resultTypes` replace those of `op`.
Operation *cloneOnTensors(Lifter &lifter, Operation *op, ValueRange operands,
                          TypeRange resultTypes,
                          ArrayRef<const BufferView *> written = {});

/// Takes out of the loops in `body` what they need not carry, and puts the rest
/// in an order that does not depend on how they were written.
void normalizeCarried(Block &body, Role role);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_BUFFERS_LIFTER_H
