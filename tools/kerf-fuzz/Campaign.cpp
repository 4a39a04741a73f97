//===- Campaign.cpp - Check a range of cases, and report the faults -------===//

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
  Campaign(const Programs &programs, Checker &checker,
           const CampaignOptions &options)
      : programs(programs), checker(checker), options(options) {}

  FailureOr<Counts> run();

private:
  /// What children hand back.
  struct Shared {
    Counts counts;
    Finding finding;
    /// For the current case.
    Workaround workaround = Workaround::None;
    FixedText<1 << 16> output;
  };

  uint64_t getNumber() const { return options.first + counts.programs; }
  Case getCase() const;
  bool findWorkaround();
  bool needsReport() const;
  void tally();
  void checkBatch();
  void isolate(function_ref<void()> work, bool silent);
  void checkAlone(const Case &subject, size_t pipeline);
  Case reduceFault();
  void print(const Case &subject, raw_ostream &os);
  LogicalResult report();

  const Programs &programs;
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

Case Campaign::getCase() const {
  Case made = programs.get(getNumber());
  made.workaround = shared.workaround;
  if (!options.marksReadOnly || made.numValid == 0)
    return made;
  // The low bits of the number give none, all, and each mix in between.
  for (BlockArgument argument : made.getFunction().getArguments())
    if (isa<TensorType>(argument.getType()) &&
        (getNumber() >> argument.getArgNumber() % 3 & 1) != 0)
      markReadOnly(made.getFunction(), argument.getArgNumber());
  return made;
}

bool Campaign::needsReport() const {
  return finding.fault != Fault::None &&
         counts.count(finding.fault) < options.maxReports;
}

static void countName(NamedCounts &counts, StringRef name) {
  for (NamedCount &count : counts)
    if (count.name.get() == name || count.programs == 0) {
      count.name.set(name);
      ++count.programs;
      return;
    }
}

void Campaign::tally() {
  ++counts.programs;
  counts.tallies += finding.tallies;
  ++counts.faults[static_cast<size_t>(finding.fault)];
  for (StringRef name : getFiredRules(finding))
    countName(counts.rules, name);
  if (!finding.compileError.get().empty())
    countName(counts.compileErrors, finding.compileError.get());
  finding = {};
  shared.workaround = Workaround::None;
}

/// Stops at a program that needs a report, and leaves it uncounted.
void Campaign::checkBatch() {
  for (uint64_t i = 0; i < kBatchSize && counts.programs < options.count; ++i) {
    limitTime(options.timeout);
    checker.check(getCase(), finding);
    if (needsReport())
      return;
    tally();
  }
}

void Campaign::isolate(function_ref<void()> work, bool silent) {
  Ending ending = runIsolated(work, silent);
  if (ending == Ending::Returned)
    return;
  switch (finding.stage) {
  case Stage::Excused:
  case Stage::CompilingOriginal:
    break;
  case Stage::BufferizingOutput:
    blame(finding, Fault::Unbufferizable, "bufferization crashes or hangs");
    break;
  case Stage::CompilingOutput:
    blame(finding, Fault::Uncompilable, "upstream crashes or hangs");
    break;
  case Stage::Deallocating:
    blame(finding, Fault::Deallocation, "upstream crashes or hangs");
    break;
  case Stage::Checking:
    blame(finding, ending == Ending::Crashed ? Fault::Crash : Fault::Timeout,
          "in the pipeline, or in checking its output");
  }
}

/// Whether upstream has crashed on the current case, and there is another way
/// to try it.
bool Campaign::findWorkaround() {
  bool onOriginal = finding.stage == Stage::CompilingOriginal;
  if (shared.workaround == Workaround::None &&
      (onOriginal || finding.stage == Stage::CompilingOutput))
    shared.workaround = Workaround::ExplicitRanks;
  else if (onOriginal)
    shared.workaround = Workaround::SkipOriginal;
  else
    return false;
  return true;
}

void Campaign::checkAlone(const Case &subject, size_t pipeline) {
  isolate(
      [&] {
        limitTime(options.timeout);
        checker.check(subject, finding, pipeline);
      },
      /*silent=*/true);
}

/// Leaves the finding on the reduced program.
Case Campaign::reduceFault() {
  Case subject = getCase();
  subject.inputs = {subject.inputs[finding.input]};
  subject.numValid = finding.input < subject.numValid;
  Fault fault = finding.fault;
  size_t pipeline = finding.pipeline;
  // An invalid program cannot be run to see whether it may shrink.
  if (fault == Fault::Generator && failed(verify(*subject.module)))
    return subject;
  if (!subject.getFunction().getBody().hasOneBlock())
    return subject;
  subject = shrink(std::move(subject), [&](const Case &candidate) {
    checkAlone(candidate, pipeline);
    return finding.fault == fault;
  });
  checkAlone(subject, pipeline);
  return subject;
}

static void printFunction(ModuleOp module, raw_ostream &os) {
  for (Operation &op : *module.getBody()) {
    op.print(os, OpPrintingFlags().useLocalScope());
    os << "\n";
  }
}

static void printComment(const Twine &text, raw_ostream &os) {
  std::string lines = text.str();
  llvm::replace(lines, '\r', '\n');
  for (StringRef line : llvm::split(lines, '\n'))
    os << "// " << line << "\n";
}

void Campaign::print(const Case &subject, raw_ostream &os) {
  printComment(getName(finding.fault) + ": " + finding.message.get(), os);
  printComment("passes: " + options.pipelines[finding.pipeline], os);
  printComment("input: " + formatInputSketch(subject.inputs.front()), os);
  if (llvm::is_contained({Fault::Wrong, Fault::FalseProof, Fault::Differs,
                          Fault::Stray, Fault::Trap, Fault::Miscompiled,
                          Fault::Interpreter},
                         finding.fault)) {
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
        printFunction(*checker.transform(*subject.module, finding.pipeline),
                      stream);
        shared.output.set(text);
      },
      /*silent=*/true);
  if (!shared.output.get().empty())
    printComment("becomes:\n" + shared.output.get().rtrim(), os);
}

LogicalResult Campaign::report() {
  Finding original = finding;
  Case subject = reduceFault();
  // It may take several inputs or pipelines to show the fault.
  if (finding.fault != original.fault)
    finding = original;
  llvm::outs() << programs.getName(getNumber()) << ": "
               << getName(original.fault) << ": " << finding.message.get();
  if (!finding.rules.get().empty())
    llvm::outs() << " [" << llvm::join(getFiredRules(finding), ", ") << "]";
  llvm::outs() << "\n";
  llvm::outs().flush();

  std::string path = "-";
  if (!options.folder.empty())
    path = llvm::formatv("{0}/{1}-{2}.mlir", options.folder,
                         getName(original.fault), getNumber());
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
  checker.warmUp();
  while (counts.programs < options.count) {
    isolate([&] { checkBatch(); }, /*silent=*/false);
    if (findWorkaround())
      continue;
    if (needsReport() && failed(report()))
      return failure();
    if (finding.fault != Fault::None || finding.stage == Stage::Excused)
      tally();
  }
  return Counts(counts);
}

FailureOr<Counts> fuzz::runCampaign(const Programs &programs, Checker &checker,
                                    const CampaignOptions &options) {
  return Campaign(programs, checker, options).run();
}
