//===- Behavior.cpp - Compare two compiled runs ---------------------------===//

#include "Execute.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::execute;

uint64_t execute::unifyNaNs(uint64_t bits, Type type) {
  auto real = dyn_cast<FloatType>(type);
  if (!real)
    return bits;
  const llvm::fltSemantics &semantics = real.getFloatSemantics();
  if (!APFloat(semantics, APInt(real.getWidth(), bits)).isNaN())
    return bits;
  return APFloat::getNaN(semantics).bitcastToAPInt().getZExtValue();
}

static std::string format(Bits bits) {
  return bits ? "0x" + llvm::utohexstr(*bits) : "unwritten";
}

static std::optional<std::string> compare(const Datum &expected,
                                          const Datum &actual) {
  if (expected.shape != actual.shape)
    return llvm::formatv("has shape [{0}], but had [{1}]",
                         llvm::iterator_range(actual.shape),
                         llvm::iterator_range(expected.shape));
  for (auto [number, was, now] :
       llvm::enumerate(expected.elements, actual.elements))
    if (was && was != now)
      return llvm::formatv("at element {0} is {1}, but was {2}", number,
                           format(now), format(was));
  return std::nullopt;
}

std::optional<std::string> execute::findDifference(const Behavior &expected,
                                                   const Behavior &actual) {
  if (expected.ending != actual.ending)
    return actual.reason + " in place of " + expected.reason;
  if (expected.events.size() != actual.events.size())
    return llvm::formatv("{0} events in place of {1}", actual.events.size(),
                         expected.events.size());
  for (auto [number, was, now] :
       llvm::enumerate(expected.events, actual.events)) {
    if (was.callee != now.callee)
      return llvm::formatv("event {0} calls {1} in place of {2}", number,
                           now.callee, was.callee);
    if (auto difference = compare(was.operands, now.operands))
      return llvm::formatv("event {0} {1}", number, *difference);
  }
  for (auto [number, was, now] :
       llvm::enumerate(expected.results, actual.results))
    if (auto difference = compare(was, now))
      return llvm::formatv("result {0} {1}", number, *difference);
  return std::nullopt;
}
