//===- Symbolic.h - Integers and boxes with known values --------*- C++ -*-===//

#ifndef KERF_LIB_GENERATE_SYMBOLIC_H
#define KERF_LIB_GENERATE_SYMBOLIC_H

#include "mlir/IR/Value.h"

#include <array>
#include <vector>

namespace mlir::kerf::generate {

inline constexpr int kMaxTrips = 4;
inline constexpr int kMaxLoopDepth = 2;

/// What an integer is on the witness, for each pair of iterations of the loops
/// around it.
using Samples = std::array<int32_t, size_t{kMaxTrips} * kMaxTrips>;

/// A linear form over SSA values, the atoms. The form says which integers are
/// equal on every input, and the samples say what is in bounds on the witness.
class Int {
public:
  struct Term {
    Value atom;
    int64_t coefficient;
    bool operator==(const Term &) const = default;
  };

  Int(int64_t constant = 0);
  Int(Value atom, const Samples &samples);

  Int operator+(const Int &other) const;
  Int operator-(const Int &other) const { return *this + other * -1; }
  Int operator*(int64_t factor) const;
  bool operator==(const Int &other) const;

  bool isConstant() const { return terms.empty(); }
  /// Whether it is the same in every iteration on the witness.
  bool isSteady() const { return least() == most(); }
  int64_t least() const;
  int64_t most() const;

  int64_t constant = 0;
  SmallVector<Term, 2> terms;
  Samples samples;
};

using Shape = std::vector<Int>;

/// One dimension of a slice.
struct Span {
  Int offset;
  Int size;
  Int stride = 1;
};

using Box = std::vector<Span>;

Box wholeBox(const Shape &shape);
Shape sizesOf(const Box &box);

enum class Access : uint8_t { Read, Write };

/// Whether an access of `span` is defined on the witness, in every iteration.
bool fits(const Span &span, const Int &extent, Access access);

} // namespace mlir::kerf::generate

#endif // KERF_LIB_GENERATE_SYMBOLIC_H
