//===- ExactSum.h - Sums that no order can change ---------------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_OPS_EXACTSUM_H
#define KERF_LIB_INTERPRETER_OPS_EXACTSUM_H

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/bit.h"

#include <cmath>
#include <limits>

namespace mlir::kerf::interpreter {

/// Finds out whether a sum of floats is exact in every order. It is if all
/// terms are multiples of some power of two, and the sum of their magnitudes is
/// a multiple that the format can hold.
class ExactSum {
public:
  /// Adds the product of two numbers.
  void add(double left, double right = 1) {
    double term = left * right;
    isExact &= std::isfinite(term) && std::fma(left, right, -term) == 0 &&
               (std::isnormal(term) || left == 0 || right == 0);
    if (!isExact || term == 0)
      return;
    magnitude += std::abs(term);
    constexpr int digits = std::numeric_limits<double>::digits;
    int exponent = 0;
    auto significand = static_cast<uint64_t>(
        std::ldexp(std::frexp(std::abs(term), &exponent), digits));
    grain = std::min(grain, exponent - digits + llvm::countr_zero(significand));
  }

  bool fits(const llvm::fltSemantics &format) const {
    auto precision =
        static_cast<int>(llvm::APFloat::semanticsPrecision(format));
    return isExact &&
           (magnitude == 0 ||
            (grain > llvm::APFloat::semanticsMinExponent(format) - precision &&
             std::ilogb(magnitude) < grain + precision &&
             std::ilogb(magnitude) <
                 llvm::APFloat::semanticsMaxExponent(format)));
  }

private:
  double magnitude = 0;
  /// The exponent of that power of two.
  int grain = std::numeric_limits<int>::max();
  bool isExact = true;
};

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_OPS_EXACTSUM_H
