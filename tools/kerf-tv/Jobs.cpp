//===- Jobs.cpp - The versions of each function to compare ----------------===//

#include "Jobs.h"

#include "Tool/Tool.h"
#include "mlir/IR/Verifier.h"

#include <chrono>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::tv;
using namespace mlir::kerf::validate;

void Job::giveUp(size_t version, StringRef reason) {
  result.verdict = Verdict::Unknown;
  result.changed = true;
  result.reason = reason.str();
  culprit = version;
}

static void addAssumption(Validation &result, std::string assumption) {
  if (!llvm::is_contained(result.assumptions, assumption))
    result.assumptions.push_back(std::move(assumption));
}

void Job::assume(const Twine &assumption) {
  addAssumption(result, assumption.str());
}

size_t Job::getVersionOf(size_t check) const {
  size_t number = 0;
  for (size_t done = 0; done < check && number + 1 < versions.size();)
    done += versions[++number].steps.size() + 1;
  return number;
}

/// Adds what `part` has found to `whole`, but for its verdict.
static void addFindings(Validation &whole, const Validation &part) {
  whole.changed |= part.changed;
  for (const std::string &assumption : part.assumptions)
    addAssumption(whole, assumption);
  llvm::append_range(whole.warnings, part.warnings);
}

/// If all steps of a script are proved, so is the pass. Otherwise it is checked
/// as a whole, since a later step may undo a fault.
static Validation check(Operation *before, Version &version,
                        Validator &validator, const ValidationOptions &options,
                        function_ref<void()> beginCheck) {
  Validation whole;
  bool isProved = !version.steps.empty();
  Operation *last = before;
  for (Step &step : version.steps) {
    beginCheck();
    step.result = validator.validate(std::exchange(last, step.function),
                                     step.function, options);
    addFindings(whole, step.result);
    isProved &= step.result.verdict == Verdict::Proved;
  }
  beginCheck();
  whole.verdict = Verdict::Proved;
  return isProved ? whole
                  : validator.validate(before, version.function, options);
}

void Job::run(Validator &validator, const ValidationOptions &options,
              function_ref<void()> beginCheck) {
  auto start = std::chrono::steady_clock::now();
  result.verdict = Verdict::Proved;
  for (size_t number = 1; number < versions.size(); ++number) {
    Version &version = versions[number];
    Validation step = check(version.original ? version.original
                                             : versions[number - 1].function,
                            version, validator, options, beginCheck);
    addFindings(result, step);
    if (step.verdict <= result.verdict)
      continue;
    result.verdict = step.verdict;
    result.reason = step.reason;
    result.counterexample = std::move(step.counterexample);
    culprit = number;
    if (result.verdict == Verdict::Refuted)
      break;
  }
  // Most logs end in code that cannot be compared, which must not hide where
  // the trouble began.
  Verdict kept = failingDump.text.empty() ? Verdict::Refuted : Verdict::Unknown;
  if (!failure.empty() && result.verdict < kept)
    giveUp(versions.size(), failure);
  seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
          .count();
}

Functions JobList::findFunctions(ModuleOp module) const {
  Functions functions;
  for (const auto &entry : validate::findFunctions(module))
    if (takes(entry.first))
      functions.insert(entry);
  return functions;
}

bool JobList::takes(StringRef name) const {
  // Primes tell functions of one name apart.
  auto fits = [&](StringRef own) {
    return own == only || own.ends_with("::" + only);
  };
  return only.empty() || fits(name) || fits(name.rtrim('\''));
}

Operation *JobList::keep(interpreter::Excerpt excerpt) {
  return excerpts.emplace_back(std::move(excerpt)).getFunction();
}

void JobList::dropDiscarded() {
  llvm::erase_if(jobs, [](const Job &job) {
    return job.wasDiscarded && job.versions.size() == 1 && job.failure.empty();
  });
}

/// A private function is judged through its callers, unless it was asked for.
bool JobList::mayDiscard(Operation *function) const {
  return only.empty() && isPrivateFunction(function);
}

