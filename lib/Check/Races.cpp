//===- Races.cpp - Races on the shared outputs of scf.forall --------------===//

#include "Checker.h"
#include "Reads.h"
#include "kerf/Geometry/BoxIndex.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::check;

/// How many pairs of accesses to one output are compared in each way.
static constexpr unsigned kMaxPairs = 4096;

namespace {
/// A read or a write of a shared output.
struct Party : Read {
  bool isWrite;
};

/// Two iterations that differ in one variable, and maybe in others.
struct Separation {
  unsigned variable;
  /// Whether the writer's trip of that variable is the later one.
  bool isWriterLater;
};

class RaceFinder {
public:
  RaceFinder(Checker &checker, scf::ForallOp forall)
      : checker(checker), indices(checker.indices), forall(forall),
        body(checker.scopes.getEntry(forall.getBody())) {}

  void check(BlockArgument output);

private:
  void checkWithinIteration(ArrayRef<Party> writes);
  void checkAcrossIterations(const Party &party, ArrayRef<Party> writes);
  Verdict judgeOverlap(const Party &earlier, const Party &later);
  Verdict judgeRace(const Party &party, const Party &write, Visit &outer,
                    Separation separation);
  std::string showIteration(Witness &witness, Visit &visit);
  void dependOnOuterValues(Witness &witness, BoxRef box);

  Checker &checker;
  IndexAnalysis &indices;
  scf::ForallOp forall;
  const Scope &body;
  unsigned pairsLeft = 0;
};
} // namespace

std::string RaceFinder::showIteration(Witness &witness, Visit &visit) {
  auto values = llvm::map_to_vector(forall.getInductionVars(), [&](Value each) {
    return visit(indices.getValue(each));
  });
  return "(" + witness.showTranslated(values) + ")";
}

void RaceFinder::dependOnOuterValues(Witness &witness, BoxRef box) {
  for (Span span : box)
    for (SymInt form : {span.offset, span.size, span.stride})
      witness.dependOn(form, forall);
}

Verdict RaceFinder::judgeOverlap(const Party &earlier, const Party &later) {
  const Scope &scope = checker.scopes.get(later.op);
  Condition given = scope.getReach();
  return searchVisits(scope, indices, [&](Visit &visit) {
    Meeting meeting =
        getMeeting(visit(earlier.box), visit(later.box), indices.getContext());
    Condition goal = meeting.condition & visit.getReach();
    if (solve(goal, given) == Truth::No)
      return Verdict::Safe;
    auto choices = llvm::to_vector(visit.getChoices());
    llvm::append_range(choices, meeting.indices);
    return checker.judgeVisit(visit, given, choices, goal, [&](Witness &shown) {
      dependOnOuterValues(shown, earlier.box);
      dependOnOuterValues(shown, later.box);
      checker.emitError(shown, later.op, "overlaps another insert",
                        llvm::formatv("iteration {0} writes element [{1}] "
                                      "twice",
                                      showIteration(shown, visit),
                                      shown.showTranslated(meeting.position)))
              .attachNote(earlier.op->getLoc())
          << "the other write is here";
    });
  });
}

void RaceFinder::checkWithinIteration(ArrayRef<Party> writes) {
  constexpr StringLiteral doubt = "it may overlap another insert";
  BoxIndex index(writes.front().box.size());
  for (const Party &write : writes) {
    Verdict verdict = Verdict::Safe;
    unsigned numUnseen = index.visitOverlapping(
        write.box, index.size(), body.facts, [&](unsigned other) {
          if (pairsLeft == 0)
            return false;
          --pairsLeft;
          verdict = judgeOverlap(writes[other], write);
          checker.record(write.op, verdict, doubt);
          checker.record(writes[other].op, verdict, doubt);
          return verdict != Verdict::Wrong;
        });
    if (checker.options.strict && numUnseen > 0) {
      checker.record(write.op, Verdict::Unproved, doubt);
      for (const Party &unseen : writes.take_front(numUnseen))
        checker.record(unseen.op, Verdict::Unproved, doubt);
    }
    index.append(write.box);
  }
}

