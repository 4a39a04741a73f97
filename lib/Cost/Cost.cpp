//===- Cost.cpp - What bufferization allocates and copies -----------------===//

#include "kerf/Cost/Cost.h"

#include "../Analysis/Cycles.h"
#include "Bufferized.h"
#include "Conflicts.h"
#include "Counter.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::cost;

namespace {
struct Sums {
  CostTotals toTotals() const {
    return {allocated.toQuantity(), copied.toQuantity(),
            (allocated + copied).toQuantity()};
  }

  Amount allocated, copied;
};
} // namespace

static StringRef getReason(const Origin &origin, CostItem::Kind kind) {
  if (origin.conflict)
    return "a write in place would destroy a value that is still read";
  if (origin.outOfPlace)
    return "a write would go to a buffer that is not writable";
  auto isOneOf = [&](std::initializer_list<StringRef> names) {
    return llvm::is_contained(names, origin.source.name.getStringRef());
  };
  if (isOneOf({"tensor.extract_slice", "tensor.expand_shape", "tensor.cast",
               "arith.select", "scf.if", "scf.for", "scf.forall", "func.call",
               "func.return"}))
    return "a view needs the identity layout to be returned or passed on";
  if (isOneOf({"tensor.collapse_shape", "tensor.reshape"}))
    return "the source or the result needs a contiguous layout";
  if (isOneOf({"memref.alloc", "memref.alloca", "memref.copy", "linalg.copy",
               "linalg.generic", "bufferization.alloc_tensor"}))
    return "the op asks for it";
  if (kind == CostItem::Kind::Allocation)
    return "the result needs a buffer of its own";
  return "the source was not computed in its place";
}

static FunctionCost describe(StringRef name, Count count,
                             const Bufferized &bufferized, Sums &moduleSums) {
  // Largest first, and otherwise in the order that they run.
  std::multimap<std::pair<bool, double>, Operation *, std::greater<>> ranked;
  for (const auto &[op, traffic] : count.tally)
    if (traffic.executions.getNumber() != 0)
      ranked.emplace(
          std::pair(!traffic.bytes.getNumber(), traffic.bytes.getWeight()), op);

  FunctionCost function;
  Sums sums;
  for (Operation *op : llvm::make_second_range(ranked)) {
    const Traffic &traffic = count.tally[op];
    const Origin &origin = bufferized.getOrigin(op->getLoc());
    function.items.push_back(
        {traffic.kind, origin.source, traffic.bytes.toQuantity(),
         traffic.executions.toQuantity(), getReason(origin, traffic.kind).str(),
         origin.conflict});
    bool isCopy = traffic.kind == CostItem::Kind::Copy;
    (isCopy ? sums.copied : sums.allocated) += traffic.bytes;
  }
  moduleSums.allocated += sums.allocated;
  moduleSums.copied += sums.copied;
  function.name = name;
  function.totals = sums.toTotals();
  function.estimated = count.estimated;
  return function;
}

static std::optional<CostFailure> checkChains(ModuleOp module,
                                              const CostOptions &options) {
  if (Operation *op = findCycle(module))
    return CostFailure{CostFailure::Kind::NotBufferizable,
                       {op->getName(), op->getLoc()},
                       "it depends on a use-def cycle, on which MLIR crashes"};
  Chain chain = findLongestChain(module);
  if (!chain.last)
    return std::nullopt;
  std::string message = llvm::formatv(
      "{0} writes, up to this one, may share one buffer", chain.length);
  if (chain.length > options.maxChain)
    return CostFailure{
        CostFailure::Kind::ChainTooLong,
        {chain.last->getName(), chain.last->getLoc()},
        llvm::formatv("{0}, and max-chain is {1}", message, options.maxChain)};
  if (chain.length >= options.warnChain)
    emitWarning(chain.last->getLoc())
        << message << "; bufferization may take minutes";
  return std::nullopt;
}

CostReport kerf::computeCost(ModuleOp module, const CostOptions &options) {
  CostReport report;
  report.failure = checkChains(module, options);
  if (report.failure)
    return report;
  Bufferized bufferized(module);
  report.failure = bufferized.run();
  if (report.failure)
    return report;

  Unknowns unknowns;
  Sums sums;
  auto add = [&](StringRef name, Region &body) {
    Count count = countTraffic(body, options, unknowns);
    if (!name.empty() || !count.tally.empty())
      report.functions.push_back(
          describe(name, std::move(count), bufferized, sums));
  };
  add("", bufferized.getModule().getBodyRegion());
  bufferized.getModule().walk([&](FunctionOpInterface function) {
    if (!function.isExternal())
      add(function.getName(), function.getFunctionBody());
  });
  report.totals = sums.toTotals();
  return report;
}
