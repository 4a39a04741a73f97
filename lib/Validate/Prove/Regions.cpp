//===- Regions.cpp - Prove that one region refines another ----------------===//

#include "Validate/Prove/Regions.h"

#include "Validate/Loops/Loops.h"
#include "Validate/Prove/Proof.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::kerf::validate {

/// What a terminator passes on, and a signature for how it does so.
static const void *readTerminator(Encoder &encoder, Block &block,
                                  SymbolicValues &passed) {
  Operation *terminator = findTerminator(block);
  if (!terminator)
    return nullptr;
  SetVector<Value> captured;
  const void *signature =
      encoder.proof.signatures.getDeep(terminator, captured);
  passed = encoder.get(terminator->getOperands());
  passed.append(encoder.get(captured.getArrayRef()));
  return signature;
}

static bool proveBlock(Encoder &original, Block &before, Encoder &rewritten,
                       Block &after) {
  Proof &proof = original.proof;
  LoopScope loops;
  llvm::SaveAndRestore originalLoops(original.loops, &loops);
  llvm::SaveAndRestore rewrittenLoops(rewritten.loops, &loops);
  original.encodeBlock(before);
  loops.factsAtEnd = proof.facts;
  proof.facts = loops.getUsableFacts();
  size_t firstObligation = proof.getNumObligations();
  rewritten.encodeBlock(after);
  if (!loops.loops.empty())
    proof.facts = loops.factsAtEnd;

  SymbolicValues expected, actual;
  if (readTerminator(original, before, expected) !=
      readTerminator(rewritten, after, actual)) {
    proof.noteObstacle(after.getParentOp(), "has other control flow");
    return false;
  }
  for (auto [a, b] : llvm::zip_equal(expected, actual))
    if (!proof.conclude(
            implies(original.isRunning(), proof.values.refines(a, b))))
      return false;
  return proof.conclude(
             implies(original.path, equal(original.world, rewritten.world))) &&
         proof.discharge(firstObligation);
}

/// Starts both encoders on a block that runs, if at all, in any state.
static bool enterBlock(Encoder &original, Block &before, Encoder &rewritten,
                       Block &after, Term path) {
  if (!llvm::equal(before.getArgumentTypes(), after.getArgumentTypes()))
    return false;
  Terms &terms = original.terms;
  Symbol &entered = terms.freshSymbol("entered", Sort::Bool);
  entered.typical = 1;
  Term world = terms.fresh("world", Sort::Token);
  for (Encoder *encoder : {&original, &rewritten}) {
    encoder->path = path & terms.apply(entered);
    encoder->alive = terms.boolean(true);
    encoder->world = world;
  }
  bool mayBePoison = !isa<affine::AffineForOp>(before.getParentOp());
  for (auto [a, b] : llvm::zip(before.getArguments(), after.getArguments())) {
    bool isAny = mayBePoison || a.getArgNumber() != 0;
    SymbolicValue argument = original.values.getFresh(
        "block", a.getType(), !isAny || !hasShape(a.getType()));
    if (isAny)
      argument.poison = terms.fresh("block.poison", Sort::Bool);
    original.set(a, argument);
    rewritten.set(b, argument);
  }
  return true;
}

bool proveRegion(Encoder &original, Region &before, Encoder &rewritten,
                 Region &after) {
  Term entryPath = original.path;
  if (before.getBlocks().size() != after.getBlocks().size()) {
    original.proof.noteObstacle(after.getParentOp(), "has other control flow");
    return false;
  }
  DenseMap<Block *, Block *> counterparts;
  for (auto [a, b] : llvm::zip(before, after))
    counterparts[&a] = &b;
  // In this order, a value is defined before it is used.
  for (Block *block : llvm::ReversePostOrderTraversal(&before.front())) {
    Block &other = *counterparts[block];
    if (!block->isEntryBlock() &&
        !enterBlock(original, *block, rewritten, other, entryPath))
      return false;
    if (!proveBlock(original, *block, rewritten, other))
      return false;
  }
  return true;
}

/// That the variable of an `affine.for` is within its bounds.
static Term getBounds(Encoder &encoder, const Application &loop) {
  Terms &terms = encoder.terms;
  Term within = terms.boolean(true), invalid = terms.boolean(false);
  auto affineFor = dyn_cast<affine::AffineForOp>(loop.op);
  if (!affineFor)
    return within;
  Term variable = encoder.get(affineFor.getInductionVar()).getScalar();
  TermList operands;
  for (const SymbolicValue &operand :
       ArrayRef(loop.operands).take_back(loop.op->getNumOperands()))
    operands.push_back(operand.getScalar());
  ArrayRef<Term> rest = operands;
  for (bool upper : {false, true}) {
    AffineMap map =
        upper ? affineFor.getUpperBoundMap() : affineFor.getLowerBoundMap();
    for (AffineExpr expr : map.getResults()) {
      Term bound = evaluate(terms, expr, rest,
                            rest.drop_front(map.getNumDims()), invalid);
      within &= upper ? variable < bound : bound <= variable;
    }
    rest = rest.drop_front(map.getNumInputs());
  }
  return within | invalid;
}

static bool proveOwnRegion(Encoder &outer, const Application &before,
                           const Application &after, unsigned number) {
  Region &first = before.op->getRegion(number);
  Region &second = after.op->getRegion(number);
  if (first.empty() || second.empty())
    return first.empty() && second.empty();
  Proof &proof = outer.proof;
  Encoder original(proof, Side::Before), rewritten(proof, Side::After);
  Symbol &index = proof.terms.freshSymbol("loop.index", Sort::Int);
  for (auto [encoder, application] :
       {std::pair(&original, &before), std::pair(&rewritten, &after)}) {
    for (const auto &[value, held] : application->captured)
      encoder->set(value, held);
    encoder->callStack = outer.callStack;
    encoder->getLoopIndex = [&](unsigned loop) {
      return proof.terms.apply(index, proof.terms.number(loop));
    };
  }
  if (!enterBlock(original, first.front(), rewritten, second.front(),
                  outer.isRunning()))
    return false;
  llvm::SaveAndRestore facts(proof.facts);
  proof.facts &= implies(original.path, getBounds(original, before));
  return proveRegion(original, first, rewritten, second);
}

bool proveRegions(Encoder &outer, const Application &before,
                  const Application &after) {
  Proof::Checkpoint checkpoint = outer.proof.getCheckpoint();
  for (unsigned number = 0; number < after.op->getNumRegions(); ++number) {
    if (!proveOwnRegion(outer, before, after, number)) {
      outer.proof.rollBack(checkpoint);
      return false;
    }
  }
  return true;
}

} // namespace mlir::kerf::validate