void JobList::addPair(OwningOpRef<ModuleOp> before, const Source &beforeSource,
                      OwningOpRef<ModuleOp> after, const Source &afterSource) {
  Functions originals = findFunctions(*before),
            rewrites = findFunctions(*after);
  auto reportMissing = [&](const Functions &from, const Functions &in,
                           const Source &source) {
    for (const auto &[name, function] : from) {
      if (in.contains(name) || mayDiscard(function))
        continue;
      emitError(function->getLoc())
          << "function @" << name << " is not defined in " << source.path;
      hadError = true;
    }
  };
  reportMissing(originals, rewrites, afterSource);
  reportMissing(rewrites, originals, beforeSource);

  for (const auto &[name, original] : originals) {
    Operation *rewritten = rewrites.lookup(name);
    if (!rewritten)
      continue;
    if (!haveFittingSignatures(original, rewritten)) {
      emitError(rewritten->getLoc())
          << "function @" << name << " has signature "
          << getSignature(rewritten) << ", but " << getSignature(original)
          << " in " << beforeSource.path;
      hadError = true;
      continue;
    }
    Job &job = jobs.emplace_back();
    job.name = name;
    job.versions = {{original, beforeSource, ""}, {rewritten, afterSource, ""}};
  }
  modules.push_back(std::move(before));
  modules.push_back(std::move(after));
}

/// Why `function` cannot be the next version of `job`, if it cannot.
static std::string checkVersion(const Job &job, Operation *function,
                                bool isModuleValid) {
  if (!function)
    return "the pass removes the function";
  // The error has been printed for the module.
  ScopedDiagnosticHandler silence(function->getContext(), [](Diagnostic &) {});
  if (!isModuleValid && failed(verify(function)))
    return "the pass gives invalid IR";
  return haveFittingSignatures(job.versions.back().function, function)
             ? ""
             : "the pass changes the signature";
}

void JobList::addSteps(std::vector<ScriptStep> steps, ArrayRef<Job *> changed) {
  for (ScriptStep &step : steps) {
    Functions functions =
        step.output ? findFunctions(*step.output) : Functions();
    for (Job *job : changed) {
      Version &version = job->versions.back();
      if (Operation *function =
              step.output ? functions.lookup(job->name) : version.function)
        version.steps.push_back({function, step.name});
    }
    if (step.output)
      modules.push_back(std::move(step.output));
  }
}

void JobList::addPipeline(OwningOpRef<ModuleOp> input, Source source,
                          ArrayRef<PipelineStep> steps) {
  size_t firstJob = jobs.size();
  for (const auto &[name, function] : findFunctions(*input)) {
    Job &job = jobs.emplace_back();
    job.name = name;
    job.versions = {{function, source, ""}};
  }
  ModuleOp output = *modules.emplace_back(std::move(input));

  for (const PipelineStep &step : steps) {
    ModuleOp last = output;
    output = *modules.emplace_back(last.clone());
    SmallVector<Job *> changed;
    bool ran = succeeded(step.manager->run(output));
    bool isValid = ran && succeeded(verify(output));
    Functions functions = ran ? findFunctions(output) : Functions();
    source.passes.push_back(step.text);
    for (Job &job : MutableArrayRef(jobs).drop_front(firstJob)) {
      if (!job.failure.empty() || job.wasDiscarded)
        continue;
      Operation *function = functions.lookup(job.name);
      job.wasDiscarded =
          isValid && !function && mayDiscard(job.versions.back().function);
      if (job.wasDiscarded)
        continue;
      job.failure =
          ran ? checkVersion(job, function, isValid) : "the pass fails";
      if (job.failure.empty()) {
        job.versions.push_back({function, source, step.name});
        changed.push_back(&job);
      }
      if (job.failure.empty() && !isValid && &step != &steps.back())
        job.failure =
            "the pass gives invalid IR elsewhere, so the rest cannot run";
      if (!job.failure.empty())
        job.failingPass = step.name;
    }
    if (!isValid) {
      (void)reportToolError("pass '" + step.name +
                            (ran ? "' gives invalid IR for " : "' fails on ") +
                            source.path);
      hadError = true;
      break;
    }
    if (splitsScripts)
      addSteps(runScriptInSteps(last, step), changed);
  }
  dropDiscarded();
}
