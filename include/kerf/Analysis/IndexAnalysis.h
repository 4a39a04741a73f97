//===- IndexAnalysis.h - Index values and shapes as SymInts -----*- C++ -*-===//

#ifndef KERF_ANALYSIS_INDEXANALYSIS_H
#define KERF_ANALYSIS_INDEXANALYSIS_H

#include "kerf/Analysis/SliceOp.h"
#include "kerf/Geometry/Box.h"

namespace mlir::kerf {

/// Reads index values and tensor sizes into normal forms, on demand and once.
///
/// A form holds wherever its value is not poison. It sees through `affine`,
/// `arith`, `index` and `tensor.dim`, through the ops that make tensors, and
/// through loops whose iterations agree. An induction variable is its lower
/// bound plus its step times a bounded symbol. Other ops are asked through
/// upstream's interfaces for shapes, value bounds and integer ranges. The
/// result is never the unknown value: what cannot be read becomes a symbol.
///
/// No use-def cycle may be reachable from a value that is asked about.
class IndexAnalysis {
public:
  /// What a symbol was made for: an integer value, or a size of a tensor. The
  /// form of that is a multiple of the symbol plus older atoms.
  struct Origin {
    Value value;
    std::optional<unsigned> dim;
  };

  /// What an analysis reads besides index values and the sizes of tensors.
  struct Extras {
    /// The sizes of ranked memrefs, which `getDim` and `getShape` then take.
    bool memRefs = false;
    /// Arithmetic on constant integers of any width, and casts that keep the
    /// signed value.
    bool integers = false;
  };

  IndexAnalysis();
  explicit IndexAnalysis(Extras extras);
  ~IndexAnalysis();

  SymContext &getContext();

  SymInt getValue(Value value);
  SymInt getValue(OpFoldResult value);
  Shape getValues(ArrayRef<int64_t> statics, ValueRange dynamics);

  SymInt getDim(Value tensor, unsigned dim);
  /// The sizes of a ranked tensor.
  Shape getShape(Value tensor);

  /// What `slice` selects from its whole tensor.
  Box getBox(SliceOp slice);

  /// Keeps `form` short, as is done for every value: a long sum becomes one
  /// symbol with a `definition`. So `sum = abbreviate(sum + x)` gives the forms
  /// that a chain of additions in the IR has.
  SymInt abbreviate(SymInt form);

  /// The origin of a symbol. Its value is null if it has been erased. An
  /// abbreviation has an origin only while one value alone has led to it, since
  /// one of two equal sums may be poison where the other is not.
  Origin getOrigin(const Atom *symbol) const;

  /// Must be called before `value` is destroyed. A rewrite that refines the
  /// program needs no other notice.
  void forget(Value value);

private:
  class Reader;
  std::unique_ptr<Reader> reader;
};

/// The value of `expr` for these values of its dimensions and symbols.
SymInt readAffineExpr(AffineExpr expr, ArrayRef<SymInt> dims,
                      ArrayRef<SymInt> symbols);

/// The source of a cast to an unranked tensor; any other value itself.
Value getRankedSource(Value tensor);

} // namespace mlir::kerf

#endif // KERF_ANALYSIS_INDEXANALYSIS_H
