//===- Campaign.cpp - Check a range of seeds, and report the faults -------===//

#include "Campaign.h"
#include "Isolate.h"
#include "Reduce.h"
#include "Tool/Output.h"
#include "kerf/Interpreter/Literal.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::fuzz;

/// A context never frees a type, so each child checks only this many programs.
static constexpr uint64_t kBatchSize = 2000;

namespace {
class Campaign {
public:
  Campaign(MLIRContext &context, Checker &checker,
           const CampaignOptions &options)
      : context(context), checker(checker), options(options) {}

  FailureOr<Counts> run();

private:
  /// What children hand back.
  struct Shared {
    Counts counts;
    Finding finding;
    FixedText<1 << 16> output;
  };

  uint64_t getSeed() const { return options.firstSeed + counts.programs; }
  Case generate() {
    return Case::generate(context, getSeed(), options.generator);
  }
  bool needsReport() const;
  void tally();
  void checkBatch();
  void isolate(function_ref<void()> work, bool silent);
  void checkAlone(const Case &subject);
  Case reduceFault();
  void print(const Case &subject, raw_ostream &os);
  LogicalResult report();

  MLIRContext &context;
  Checker &checker;
  const CampaignOptions &options;
  Shared &shared = makeShared<Shared>();
  Counts &counts = shared.counts;
  Finding &finding = shared.finding;
};
} // namespace

static SetVector<StringRef> getFiredRules(const Finding &finding) {
  SmallVector<StringRef> names;
  finding.rules.get().split(names, ' ');
  // The last is empty, or was cut short.
  return {names.begin(), names.end() - 1};
}

bool Campaign::needsReport() const {
  return finding.fault != Fault::None &&
         counts.faults[static_cast<size_t>(finding.fault)] < options.maxReports;
}

void Campaign::tally() {
  ++counts.programs;
  counts.defined += finding.defined;
  counts.changed += finding.changed;
  counts.proved += finding.proof == Proof::Proved;
  counts.leftOpen += finding.proof == Proof::Open;
  counts.comparedBytes += finding.comparedBytes;
  counts.savedBytes += finding.savedBytes;
  ++counts.faults[static_cast<size_t>(finding.fault)];
  for (StringRef name : getFiredRules(finding))
    for (RuleCount &rule : counts.rules)
      if (rule.name.get() == name || rule.programs == 0) {
        rule.name.set(name);
        ++rule.programs;
        break;
      }
  finding = {};
}

/// Stops at a program that needs a report, and leaves it uncounted.
void Campaign::checkBatch() {
  for (uint64_t i = 0; i < kBatchSize && counts.programs < options.count; ++i) {
    limitTime(options.timeout);
    checker.check(generate(), finding);
    if (needsReport())
      return;
    tally();
  }
}

void Campaign::isolate(function_ref<void()> work, bool silent) {
  Ending ending = runIsolated(work, silent);
  if (ending == Ending::Returned || finding.bufferizingInput)
    return;
  finding.fault = ending == Ending::Crashed ? Fault::Crash : Fault::Timeout;
  finding.message.set("in the pipeline, or in checking its output");
  if (finding.comparedBytes) {
    finding.fault = Fault::Unbufferizable;
    finding.message.set("bufferization crashes or hangs");
  }
}

void Campaign::checkAlone(const Case &subject) {
  isolate(
      [&] {
        limitTime(options.timeout);
        checker.check(subject, finding);
      },
      /*silent=*/true);
}

/// Leaves the finding on the reduced program.
Case Campaign::reduceFault() {
  Case subject = generate();
  subject.inputs = {subject.inputs[finding.input]};
  Fault fault = finding.fault;
  // An invalid program cannot be run to see whether it may shrink.
  if (fault == Fault::Generator && failed(verify(*subject.module)))
    return subject;
  subject = reduce(std::move(subject), [&](const Case &candidate) {
    checkAlone(candidate);
    return finding.fault == fault;
  });
  checkAlone(subject);
  return subject;
}

static void printFunction(ModuleOp module, raw_ostream &os) {
  for (Operation &op : *module.getBody()) {
    op.print(os, OpPrintingFlags().useLocalScope());
    os << "\n";
  }
}

void Campaign::print(const Case &subject, raw_ostream &os) {
  os << "// " << getName(finding.fault) << ": " << finding.message.get() << "\n"
     << "// passes: " << options.pipeline << "\n"
     << "// input: " << formatInputSketch(subject.inputs.front()) << "\n";
  if (finding.fault == Fault::Wrong || finding.fault == Fault::FalseProof) {
    os << "// kerf-run";
    for (const RuntimeValue &argument :
         makeArguments(subject.getFunction(), subject.inputs.front()))
      os << " --arg='" << toLiteral(argument) << "'";
    os << "\n";
  }
  printFunction(*subject.module, os);

  shared.output.set("");
  runIsolated(
      [&] {
        limitTime(options.timeout);
        std::string text;
        llvm::raw_string_ostream stream(text);
        printFunction(*checker.transform(*subject.module), stream);
        shared.output.set(text);
      },
      /*silent=*/true);
  if (shared.output.get().empty())
    return;
  os << "// becomes:\n";
  for (StringRef line : llvm::split(shared.output.get().rtrim(), '\n'))
    os << "// " << line << "\n";
}

LogicalResult Campaign::report() {
  Finding original = finding;
  Case subject = reduceFault();
  llvm::outs() << "seed " << getSeed() << ": " << getName(original.fault)
               << ": " << finding.message.get();
  if (!finding.rules.get().empty())
    llvm::outs() << " [" << llvm::join(getFiredRules(finding), ", ") << "]";
  llvm::outs() << "\n";
  llvm::outs().flush();

  std::string path = "-";
  if (!options.folder.empty())
    path = llvm::formatv("{0}/{1}-{2}.mlir", options.folder,
                         getName(original.fault), getSeed());
  std::string text;
  llvm::raw_string_ostream stream(text);
  print(subject, stream);
  finding = original;
  return writeOutput(path, [&](raw_ostream &os) {
    os << text;
    return success();
  });
}

FailureOr<Counts> Campaign::run() {
  // Children inherit what this loads, which makes reducing much faster.
  (void)generateProgram(context, 0);
  while (counts.programs < options.count) {
    isolate([&] { checkBatch(); }, /*silent=*/false);
    if (needsReport() && failed(report()))
      return failure();
    if (finding.fault != Fault::None || finding.bufferizingInput)
      tally();
  }
  return Counts(counts);
}

FailureOr<Counts> fuzz::runCampaign(MLIRContext &context, Checker &checker,
                                    const CampaignOptions &options) {
  return Campaign(context, checker, options).run();
}
