//===- History.cpp - The versions of each function in dumps ---------------===//
//
// A dump of one function is compared with its last version, both beside the
// latest versions of their callees. Those get verdicts of their own.
//
//===----------------------------------------------------------------------===//

#include "History.h"

#include "Interpreter/Excerpt.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::tv;
using namespace mlir::kerf::validate;
using interpreter::Excerpt;

namespace {
class History {
public:
  History(JobList &list, Replay &replay, StringRef path)
      : list(list), replay(replay), path(path) {}

  void run(ArrayRef<Dump> dumps);

private:
  /// What is known of a function in the module.
  struct Track {
    size_t job;
    /// Its own dumps since the last one of a module.
    unsigned numDumps = 0;
    /// The pass that its last dump was before, if it was before one.
    StringRef runningPass = {};
  };

  void begin(Operation *function, bool isMade);
  void follow(Operation *before, Operation *after);
  void follow(const Replay::Change &change);
  void noteConstants(Job &job, Operation *function);
  void stop(const Track &track, const Twine &reason);
  void addVersion(const Track &track, Operation *before, Operation *after);
  void finish();
  std::string getPass(const Track &track) const;
  DumpPlace getPlace(const Track &track) const;
  Source getSource() const;

  JobList &list;
  Replay &replay;
  StringRef path;
  /// Null until the first is read.
  const Dump *dump = nullptr;
  /// Whether it is of anything but one function.
  bool isOfModule = false;
  unsigned numDumps = 0, numModuleDumps = 0;
  DenseMap<Operation *, Track> tracks;
  /// The jobs whose function has been seen on both sides of a pass.
  DenseSet<size_t> compared;
  /// Those whose function a pass has made, which its callers are judged with.
  DenseSet<size_t> made;
};
} // namespace

/// What has changed the function since its last dump.
std::string History::getPass(const Track &track) const {
  if (dump->moment != Dump::Moment::Before)
    return dump->pass;
  return track.runningPass.empty() ? "<not dumped, before " + dump->pass + ">"
                                   : track.runningPass.str();
}

DumpPlace History::getPlace(const Track &track) const {
  return {dump->getPlace(),
          {numModuleDumps, isOfModule ? 0 : track.numDumps + 1}};
}

Source History::getSource() const {
  Source source;
  source.path = path.str();
  source.numDumps = numDumps;
  return source;
}

static Operation *getTable(Operation *op) {
  return op->getParentWithTrait<OpTrait::SymbolTable>();
}

/// As `findFunctions` names it.
static std::string getQualifiedName(Operation *function) {
  std::string name = getSignature(function) ? "" : "::<top level>";
  for (Operation *op = function; op->getParentOp(); op = op->getParentOp())
    if (StringAttr own = getSymbolName(op))
      name.insert(0, "::" + own.str());
  return name.substr(2);
}

void History::stop(const Track &track, const Twine &reason) {
  Job &job = list.jobs[track.job];
  if (!job.failure.empty())
    return;
  job.failure = reason.str();
  job.failingPass = getPass(track);
  job.failingDump = getPlace(track);
}

void History::begin(Operation *function, bool isMade) {
  std::string name = getQualifiedName(function);
  if (!list.takes(name))
    return;
  Track &track = tracks[function] = {list.jobs.size(), dump && !isOfModule};
  Job &job = list.jobs.emplace_back();
  job.name = name;
  job.versions.push_back(
      {list.keep(Excerpt(function, getTable(function))), getSource(), ""});
  if (isMade) {
    made.insert(track.job);
  } else if (dump && dump->moment == Dump::Moment::Before) {
    track.runningPass = dump->pass;
  } else if (dump) {
    job.failingPass = dump->pass;
    job.failingDump = getPlace(track);
    job.assume("pass '" + dump->pass + "' is right, whose input no dump shows");
  }
}

/// The validator says so only of a function that changed in some other way.
void History::noteConstants(Job &job, Operation *function) {
  forEachResource(function, [&](DenseResourceElementsAttr constant) {
    if (isElided(constant))
      job.assume("all elided constants of one type are equal");
    else if (!StringRef(dump->text).contains("dialect_resources"))
      job.assume("resources without data are equal if their names are");
  });
}

