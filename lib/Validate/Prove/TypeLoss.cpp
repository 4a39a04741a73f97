//===- TypeLoss.cpp - Static sizes and encodings that went away -----------===//

#include "Validate/Prove/TypeLoss.h"

#include "Validate/Locations.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::kerf::validate {

using Tensor = TypedValue<RankedTensorType>;

/// Calls `visit` with each encoded tensor, and a key that counterparts share.
static void forEachTensor(Encoder &encoder, Region &body,
                          function_ref<void(Tensor, const void *)> visit) {
  auto visitAll = [&](ValueRange range) {
    for (Value value : range) {
      auto tensor = dyn_cast<Tensor>(value);
      if (!tensor || !encoder.has(value))
        continue;
      SymbolicValue held = encoder.get(value);
      Key key(held.shape.size());
      held.addContentsTo(key);
      if (!held.contents)
        key.add(held.shape);
      visit(tensor, encoder.terms.intern(key));
    }
  };
  body.walk<WalkOrder::PreOrder>([&](Block *block) {
    visitAll(block->getArguments());
    for (Operation &op : *block)
      visitAll(op.getResults());
  });
}

static bool isMadeAlike(Tensor a, Tensor b) {
  return b.getDefiningOp() &&
         a.getDefiningOp()->getName() == b.getDefiningOp()->getName();
}

/// Unrelated tensors are often filled alike. For those, only an op that kept
/// its location is a counterpart.
static bool hasOwnContents(Tensor tensor, const SymbolicValue &held) {
  return held.contents && !tensor.getDefiningOp<linalg::FillOp>();
}

/// Whether a new cast takes an encoding away, or an op has lost its own.
static bool losesEncoding(Tensor tensor, const SymbolicValue &held,
                          ArrayRef<Tensor> counterparts) {
  Attribute encoding = tensor.getType().getEncoding();
  if (llvm::any_of(counterparts, [&](Tensor other) {
        return other.getType().getEncoding() == encoding;
      }))
    return false;
  if (auto cast = tensor.getDefiningOp<tensor::CastOp>()) {
    auto source = dyn_cast<Tensor>(cast.getSource());
    return source && source.getType().getEncoding() != encoding;
  }
  return llvm::any_of(counterparts, [&](Tensor other) {
    return isMadeAlike(tensor, other) &&
           (hasOwnContents(tensor, held) || other.getLoc() == tensor.getLoc());
  });
}

/// The counterpart, made by the same kind of op, that had a static size more.
static Tensor findMoreStatic(Tensor tensor, ArrayRef<Term> shape,
                             ArrayRef<Tensor> counterparts) {
  Operation *op = tensor.getDefiningOp();
  Tensor found;
  for (Tensor other : counterparts) {
    if (isa<tensor::CastOp>(op) || !isMadeAlike(tensor, other))
      continue;
    bool lost = false;
    // Tensors of other sizes may share their contents. Only a pad or a concat
    // can state a size that its operands do not give.
    for (auto [now, was, size] : llvm::zip(tensor.getType().getShape(),
                                           other.getType().getShape(), shape))
      lost |= ShapedType::isDynamic(now) && ShapedType::isStatic(was) &&
              (size.is(was) || isa<tensor::PadOp, tensor::ConcatOp>(op));
    if (!lost)
      return {};
    found = other;
  }
  return found;
}

std::vector<std::string> findTypeLosses(Encoder &original, Region &before,
                                        Encoder &rewritten, Region &after) {
  DenseMap<const void *, SmallVector<Tensor, 1>> groups;
  DenseSet<std::tuple<const void *, Type, const void *>> seen;
  forEachTensor(original, before, [&](Tensor tensor, const void *key) {
    Operation *op = tensor.getDefiningOp();
    const void *kind = op ? op->getName().getAsOpaquePointer() : nullptr;
    if (seen.insert({key, tensor.getType(), kind}).second)
      groups[key].push_back(tensor);
  });

  DenseSet<std::pair<Type, Type>> casts;
  before.walk([&](tensor::CastOp cast) {
    casts.insert({cast.getSource().getType(), cast.getType()});
  });

  std::vector<std::string> messages;
  forEachTensor(rewritten, after, [&](Tensor tensor, const void *key) {
    auto group = groups.find(key);
    if (group == groups.end() || !tensor.getDefiningOp())
      return;
    if (auto cast = tensor.getDefiningOp<tensor::CastOp>();
        cast && casts.contains({cast.getSource().getType(), cast.getType()}))
      return;
    auto warn = [&](StringRef what, Tensor other) {
      messages.push_back(llvm::formatv("{0} {1}: {2} was {3}",
                                       describeOp(tensor.getDefiningOp()), what,
                                       tensor.getType(), other.getType()));
    };
    SymbolicValue held = rewritten.get(tensor);
    if (losesEncoding(tensor, held, group->second))
      warn(tensor.getType().getEncoding() ? "changes the encoding"
                                          : "loses the encoding",
           group->second.back());
    else if (Tensor other = findMoreStatic(tensor, held.shape, group->second);
             other && (hasOwnContents(tensor, held) ||
                       other.getLoc() == tensor.getLoc()))
      warn("loses a static size", other);
  });
  return messages;
}

} // namespace mlir::kerf::validate
