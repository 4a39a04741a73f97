//===- Symbolic.cpp - Integers and boxes with known values ----------------===//

#include "Symbolic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::generate;

Int::Int(int64_t constant) : constant(constant) {
  samples.fill(static_cast<int32_t>(constant));
}

Int::Int(Value atom, const Samples &samples)
    : terms{{atom, 1}}, samples(samples) {}

Int Int::operator+(const Int &other) const {
  Int sum = *this;
  sum.constant += other.constant;
  for (const Term &term : other.terms) {
    auto *same = llvm::find_if(
        sum.terms, [&](const Term &own) { return own.atom == term.atom; });
    if (same == sum.terms.end())
      sum.terms.push_back(term);
    else if (same->coefficient == -term.coefficient)
      sum.terms.erase(same);
    else
      same->coefficient += term.coefficient;
  }
  for (size_t i = 0; i < samples.size(); ++i)
    sum.samples[i] += other.samples[i];
  return sum;
}

Int Int::operator*(int64_t factor) const {
  if (factor == 0)
    return 0;
  Int product = *this;
  product.constant *= factor;
  for (Term &term : product.terms)
    term.coefficient *= factor;
  for (int32_t &sample : product.samples)
    sample *= static_cast<int32_t>(factor);
  return product;
}

bool Int::operator==(const Int &other) const {
  return constant == other.constant &&
         std::is_permutation(terms.begin(), terms.end(), other.terms.begin(),
                             other.terms.end());
}

int64_t Int::least() const { return *llvm::min_element(samples); }
int64_t Int::most() const { return *llvm::max_element(samples); }

Box generate::wholeBox(const Shape &shape) {
  Box box;
  for (const Int &size : shape)
    box.push_back({0, size});
  return box;
}

Shape generate::sizesOf(const Box &box) {
  Shape shape;
  for (const Span &span : box)
    shape.push_back(span.size);
  return shape;
}

bool generate::fits(const Span &span, const Int &extent, Access access) {
  for (size_t i = 0; i < extent.samples.size(); ++i) {
    int32_t first = span.offset.samples[i], size = span.size.samples[i];
    int32_t stride = span.stride.samples[i], end = extent.samples[i];
    if (size < 0 || first < 0 || first > end)
      return false;
    int32_t last = first + (size - 1) * stride;
    if (size > 0 && (first == end || last < 0 || last >= end))
      return false;
    if (access == Access::Write && size > 1 && stride == 0)
      return false;
  }
  return true;
}
