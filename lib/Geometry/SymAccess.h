//===- SymAccess.h - Uniquing of sums and atoms -----------------*- C++ -*-===//

#ifndef KERF_LIB_GEOMETRY_SYMACCESS_H
#define KERF_LIB_GEOMETRY_SYMACCESS_H

#include "kerf/Geometry/SymInt.h"

namespace mlir::kerf::detail {

/// A sum with more terms is the unknown value.
constexpr size_t kMaxTerms = 32;

struct Sum {
  SymContext *context;
  ArrayRef<Term> terms;
};

/// Builds SymInts from parts that are already in normal form.
struct SymAccess {
  static SymContext *getContext(SymInt value) {
    return value.sum ? value.sum->context : nullptr;
  }
  static const Sum *getSum(SymInt value) { return value.sum; }
  static SymInt withAddend(SymInt value, int64_t addend) {
    value.constant = addend;
    return value;
  }
  static SymInt getSum(SymContext &context, ArrayRef<Term> terms,
                       int64_t addend);
  /// Returns the one atom with this kind and these operands.
  static SymInt getAtom(Atom::Kind kind, ArrayRef<SymInt> operands,
                        SymInt lower = SymInt::unknown());
  static const Atom *createAtom(SymContext &context, Atom::Kind kind,
                                ArrayRef<SymInt> operands, SymInt lower,
                                SymInt upper = SymInt::unknown(),
                                SymInt definition = SymInt::unknown());
};

} // namespace mlir::kerf::detail

#endif // KERF_LIB_GEOMETRY_SYMACCESS_H
