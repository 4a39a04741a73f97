//===- Cost.cpp - What bufferization allocates and copies -----------------===//

#include "kerf/Cost/Cost.h"

#include "../Analysis/Cycles.h"
#include "../Analysis/HostModels.h"
#include "Bufferized.h"
#include "Peak.h"
#include "Reasons.h"
#include "Sizes.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <map>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::cost;

namespace {
struct Sums {
  Amount &operator[](Measure measure) { return bytes[size_t(measure)]; }
  void write(CostTotals &totals, CostFootprint &footprint) const {
    const auto &[allocated, copied, filled, transposed, broadcast, traffic] =
        bytes;
    totals = {allocated.toBytes(), copied.toBytes(),
              (allocated + copied).toBytes()};
    footprint = {filled.toBytes(), transposed.toBytes(), broadcast.toBytes(),
                 traffic.toBytes(), peak.toBytes()};
  }

  std::array<Amount, size_t(Measure::Traffic) + 1> bytes;
  Amount peak;
};

/// Counts the bytes of a module on buffers.
class Reporter {
public:
  Reporter(Bufferized &bufferized, const CostOptions &options)
      : bufferized(bufferized), options(options),
        callees(bufferized.getModule()) {}

  void run(CostReport &report);

private:
  std::vector<CostItem> listItems(const Tally &tally, Sums &sums);
  FunctionCost measure(StringRef name, Region &body);

  Bufferized &bufferized;
  const CostOptions &options;
  Callees callees;
  Unknowns unknowns;
  Sums moduleSums;
};
} // namespace

std::vector<CostItem> Reporter::listItems(const Tally &tally, Sums &sums) {
  // Largest first, and otherwise in the order that they run.
  std::multimap<std::pair<bool, double>, const Tally::value_type *,
                std::greater<>>
      ranked;
  for (const auto &entry : tally) {
    const auto &[key, traffic] = entry;
    sums[key.second] += traffic.bytes;
    moduleSums[key.second] += traffic.bytes;
    if (traffic.executions != 0 && key.second != Measure::Traffic)
      ranked.emplace(
          std::pair(!traffic.bytes.getNumber(), traffic.bytes.getWeight()),
          &entry);
  }
  std::vector<CostItem> items;
  for (const auto *entry : llvm::make_second_range(ranked)) {
    auto [op, measure] = entry->first;
    CostItem item{CostItem::Kind(measure),
                  bufferized.getOrigin(op->getLoc()).source,
                  entry->second.bytes.toBytes(),
                  entry->second.executions.toQuantity(),
                  "",
                  std::nullopt};
    explainItem(op, bufferized, item);
    if (measure == Measure::Copy) {
      item.from = findBox(op->getOperand(0));
      item.to = findBox(op->getNumResults() ? op->getResult(0)
                                            : op->getOperands().back());
    }
    items.push_back(std::move(item));
  }
  return items;
}

static bool hasTensors(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>) ||
         llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
}

/// Whether `op` works on tensors, and does not just pass them in or out.
static bool isUnmeasured(Operation *op) {
  return hasTensors(op) && !op->hasTrait<OpTrait::IsTerminator>() &&
         !isa<bufferization::ToTensorOp, bufferization::ToBufferOp,
              CallOpInterface>(op);
}

FunctionCost Reporter::measure(StringRef name, Region &body) {
  Count main = countTraffic(body, findAllocationsAndCopies, options, unknowns);
  Count other = countTraffic(body, findOtherWork, options, unknowns);
  FunctionCost function;
  Sums sums;
  function.name = name;
  function.items = listItems(main.tally, sums);
  function.moves = listItems(other.tally, sums);
  function.estimated = main.estimated || other.estimated;
  if (!main.tally.empty())
    sums.peak = findBuffers(body, main.tally, bufferized, callees, function);
  if (sums.peak.guess() > moduleSums.peak.guess())
    moduleSums.peak = sums.peak;
  sums.write(function.totals, function.footprint);
  body.walk<WalkOrder::PreOrder>([&](Operation *op) {
    function.numUnmeasured += isUnmeasured(op);
    return isa<FunctionOpInterface>(op) ? WalkResult::skip()
                                        : WalkResult::advance();
  });
  return function;
}

void Reporter::run(CostReport &report) {
  ModuleOp module = bufferized.getModule();
  FunctionCost outside = measure("", module.getBodyRegion());
  if (!outside.items.empty() || !outside.moves.empty() || outside.numUnmeasured)
    report.functions.push_back(std::move(outside));
  Amount globals;
  module.walk([&](Operation *op) {
    if (auto function = dyn_cast<FunctionOpInterface>(op);
        function && !function.isExternal())
      report.functions.push_back(
          measure(function.getName(), function.getFunctionBody()));
    if (auto global = dyn_cast<memref::GlobalOp>(op);
        global && !global.getConstant())
      globals += Sizes::getStaticBytes(global.getType());
  });
  moduleSums.peak += globals;
  moduleSums.write(report.totals, report.footprint);
}

static std::optional<CostFailure> checkChains(ModuleOp module,
                                              const CostOptions &options) {
  auto describe = [](Chain chain) {
    return std::to_string(chain.length) +
           " writes, up to this one, may share one buffer";
  };
  Chain chain = findLongestChain(module, /*joinsAtStart=*/false);
  if (chain.last && chain.length > options.maxChain)
    return CostFailure{CostFailure::Kind::ChainTooLong,
                       {chain.last->getName(), chain.last->getLoc()},
                       describe(chain) + ", and max-chain is " +
                           std::to_string(options.maxChain)};
  chain = findLongestChain(module, /*joinsAtStart=*/true);
  if (chain.last && chain.length >= options.warnChain)
    emitWarning(chain.last->getLoc())
        << describe(chain) << "; bufferization may take minutes";
  return std::nullopt;
}

static std::optional<CostFailure>
findObstacle(ModuleOp module, const CostOptions &options,
             const bufferization::OneShotBufferizationOptions &host) {
  auto converts = [&](Operation *op) { return host.isOpAllowed(op); };
  if (std::optional<std::string> missing =
          findMissingModels(module, {converts}))
    return CostFailure{CostFailure::Kind::NotBufferizable,
                       {module->getName(), module.getLoc()},
                       *missing};
  return options.usesKerfBufferizer ? std::nullopt
                                    : checkChains(module, options);
}

CostReport kerf::computeCost(ModuleOp module, const CostOptions &options) {
  CostReport report;
  if (Operation *op = findCycle(module)) {
    report.failure =
        CostFailure{CostFailure::Kind::NotBufferizable,
                    {op->getName(), op->getLoc()},
                    "it depends on a use-def cycle, on which MLIR crashes"};
    return report;
  }
  bufferization::OneShotBufferizationOptions host;
  host.bufferizeFunctionBoundaries = true;
  host.setFunctionBoundaryTypeConversion(
      bufferization::LayoutMapOption::IdentityLayoutMap);
  if (options.bufferizationOptions)
    host = *options.bufferizationOptions;

  Bufferized bufferized(module);
  auto findTensors = [](Operation *op) {
    return hasTensors(op) ? WalkResult::interrupt() : WalkResult::advance();
  };
  if (module.walk(findTensors).wasInterrupted()) {
    report.failure = findObstacle(module, options, host);
    if (!report.failure)
      bufferized.run(host, options.usesKerfBufferizer, report);
  }
  if (!report.failure)
    Reporter(bufferized, options).run(report);
  return report;
}
