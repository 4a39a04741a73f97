//===- Demand.h - Tensors whose elements wait to be asked for ---*- C++ -*-===//
//
// In a run on demand, scalars, shapes and control flow are as in any other, and
// so is each check of an access. But an op that cannot fail on an element only
// notes how to compute it. Any other op gets its operands in full.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_INTERPRETER_DEMAND_DEMAND_H
#define KERF_LIB_INTERPRETER_DEMAND_DEMAND_H

#include "Frame.h"

namespace mlir::kerf::interpreter {

/// The cells of a tensor of `shape` that a valid slice selects.
class Box {
public:
  /// Without `strides`, all are 1.
  Box(ArrayRef<int64_t> shape, ArrayRef<int64_t> offsets,
      ArrayRef<int64_t> sizes, ArrayRef<int64_t> strides = {});

  int64_t toOuter(int64_t inner) const;
  /// None if the box lacks that cell.
  std::optional<int64_t> toInner(int64_t outer) const;

private:
  struct Axis {
    int64_t extent, offset, size, stride;
  };

  /// The last first.
  SmallVector<Axis, 4> axes;
  int64_t least = 0, greatest = -1;
};

class Demand {
public:
  explicit Demand(Run &run) : run(run) {}
  Demand(const Demand &) = delete;
  ~Demand();

  /// Sets `result` to a tensor whose cells `deferred` gives, unless `shape` is
  /// invalid for it.
  void set(Value result, ArrayRef<int64_t> shape, Deferred deferred,
           Frame &frame);
  RuntimeValue create(Type type, ArrayRef<int64_t> shape, Deferred deferred);

  /// All `element`, as `op` writes it.
  Deferred getUniform(Operation *op, Element element) const;
  Deferred getSlice(Operation *op, RuntimeValue source, Box box);
  /// `destination` with `source` in `box`, as `op` writes it.
  Deferred getWrite(Operation *op, RuntimeValue source,
                    const RuntimeValue &destination, Box box);

  /// Unspecified if the run stops. `op` is to blame for that.
  Element read(Operation *op, const RuntimeValue &tensor, int64_t cell);
  /// Computes all elements of `value`, if it has deferred ones. False if the
  /// run stopped.
  bool force(Operation *op, RuntimeValue &value, Frame &frame);
  /// The same for the operands of an op that needs them.
  bool forceOperands(const Instruction &instruction, Frame &frame);

  /// Keeps `object` until the run ends.
  template <typename T>
  T *own(T object) {
    auto owner = std::make_shared<T>(std::move(object));
    owned.push_back(owner);
    return owner.get();
  }

  /// Where to run a body of `routine` once its own call has ended.
  Frame &getFrame(const Routine &routine);

  /// Is told each element that `op` computes, partial results included.
  std::function<void(Operation *, const Element &)> noteComputed;
  /// Whether a loop may wait, and with it the checks in its trips.
  bool skipsTrips = false;
  bool hasDeferredLoops = false;

private:
  Run &run;
  /// In order, so that freeing them needs no recursion.
  std::vector<std::shared_ptr<void>> owned;
  DenseMap<const Routine *, std::unique_ptr<Frame>> frames;
  unsigned depth = 0;
};

/// The run's demand, if there is one and it can defer a value of `type`.
inline Demand *getDemand(Frame &frame, Type type) {
  return frame.run.demand && isa<RankedTensorType>(type) &&
                 getLaneShape(type).empty()
             ? frame.run.demand
             : nullptr;
}

/// Runs an `scf.forall` on demand. False, with nothing done, in any other run.
bool deferForall(Operation *op, Frame &frame);
/// The same for an `scf.for` that can wait, in a run that skips trips.
bool deferFor(Operation *op, Frame &frame);

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_DEMAND_DEMAND_H
