//===- Symbolic.h - Integers and boxes with known values --------*- C++ -*-===//

#ifndef KERF_LIB_GENERATE_SYMBOLIC_H
#define KERF_LIB_GENERATE_SYMBOLIC_H

#include "mlir/IR/Value.h"

#include <array>
#include <bitset>
#include <vector>

namespace mlir::kerf::generate {

inline constexpr int kMaxTrips = 4;
inline constexpr int kMaxLoopDepth = 2;

/// A program is valid on this many inputs. The first is the witness, and the
/// others differ from it in what guards test.
inline constexpr size_t kNumInputs = 4;
inline constexpr size_t kSamplesPerInput = size_t{kMaxTrips} * kMaxTrips;

using InputSet = std::bitset<kNumInputs>;

/// What an integer is on each input, for each pair of iterations of the loops
/// around it.
using Samples = std::array<int32_t, kNumInputs * kSamplesPerInput>;

/// A linear form over SSA values, the atoms. The form says which integers are
/// equal on every input, and the samples say what is in bounds on some.
class Int {
public:
  struct Term {
    Value atom;
    int64_t coefficient;
    bool operator==(const Term &other) const {
      return atom == other.atom && coefficient == other.coefficient;
    }
  };

  Int(int64_t constant = 0);
  Int(Value atom, const Samples &samples);

  Int operator+(const Int &other) const;
  Int operator-(const Int &other) const { return *this + other * -1; }
  Int operator*(int64_t factor) const;
  bool operator==(const Int &other) const;
  bool operator!=(const Int &other) const { return !(*this == other); }

  bool isConstant() const { return terms.empty(); }
  /// Whether it is the same in every sample.
  bool isSteady() const { return least() == most(); }
  int64_t least() const;
  int64_t most() const;
  /// Its value in the first iteration.
  int64_t on(size_t input) const { return samples[input * kSamplesPerInput]; }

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

/// Whether an access of `span` is defined in every sample.
bool fits(const Span &span, const Int &extent, Access access);

} // namespace mlir::kerf::generate

#endif // KERF_LIB_GENERATE_SYMBOLIC_H
