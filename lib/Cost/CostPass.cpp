//===- CostPass.cpp - The kerf-cost pass ----------------------------------===//

#include "kerf/Cost/Passes.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CrashRecoveryContext.h"

namespace mlir::kerf {
#define GEN_PASS_DEF_KERFCOSTPASS
#include "kerf/Cost/Passes.h.inc"
} // namespace mlir::kerf

using namespace mlir;
using namespace mlir::kerf;

namespace {
class CostPass : public kerf::impl::KerfCostPassBase<CostPass> {
public:
  using KerfCostPassBase::KerfCostPassBase;

  void runOnOperation() override {
    markAllAnalysesPreserved();
    if (failed(report()))
      signalPassFailure();
  }

private:
  LogicalResult readOptions(CostOptions &options);
  LogicalResult write(StringRef text);
  LogicalResult report();

  InFlightDiagnostic emitOptionError() {
    return emitError(UnknownLoc::get(&getContext())) << "kerf-cost: ";
  }
};
} // namespace

static std::optional<int64_t> getIfGiven(Pass::Option<int64_t> &option) {
  return option == kCostUnknown ? std::nullopt : std::optional<int64_t>(option);
}

LogicalResult CostPass::readOptions(CostOptions &options) {
  options.index = getIfGiven(index);
  options.dynamicSize = getIfGiven(dynamicSize);
  options.tripCount = getIfGiven(tripCount);
  if (options.dynamicSize.value_or(0) < 0 || options.tripCount.value_or(0) < 0)
    return emitOptionError()
           << "dynamic-size and trip-count cannot be negative";
  options.maxSteps = maxSteps;
  options.warnChain = warnChain;
  options.maxChain = maxChain;
  for (StringRef argument : arguments) {
    auto &numbers = options.arguments.emplace_back();
    if (argument == "_")
      continue;
    for (StringRef number : llvm::split(argument, 'x'))
      if (number.getAsInteger(10, numbers.emplace_back()))
        return emitOptionError()
               << "expected an argument such as 4x8, 3 or _, not '" << argument
               << "'";
  }
  return success();
}

LogicalResult CostPass::write(StringRef text) {
  if (output.empty()) {
    llvm::errs() << text;
    return success();
  }
  std::error_code error;
  llvm::raw_fd_ostream file(output, error);
  if (!error) {
    file << text;
    file.flush();
    error = file.error();
    file.clear_error();
  }
  if (error)
    return emitOptionError()
           << "cannot write '" << output << "': " << error.message();
  return success();
}

LogicalResult CostPass::report() {
  CostOptions options;
  if (failed(readOptions(options)))
    return failure();
  // Crashes anywhere else still end the process as they did.
  llvm::CrashRecoveryContext::Enable();
  CostReport report = computeCost(getOperation(), options);

  std::string text;
  llvm::raw_string_ostream os(text);
  if (json)
    report.printJson(os);
  else if (!report.failure)
    report.printText(os);
  if (failed(write(text)))
    return failure();
  if (!report.failure)
    return success();

  const auto &[kind, source, message] = *report.failure;
  if (kind == CostFailure::Kind::ChainTooLong)
    return emitError(source.location) << message;
  return emitError(source.location)
         << "'" << source.name << "' does not bufferize: " << message;
}
