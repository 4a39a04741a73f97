//===- CostPass.cpp - The kerf-cost pass ----------------------------------===//

#include "../Bufferize/Flags.h"
#include "Page.h"
#include "Print.h"
#include "kerf/Cost/Passes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CrashRecoveryContext.h"

namespace mlir::kerf {
#define GEN_PASS_DEF_KERFCOSTPASS
#include "kerf/Cost/Passes.h.inc"
} // namespace mlir::kerf

using namespace mlir;
using namespace mlir::kerf;
using cost::NamedReport;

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
  template <typename Flags>
  friend FailureOr<bufferization::OneShotBufferizationOptions>
  kerf::readBufferizationFlags(Flags &, Location);

  LogicalResult readOptions(CostOptions &options);
  SmallVector<NamedReport, 2> computeReports(ModuleOp module,
                                             CostOptions options);
  LogicalResult write(StringRef path, StringRef text);
  LogicalResult print(ArrayRef<NamedReport> reports);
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

LogicalResult CostPass::write(StringRef path, StringRef text) {
  if (path.empty()) {
    llvm::errs() << text;
    return success();
  }
  std::error_code error;
  llvm::raw_fd_ostream file(path, error);
  if (!error) {
    file << text;
    file.flush();
    error = file.error();
    file.clear_error();
  }
  if (error)
    return emitOptionError()
           << "cannot write '" << path << "': " << error.message();
  return success();
}

SmallVector<NamedReport, 2> CostPass::computeReports(ModuleOp module,
                                                     CostOptions options) {
  SmallVector<NamedReport, 2> reports;
  if (bufferizer != CostBufferizer::Kerf)
    reports.emplace_back("one-shot", computeCost(module, options));
  options.usesKerfBufferizer = true;
  if (bufferizer != CostBufferizer::OneShot)
    reports.emplace_back("kerf", computeCost(module, options));
  return reports;
}

LogicalResult CostPass::print(ArrayRef<NamedReport> reports) {
  std::string text;
  llvm::raw_string_ostream os(text);
  if (json) {
    llvm::json::OStream stream(os);
    stream.object([&] {
      cost::writeReport(stream, reports.front().second, /*isForPage=*/false);
      for (const NamedReport &other : reports.drop_front())
        stream.attributeObject(other.first, [&] {
          cost::writeReport(stream, other.second, /*isForPage=*/false);
        });
    });
    os << "\n";
    return write(output, text);
  }
  for (const auto &[name, report] : reports) {
    if (reports.size() > 1)
      os << "== bufferizer=" << name << "\n";
    if (reports.size() > 1 || !report.failure)
      report.printText(os);
  }
  return write(output, text);
}

static LogicalResult emitFailure(const CostReport &report,
                                 const CostFailure &failure) {
  const auto &[kind, source, message] = failure;
  InFlightDiagnostic error = emitError(source.location);
  if (kind == CostFailure::Kind::NotBufferizable)
    error << "'" << source.name << "' does not bufferize: ";
  error << message;
  if (const std::optional<CostConflict> &conflict = report.failureConflict) {
    error.attachNote(conflict->write.location)
        << "'" << conflict->write.name << "' cannot write in place here";
    error.attachNote(conflict->read.location)
        << "since '" << conflict->read.name
        << "' still reads the old value here";
  }
  if (!report.failureRemedy.empty())
    error.attachNote() << report.failureRemedy;
  return error;
}

LogicalResult CostPass::report() {
  ModuleOp module = getOperation();
  CostOptions options;
  FailureOr<bufferization::OneShotBufferizationOptions> host =
      readBufferizationFlags(*this, module.getLoc());
  if (failed(host) || failed(readOptions(options)))
    return failure();
  options.bufferizationOptions = &*host;
  // Crashes anywhere else still end the process as they did.
  llvm::CrashRecoveryContext::Enable();
  SmallVector<NamedReport, 2> reports = computeReports(module, options);
  if (!html.empty()) {
    cost::Listing listing = cost::findListing(module);
    std::string page;
    llvm::raw_string_ostream os(page);
    options.warnChain = INT64_MAX;
    cost::printPage(os, listing,
                    listing.relocated
                        ? computeReports(*listing.relocated, options)
                        : reports);
    if (failed(write(html, page)))
      return failure();
  }
  // A page takes the place of the text, unless that is asked for too.
  if ((html.empty() || json || !output.empty()) && failed(print(reports)))
    return failure();
  // Beside a report with figures, a failure is one more finding.
  const CostReport &last = reports.back().second;
  if (!last.failure || !reports.front().second.failure)
    return success();
  return emitFailure(last, *last.failure);
}