Verdict RaceFinder::judgeRace(const Party &party, const Party &write,
                              Visit &outer, Separation separation) {
  Visit mine(indices, &outer), theirs(indices, &outer);
  Visit &earlier = separation.isWriterLater ? mine : theirs;
  Visit &later = separation.isWriterLater ? theirs : mine;
  earlier.enter(&body);
  later.enterAfter(body, earlier, separation.variable);
  const Scope &scope = checker.scopes.get(party.user);
  SmallVector<const Scope *, 8> inner = scope.getPath(&body);
  mine.enter(inner);

  Box myBox = mine(party.box), theirBox = theirs(write.box);
  Meeting meeting = getMeeting(myBox, theirBox, indices.getContext());
  Condition reach =
      outer.getReach() & mine.getReach() & theirs.getReach() & mine(party.when);
  Condition goal = meeting.condition & reach, given = scope.getReach();
  if (solve(goal, given) == Truth::No)
    return Verdict::Safe;
  if (!meeting.indices.empty()) {
    // Residues may separate spans whose stride is symbolic.
    Facts facts = body.facts;
    reach.addTo(facts);
    if (isDisjoint(myBox, theirBox, facts) == Truth::Yes)
      return Verdict::Safe;
  }
  if (!party.isCertain || !mine.isExact() ||
      (!inner.empty() && inner.front()->parent != &body))
    return Verdict::Unproved;

  SmallVector<const Atom *> choices;
  for (Visit *visit : {&outer, &mine, &theirs})
    llvm::append_range(choices, visit->getChoices());
  llvm::append_range(choices, meeting.indices);
  return checker.judgeVisit(outer, given, choices, goal, [&](Witness &shown) {
    dependOnOuterValues(shown, party.box);
    dependOnOuterValues(shown, write.box);
    const char *format = party.isWrite
                             ? "iterations {0} and {1} both write element [{2}]"
                             : "iteration {0} reads element [{2}], which "
                               "iteration {1} writes";
    Diagnostic &error = checker.emitError(
        shown, party.op, "is in a race",
        llvm::formatv(format, showIteration(shown, mine),
                      showIteration(shown, theirs),
                      shown.showTranslated(meeting.position)));
    if (write.op != party.op)
      error.attachNote(write.op->getLoc())
          << "iteration " << showIteration(shown, theirs) << " writes it here";
    error.attachNote(forall.getLoc()) << "the iterations are of this loop";
  });
}

void RaceFinder::checkAcrossIterations(const Party &party,
                                       ArrayRef<Party> writes) {
  constexpr StringLiteral doubt = "it may race with another iteration";
  auto record = [&](const Party &write, Verdict verdict) {
    checker.record(party.op, verdict, doubt);
    checker.record(write.op, verdict, doubt);
  };
  bool isRead = body.variables.size() == size_t(forall.getRank());
  for (const Party &write : writes) {
    if (pairsLeft == 0 || !isRead) {
      if (!checker.options.strict)
        return;
      record(write, Verdict::Unproved);
      continue;
    }
    --pairsLeft;
    for (unsigned variable : llvm::reverse(llvm::seq(body.variables.size())))
      for (bool isWriterLater : {true, false}) {
        if (!body.variables[variable].symbol ||
            (!isWriterLater && &party == &write))
          continue;
        Verdict verdict = searchVisits(*body.parent, indices, [&](Visit &at) {
          return judgeRace(party, write, at, {variable, isWriterLater});
        });
        record(write, verdict);
        if (verdict == Verdict::Wrong)
          return;
      }
  }
}

void RaceFinder::check(BlockArgument output) {
  SmallVector<Party, 0> writes;
  for (Operation &op : forall.getTerminator().getYieldingOps())
    if (SliceOp insert = SliceOp::get(&op);
        insert && insert.getWhole() == output)
      writes.push_back({{&op, &op, indices.getBox(insert), true, Condition()},
                        /*isWrite=*/true});
  if (writes.empty())
    return;
  pairsLeft = kMaxPairs;
  checkWithinIteration(writes);
  if (body.variables.size() == size_t(forall.getRank()) &&
      llvm::none_of(body.variables,
                    [](const LoopVariable &each) { return each.symbol; }))
    return;

  pairsLeft = kMaxPairs;
  for (auto [i, write] : llvm::enumerate(writes))
    checkAcrossIterations(write, ArrayRef(writes).drop_front(i));
  pairsLeft = kMaxPairs;
  DenseSet<Operation *> reported;
  for (Read &read : collectReads(output, indices)) {
    // Where a tile is written back, a race on its read is one of its write.
    auto isWrittenBack = [&](const Party &write) {
      return write.box == read.box;
    };
    if (reported.contains(read.op) ||
        (!checker.options.strict && llvm::any_of(writes, isWrittenBack)))
      continue;
    read.isCertain &= llvm::none_of(writes, isWrittenBack);
    unsigned numErrors = checker.summary.numErrors;
    checkAcrossIterations({read, /*isWrite=*/false}, writes);
    if (checker.summary.numErrors > numErrors)
      reported.insert(read.op);
  }
}

void check::checkRaces(Checker &checker, scf::ForallOp forall) {
  for (BlockArgument output : forall.getRegionOutArgs())
    RaceFinder(checker, forall).check(output);
}
