//===- Wishes.h - Where a tensor is bound for -------------------*- C++ -*-===//

#ifndef KERF_LIB_BUFFERIZE_WISHES_H
#define KERF_LIB_BUFFERIZE_WISHES_H

#include "../Buffers/Effects.h"
#include "../Buffers/Timeline.h"

namespace mlir::kerf {

/// Where a tensor had best be computed, to save a copy later in its block.
struct Wish {
  explicit operator bool() const { return link; }

  /// The use at which it arrives, perhaps after updates in place: the source of
  /// an insert or of a reshape that has a wish, or an operand of a yield.
  OpOperand *link = nullptr;
  /// An op that would copy it if its layout did not suit.
  Operation *fussyUser = nullptr;
};

/// Lets destinations flow backward through a function.
class Wishes {
public:
  Wishes(Operation *scope, const Timeline &timeline, Effects &effects);

  Wish get(Value tensor) const { return wishes.lookup(tensor); }

private:
  void visit(Operation *op);
  void find(Value tensor);
  Wish follow(OpOperand &use, bool isLast);

  const Timeline &timeline;
  Effects &effects;
  DenseMap<Value, Wish> wishes;
};

/// Whether `op` copies its first operand into its second.
bool isCopyingWrite(Operation *op);

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERIZE_WISHES_H
