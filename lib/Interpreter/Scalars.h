//===- Scalars.h - Ops on one element at a time -----------------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_SCALARS_H
#define KERF_LIB_INTERPRETER_SCALARS_H

#include "kerf/Interpreter/RuntimeValue.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/bit.h"

#include <array>
#include <optional>

namespace mlir::kerf::interpreter {

/// What a kernel needs to know of a scalar type.
struct Format {
  /// For the scalars of `type`.
  static Format get(Type type);

  /// The value of a float, rounded if it is wider than a double.
  double toDouble(const APInt &bits) const {
    if (isSingle)
      return llvm::bit_cast<float>(static_cast<uint32_t>(bits.getZExtValue()));
    if (isDouble)
      return llvm::bit_cast<double>(bits.getZExtValue());
    return convertToDouble(bits);
  }

  APFloat toFloat(const APInt &bits) const { return {*semantics, bits}; }

  /// Rounds `value`. Fails if the format lacks its sign, or lacks NaN and
  /// `value` is not finite.
  std::optional<APInt>
  round(APFloat value,
        llvm::RoundingMode mode = APFloat::rmNearestTiesToEven) const;

  /// Null unless the type is a float.
  const llvm::fltSemantics *semantics = nullptr;
  unsigned width = 0;
  bool isIndex = false;
  bool isSingle = false;
  bool isDouble = false;

private:
  double convertToDouble(const APInt &bits) const;
};

/// Why a kernel has no result.
struct Fault {
  enum class Kind { None, Poison, Undefined, IndexOverflow, Unsupported };

  explicit operator bool() const { return kind != Kind::None; }

  Kind kind = Kind::None;
  const char *reason = nullptr;
};

struct ScalarCall;

/// Computes one result of an op from specified operands.
using Kernel = APInt (*)(ScalarCall &);

/// How the lowering of an op divides, and so where it may trap.
enum class Division {
  None,
  Unsigned,
  Signed,
  /// By the first operand, if the second is negative.
  Power,
};

/// What the `fastmath` flags of an op rule out and leave open.
struct FastMath {
  static FastMath get(Operation *op);

  /// Floats come first among the operands.
  unsigned numFloatOperands = 0;
  /// Whether any of the flags below is set.
  bool matters = false;
  bool noNaNs = false;
  bool noInfinities = false;
  bool noSignedZeros = false;
  bool maySkipRounding = false;
  bool mayApproximate = false;
};

/// An op on scalars, with all that its kernel needs read from the IR once.
struct ScalarOp {
  Kernel kernel = nullptr;
  Division division = Division::None;
  Operation *op = nullptr;
  /// Of the first operand and of the first result.
  Format in, out;
  bool noSignedWrap = false;
  bool noUnsignedWrap = false;
  bool exact = false;
  FastMath fastMath = {};
};

inline constexpr size_t maxScalarOperands = 3;

/// The operands of a kernel, and its ways to fail.
struct ScalarCall {
  explicit ScalarCall(const ScalarOp &scalar) : scalar(scalar) {}

  const APInt &operator[](size_t number) const { return *operands[number]; }
  double getDouble(size_t number) const {
    return scalar.in.toDouble(*operands[number]);
  }
  APFloat getFloat(size_t number) const {
    return scalar.in.toFloat(*operands[number]);
  }

  /// Rounds a float result to its type.
  APInt round(double value) {
    if (scalar.out.isSingle)
      return APInt::floatToBits(static_cast<float>(value));
    if (scalar.out.isDouble)
      return APInt::doubleToBits(value);
    return round(APFloat(value));
  }
  APInt round(const APFloat &value,
              llvm::RoundingMode mode = APFloat::rmNearestTiesToEven);

  APInt fail(Fault::Kind kind, const char *reason) {
    fault = {kind, reason};
    return APInt::getZero(scalar.out.width);
  }
  APInt poison(const char *reason) { return fail(Fault::Kind::Poison, reason); }

  const ScalarOp &scalar;
  std::array<const APInt *, maxScalarOperands> operands = {};
  unsigned resultNumber = 0;
  Fault fault;
  /// Set by a kernel that has several right results.
  Leeway leeway = Leeway::None;
};

/// Applies an op to elements of any kind. The result means nothing if
/// `call.fault` is set, and has no writer unless it is an operand's poison.
Element evaluate(ScalarCall &call, ArrayRef<const Element *> operands);

/// Why the lowering of a division may trap on these operands; null if it won't.
const char *findTrap(Division division, const Element &first,
                     const Element &second);

/// Sets `call.fault` if an operand or `result` is what the flags rule out.
void checkFastMath(ScalarCall &call, const APInt &result);

/// The leeway of `result`, which `call` gave for `operands`.
Leeway findLeeway(const ScalarCall &call, ArrayRef<const Element *> operands,
                  const APInt &result);

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_SCALARS_H
