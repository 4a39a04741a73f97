//===- IndexBuilder.h - Turns SymInts back into IR --------------*- C++ -*-===//

#ifndef KERF_LIB_SIMPLIFY_INDEXBUILDER_H
#define KERF_LIB_SIMPLIFY_INDEXBUILDER_H

#include "RuleContext.h"

namespace mlir::kerf {

/// Builds index values just before `anchor`.
///
/// It reuses the index operands of `sources`, and what those are computed from.
/// It may use no other value of the same form, since that could be poison where
/// the op being rewritten is not.
class IndexBuilder {
public:
  IndexBuilder(RuleContext &ctx, Operation *anchor,
               ArrayRef<Operation *> sources)
      : ctx(ctx), anchor(anchor), sources(sources) {}

  Operation *getAnchor() const { return anchor; }

  /// Whether all that the values are made of is available. Changes no IR.
  bool canBuild(ArrayRef<SymInt> values);
  bool canBuild(BoxRef box);

  /// An attribute for a constant, and a value otherwise.
  OpFoldResult build(SymInt value);
  Value buildValue(SymInt value);

  /// The operands of a slice of `whole`, with a size operand wherever
  /// `staticSizes` is dynamic. The op will verify even if it is out of bounds.
  SliceOperands buildSlice(BoxRef box, ArrayRef<int64_t> staticSizes,
                           RankedTensorType whole);

  /// The operands for those of `sizes` that are dynamic in `type`.
  SmallVector<Value> buildDynamicSizes(RankedTensorType type,
                                       ArrayRef<SymInt> sizes);

private:
  /// Something that can be had as an SSA value.
  struct Part {
    SymInt form;
    /// An integer, or the tensor whose size `dim` is meant. If null, `form` is
    /// one atom, to be computed from its definition.
    Value value;
    std::optional<unsigned> dim;
  };
  struct Plan {
    SmallVector<std::pair<Part, int64_t>, 2> terms;
    int64_t addend = 0;
  };

  void collectReusable();
  std::optional<Part> findOrigin(const Atom *symbol);
  std::optional<Plan> plan(SymInt value);
  bool canCompute(const Atom *atom);
  Value compute(const Atom *atom);
  Value findDim(const Part &part);
  Value emit(const Part &part);
  AffineExpr emit(const Plan &plan, SmallVectorImpl<Value> &operands);
  template <typename OpTy>
  Value emitAffine(ArrayRef<AffineExpr> exprs, ValueRange operands);

  RuleContext &ctx;
  Operation *anchor;
  SmallVector<Operation *, 2> sources;
  /// Values near the sources. Not all are available at the anchor.
  std::optional<SmallVector<Part, 8>> reusable;
  /// The abbreviations that can be built from their definitions, and the values
  /// of those that were. A long chain must be asked for from its start.
  DenseMap<const Atom *, Value> sums;
  unsigned depth = 0;
};

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_INDEXBUILDER_H
