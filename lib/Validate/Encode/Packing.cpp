//===- Packing.cpp - linalg.pack and linalg.unpack ------------------------===//

#include "Validate/Encode/Encoder.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::kerf::validate;

namespace {
/// How a packed tensor relates to a plain one.
struct Packing {
  template <typename Op>
  Packing(Encoder &encoder, Op op, size_t plainRank)
      : tiledAxes(op.getInnerDimsPos()), order(op.getOuterDimsPerm()),
        tiles(encoder.getNumbers(op.getMixedTiles())) {
    if (order.empty())
      order = llvm::to_vector(llvm::seq<int64_t>(plainRank));
  }

  /// `plain` with `outer` applied to each tiled axis, then `inner` of each.
  TermList split(ArrayRef<Term> plain, Term (*outer)(Term, Term),
                 Term (*inner)(Term, Term)) const {
    TermList divided(plain), packed;
    for (auto [axis, tile] : llvm::zip_equal(tiledAxes, tiles))
      divided[axis] = outer(plain[axis], tile);
    for (int64_t axis : order)
      packed.push_back(divided[axis]);
    for (auto [axis, tile] : llvm::zip_equal(tiledAxes, tiles))
      packed.push_back(inner(plain[axis], tile));
    return packed;
  }

  TermList toPlain(ArrayRef<Term> packed) const {
    TermList plain(order.size());
    for (int64_t axis : order)
      plain[axis] = packed.consume_front();
    for (auto [axis, tile] : llvm::zip_equal(tiledAxes, tiles))
      plain[axis] = plain[axis] * tile + packed.consume_front();
    return plain;
  }

  Term isValid(Values &values, ArrayRef<Term> plain,
               ArrayRef<Term> packed) const {
    return values.isNotEmpty(tiles) &
           values.areEqual(packed, split(plain, ceilDiv,
                                         [](Term, Term tile) { return tile; }));
  }

  Key getKey(Terms &terms, StringRef name, const SymbolicValue &source) const {
    Key key(terms.intern(name), tiles, source.shape);
    for (int64_t axis : llvm::concat<const int64_t>(tiledAxes, order))
      key.add(axis);
    source.addContentsTo(key);
    return key;
  }

  SmallVector<int64_t> tiledAxes, order;
  TermList tiles;
};
} // namespace

static void encodePack(Encoder &encoder, linalg::PackOp op) {
  Values &values = encoder.values;
  SymbolicValue source = encoder.get(op.getSource());
  TermList shape = encoder.get(op.getDest()).shape;
  Packing packing(encoder, op, source.shape.size());
  Term valid = packing.isValid(values, source.shape, shape);
  Key key = packing.getKey(encoder.terms, "pack", source);
  std::optional<SymbolicValue> padding;
  if (op.getPaddingValue()) {
    padding =
        values.getUniform({}, encoder.get(op.getPaddingValue()).getElement());
    padding->addContentsTo(key);
  } else {
    for (auto [axis, tile] : llvm::zip_equal(packing.tiledAxes, packing.tiles))
      valid &= isZero(mod(source.shape[axis], tile));
  }
  SmallVector<Value> accessed = {op.getSource(), op.getDest()};
  llvm::append_range(accessed, op.getInnerTiles());
  encoder.undefinedIf(op, !(encoder.getPoison(accessed) | valid));
  auto element = [=, &values](ArrayRef<Term> position) {
    TermList plain = packing.toPlain(position);
    return padding ? ite(values.isInside(plain, source.shape), source.at(plain),
                         padding->uniform)
                   : source.at(plain);
  };
  encoder.setAccessed(op, accessed,
                      values.get(encoder.terms.boolean(false), shape, key,
                                 areDense({source, padding.value_or(source)}),
                                 element));
}

static void encodeUnpack(Encoder &encoder, linalg::UnPackOp op) {
  SymbolicValue source = encoder.get(op.getSource());
  TermList shape = encoder.get(op.getDest()).shape;
  Packing packing(encoder, op, shape.size());
  encoder.undefinedIf(op,
                      !(encoder.getPoison(op->getOperands()) |
                        packing.isValid(encoder.values, shape, source.shape)));
  encoder.setAccessed(
      op, op->getOperands(),
      encoder.values.get(
          source.poison, shape, packing.getKey(encoder.terms, "unpack", source),
          source.isDense(), [=](ArrayRef<Term> position) {
            return source.at(packing.split(position, floorDiv, mod));
          }));
}

bool mlir::kerf::validate::encodePacking(Encoder &encoder, Operation *op) {
  if (!isa<linalg::PackOp, linalg::UnPackOp>(op) || op->getNumResults() != 1 ||
      isa<VectorType>(getLaneType(op->getResult(0).getType())))
    return false;
  if (auto pack = dyn_cast<linalg::PackOp>(op))
    encodePack(encoder, pack);
  else
    encodeUnpack(encoder, cast<linalg::UnPackOp>(op));
  return true;
}
