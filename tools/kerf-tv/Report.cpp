//===- Report.cpp - Print verdicts as text or JSON ------------------------===//

#include "Report.h"

#include "Commands.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::tv;

std::string mlir::kerf::tv::formatName(StringRef name) {
  std::string text = "@";
  for (unsigned char c : name) {
    if (c < ' ' || c == 0x7F)
      text += "\\" + llvm::utohexstr(c, /*LowerCase=*/false, /*Width=*/2);
    else
      text += c;
  }
  return text;
}

/// The pass that the verdict is about, if there is one.
static StringRef getPass(const Job &job) {
  if (job.result.verdict <= Verdict::Vacuous)
    return "";
  return job.culprit < job.versions.size() ? job.versions[job.culprit].pass
                                           : job.failingPass;
}

/// The dump of that pass, if it has one.
static DumpPlace getDump(const Job &job) {
  if (getPass(job).empty())
    return {};
  return job.culprit < job.versions.size() ? job.versions[job.culprit].dump
                                           : job.failingDump;
}

/// The steps of scripts that were checked, and changed the function.
static SmallVector<const Step *> getSteps(const Job &job) {
  SmallVector<const Step *> steps;
  for (const Version &version : job.versions)
    for (const Step &step : version.steps)
      if (step.result.changed)
        steps.push_back(&step);
  return steps;
}

void mlir::kerf::tv::printText(raw_ostream &os, const Job &job,
                               const Flags &flags) {
  const Validation &result = job.result;
  os << formatName(job.name) << ": " << toString(result.verdict);
  if (!result.changed)
    os << " (unchanged)";
  if (!getPass(job).empty())
    os << " after pass '" << getPass(job) << "'";
  if (!result.reason.empty())
    os << ": " << result.reason;
  if (result.verdict == Verdict::Proved && !result.assumptions.empty())
    os << ", assuming that " << llvm::join(result.assumptions, ", and that ");
  os << "\n";
  if (!getDump(job).text.empty())
    os << "  dump: " << getDump(job).text << "\n";
  for (const Step *step : getSteps(job)) {
    const Validation &own = step->result;
    os << "  step " << step->name << ": " << toString(own.verdict)
       << (own.reason.empty() ? "" : ": ") << own.reason << "\n";
  }
  for (const std::string &warning : result.warnings)
    os << "  warning: " << warning << "\n";
  if (!result.counterexample)
    return;
  printCounterexample(os, *result.counterexample);
  os << "  to repeat:\n";
  for (const std::string &command : getRunCommands(job, flags))
    os << "    " << command << "\n";
}

/// JSON holds only UTF-8, while a symbol or a path may hold any bytes.
static llvm::json::Value toJson(StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

static void printList(llvm::json::OStream &json, StringRef key,
                      ArrayRef<std::string> texts) {
  json.attributeArray(key, [&] {
    for (const std::string &text : texts)
      json.value(toJson(text));
  });
}

static void printSteps(llvm::json::OStream &json, const Job &job) {
  SmallVector<const Step *> steps = getSteps(job);
  if (steps.empty())
    return;
  json.attributeArray("steps", [&] {
    for (const Step *step : steps) {
      const Validation &own = step->result;
      json.object([&] {
        json.attribute("step", toJson(step->name));
        json.attribute("verdict", toString(own.verdict));
        if (!own.reason.empty())
          json.attribute("reason", toJson(own.reason));
      });
    }
  });
}

void mlir::kerf::tv::printJson(raw_ostream &os, const Job &job,
                               const Flags &flags) {
  const Validation &result = job.result;
  const Source &source = job.versions.front().source;
  llvm::json::OStream json(os);
  json.object([&] {
    json.attribute("function", toJson(job.name));
    json.attribute("verdict", toString(result.verdict));
    json.attribute("changed", result.changed);
    json.attribute("file", toJson(source.path));
    if (source.part)
      json.attribute("part", *source.part);
    if (!getPass(job).empty())
      json.attribute("pass", toJson(getPass(job)));
    if (!getDump(job).text.empty())
      json.attribute("dump", toJson(getDump(job).text));
    if (!result.reason.empty())
      json.attribute("reason", toJson(result.reason));
    if (result.verdict == Verdict::Proved)
      printList(json, "assumptions", result.assumptions);
    printList(json, "warnings", result.warnings);
    printSteps(json, job);
    if (result.counterexample) {
      printList(json, "input", getRunFlags(*result.counterexample));
      printList(json, "commands", getRunCommands(job, flags));
    }
    json.attributeBegin("seconds");
    json.rawValue(llvm::formatv("{0:f4}", job.seconds).str());
    json.attributeEnd();
  });
  os << "\n";
}

/// Dumps come function by function, so the first in the log need not be it.
static void printFirstWrongPass(raw_ostream &os, ArrayRef<Job> jobs) {
  auto getRank = [](const Job &job) {
    return std::pair(job.result.verdict != Verdict::Refuted, getDump(job).turn);
  };
  const Job *first = nullptr;
  for (const Job &job : jobs)
    if (!getDump(job).text.empty() &&
        (!first || getRank(job) < getRank(*first)))
      first = &job;
  if (first)
    os << "first "
       << (first->result.verdict == Verdict::Refuted ? "refuted" : "unproved")
       << " pass: '" << getPass(*first) << "', on " << formatName(first->name)
       << " at " << getDump(*first).text << "\n";
}

void mlir::kerf::tv::printSummary(raw_ostream &os, ArrayRef<Job> jobs) {
  printFirstWrongPass(os, jobs);
  os << jobs.size() << (jobs.size() == 1 ? " function: " : " functions: ");
  llvm::ListSeparator comma;
  for (Verdict verdict : {Verdict::Proved, Verdict::Refuted, Verdict::Bounded,
                          Verdict::Unknown, Verdict::Vacuous})
    os << comma
       << llvm::count_if(
              jobs,
              [&](const Job &job) { return job.result.verdict == verdict; })
       << " " << toString(verdict);
  os << "\n";
}