void History::addVersion(const Track &track, Operation *before,
                         Operation *after) {
  Operation *table = getTable(after), *stale = nullptr;
  Excerpt original(before, isOfModule ? getTable(before) : table,
                   [&](Operation *symbol, Operation *) {
                     if (symbol != before && !replay.isCurrent(symbol, table))
                       stale = symbol;
                   });
  if (stale && isOfModule)
    return stop(track, "no dump shows @" + getSymbolName(stale).getValue() +
                           " as it was before the pass");
  Excerpt rewritten(after, table);
  if (!differ(original.getFunction(), rewritten.getFunction()))
    return;
  std::string problem;
  ScopedDiagnosticHandler capture(
      after->getContext(), [&](Diagnostic &report) { problem = report.str(); });
  if (failed(verify(original.getRoot())) || failed(verify(rewritten.getRoot())))
    return stop(track, "a dump is invalid IR, or needs the input file for its "
                       "symbols: " +
                           problem);

  Version version{list.keep(std::move(rewritten)), getSource(), getPass(track)};
  version.original = list.keep(std::move(original));
  version.dump = getPlace(track);
  list.jobs[track.job].versions.push_back(std::move(version));
}

/// `after` is null if the function is gone.
void History::follow(Operation *before, Operation *after) {
  auto known = tracks.find(before);
  if (known == tracks.end())
    return;
  Track track = known->second;
  tracks.erase(known);
  Job &job = list.jobs[track.job];
  if (!after) {
    job.wasDiscarded = list.mayDiscard(before);
    if (!job.wasDiscarded)
      stop(track, "the pass removes the function");
    return;
  }
  bool isBefore = dump->moment == Dump::Moment::Before;
  tracks[after] = {track.job, getPlace(track).turn.second,
                   isBefore ? StringRef(dump->pass) : ""};
  if (!isBefore || !track.runningPass.empty())
    compared.insert(track.job);
  noteConstants(job, after);
  if (!haveFittingSignatures(before, after))
    stop(track, "the pass changes the signature");
  if (job.failure.empty() && (!isOfModule || differ(before, after)))
    addVersion(track, before, after);
}

void History::follow(const Replay::Change &change) {
  Functions originals, rewrites = findFunctions(change.after);
  if (change.before)
    originals = findFunctions(change.before);

  DenseSet<Operation *> followed;
  for (const auto &[name, original] : originals) {
    // Dumps of single functions do not say in which module those are.
    SmallVector<Operation *, 1> matches;
    if (Operation *same = rewrites.lookup(name))
      matches.push_back(same);
    if (change.wasPartial && dump->folders.empty())
      for (const auto &[longer, function] : rewrites)
        if (StringRef(longer).ends_with("::" + name))
          matches.push_back(function);
    if (auto track = tracks.find(original);
        matches.size() > 1 && track != tracks.end()) {
      list.jobs[track->second.job].versions.resize(1);
      stop(track->second, "several functions have this name, which "
                          "--mlir-print-ir-tree-dir would tell apart");
    }
    follow(original, matches.empty() ? nullptr : matches[0]);
    if (!matches.empty())
      followed.insert(matches[0]);
  }
  bool wasKnown = change.before && !change.wasPartial && isOfModule;
  for (const auto &entry : rewrites)
    if (!followed.contains(entry.second))
      begin(entry.second, /*isMade=*/wasKnown);
}

void History::finish() {
  for (const auto &[function, track] : tracks)
    if (!track.runningPass.empty())
      list.jobs[track.job].assume("pass '" + track.runningPass +
                                  "' is right, whose output no dump shows");
  for (auto [number, job] : llvm::enumerate(list.jobs)) {
    if (job.versions.size() > 1 || !job.failure.empty() || job.wasDiscarded)
      continue;
    if (compared.contains(number))
      job.versions.push_back(Version(job.versions.front()));
    else if (made.contains(number))
      job.wasDiscarded = true;
    else if (job.failingPass.empty())
      job.failure = "no dump shows it after a pass";
    else
      job.failure = "no dump shows it before the pass; give the input file too";
  }
  list.dropDiscarded();
}

void History::run(ArrayRef<Dump> dumps) {
  for (const auto &entry : findFunctions(replay.getModule()))
    begin(entry.second, /*isMade=*/false);
  for (const Dump &next : dumps) {
    dump = &next;
    ++numDumps;
    Replay::Change change = replay.apply(next);
    isOfModule =
        !getSignature(change.after ? change.after : change.suspects[0]);
    numModuleDumps += isOfModule;
    if (change.after)
      follow(change);
    for (Operation *suspect : change.suspects)
      for (const auto &entry : findFunctions(suspect))
        if (auto track = tracks.find(entry.second); track != tracks.end())
          stop(track->second, change.obstacle);
  }
  list.hadError |= replay.hadError;
  finish();
}

void tv::addDumpJobs(JobList &list, Replay &replay, ArrayRef<Dump> dumps,
                     StringRef path) {
  History(list, replay, path).run(dumps);
}
