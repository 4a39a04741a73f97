//===- Attempt.cpp - Try one strategy on a pair of functions --------------===//

#include "Validate/Prove/Attempt.h"

#include "Validate/Encode/Lanes.h"
#include "Validate/Loops/Loops.h"
#include "Validate/Prove/Regions.h"
#include "Validate/Prove/TypeLoss.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf::validate;

Attempt::Attempt(Solver &solver, Strategy strategy, const ProofOptions &options,
                 Operation *beforeFunction, Operation *afterFunction)
    : proof(solver, strategy, options), before(beforeFunction->getRegion(0)),
      after(afterFunction->getRegion(0)), original(proof, Side::Before),
      rewritten(proof, Side::After),
      firstWorld(proof.terms.fresh("world", Sort::Token)) {
  proof.keepsLeeway = after
                          .walk([](Operation *op) {
                            return hasLeeway(op) || isa<CallOpInterface>(op)
                                       ? WalkResult::interrupt()
                                       : WalkResult::advance();
                          })
                          .wasInterrupted();
  for (BlockArgument argument : before.getArguments())
    arguments.push_back(proof.values.getFresh(
        "arg" + std::to_string(argument.getArgNumber()), argument.getType()));
  for (auto [encoder, body] :
       {std::pair(&original, &before), std::pair(&rewritten, &after)}) {
    encoder->set(body->getArguments(), arguments);
    encoder->world = firstWorld;
    encoder->callStack.push_back(body->getParentOp());
  }
}

bool Attempt::prove() {
  return proveRegion(original, before, rewritten, after) &&
         !proof.terms.hasGivenUp();
}

void Attempt::encodeOriginal() {
  LoopScope loops;
  llvm::SaveAndRestore scope(original.loops, &loops);
  original.encodeBlock(before.front());
}

Answer Attempt::findBehavior() {
  Operation *end = findTerminator(before.front());
  if (end && !end->hasTrait<OpTrait::ReturnLike>())
    return proof.check(proof.facts);
  Values &values = proof.values;
  SymbolicValues results =
      end ? original.get(end->getOperands()) : SymbolicValues();
  Answer answer = proof.check(proof.facts & !equal(original.world, firstWorld));
  for (const SymbolicValue &result : results) {
    if (answer == Answer::Satisfiable)
      break;
    Term specified = values.isNotEmpty(result.shape);
    if (!result.isDense()) {
      TermList point = values.getPoint(result.shape);
      specified =
          values.isInside(point, result.shape) & result.at(point).specified;
    }
    Answer own = proof.check(proof.facts & (!result.poison) & specified);
    if (own != Answer::Unsatisfiable)
      answer = own;
  }
  return answer;
}

/// That no size and no `index` argument is further than `bound` from 0.
Term Attempt::isSmall(int64_t bound) {
  Term limit = proof.terms.number(bound), small = proof.terms.boolean(true);
  for (auto [argument, type] :
       llvm::zip(arguments, before.getArgumentTypes())) {
    for (Term size : argument.shape)
      if (!size.isConstant())
        small &= size <= limit;
    if (type.isIndex())
      small &=
          (argument.getScalar() <= limit) & (-limit <= argument.getScalar());
  }
  return small;
}

Suspicion Attempt::readInput(const Model &model) {
  DenseMap<const Symbol *, SmallVector<const Assignment *, 1>> assignments;
  for (const Assignment &assignment : model)
    assignments[assignment.symbol].push_back(&assignment);
  InputSketch input;
  for (const SymbolicValue &argument : arguments) {
    ArgumentSketch &sketch = input.emplace_back();
    for (Term size : argument.shape) {
      auto found = assignments.lookup(size->symbol);
      sketch.shape.push_back(size.isConstant() ? int64_t(size->constant)
                             : found.empty()   ? 1
                                               : found[0]->value);
    }
    const Symbol *elements = argument.at(argument.shape).value->symbol;
    for (const Assignment *assignment : assignments.lookup(elements))
      sketch.elements[assignment->arguments] = assignment->value;
  }
  Suspicion suspicion{std::move(input), {}};
  Operation *end =
      before.hasOneBlock() ? findTerminator(before.front()) : nullptr;
  for (Value result : end ? ValueRange(end->getOperands()) : ValueRange()) {
    SmallVector<int64_t> &position = suspicion.positions.emplace_back();
    for (Term index : proof.values.getPoint(original.get(result).shape)) {
      auto found = assignments.lookup(index->symbol);
      position.push_back(found.empty() ? 0 : found[0]->value);
    }
  }
  return suspicion;
}

std::optional<Suspicion> Attempt::findInput() {
  if (proof.counterexamples.isNull())
    return std::nullopt;
  for (int64_t bound :
       {1, 2, 3, 4, 6, 8, 16, 64, 512, 4096, 1 << 20, 1 << 30}) {
    Model model;
    Answer answer = proof.check(proof.counterexamples & isSmall(bound), &model);
    if (answer == Answer::Satisfiable)
      return readInput(model);
    if (answer == Answer::Unknown)
      break;
  }
  return std::nullopt;
}

std::string Attempt::explain() const {
  if (proof.terms.hasGivenUp())
    return proof.terms.getFailure().str();
  if (proof.solverGaveUp)
    return "the solver reached its limit";
  if (!proof.obstacle.empty())
    return proof.obstacle;
  return "the results or effects differ when floats and unknown ops are "
         "uninterpreted";
}

std::vector<std::string> Attempt::getAssumptions() const {
  std::vector<std::string> all = {"index arithmetic does not overflow"};
  if (!arguments.empty())
    all.emplace_back("arguments are specified and not poison");
  if (proof.options.invalidAccess == InvalidAccess::Poison)
    all.emplace_back("an invalid access only gives poison");
  if (proof.signatures.hasElided)
    all.emplace_back("all elided constants of one type are equal");
  if (proof.signatures.hasResourceWithoutData)
    all.emplace_back("resources without data are equal if their names are");
  if (proof.options.reassociatesFloats && proof.strategy == Strategy::Summaries)
    all.emplace_back("floats may be reassociated");
  if (proof.assumesEnd)
    all.emplace_back("each scf.while of the original ends");
  if (std::vector<std::string> names = proof.matcher.getOpNames();
      !names.empty())
    all.push_back("equal operands give equal, specified results in " +
                  llvm::join(names, ", "));
  return all;
}

std::vector<std::string> Attempt::findTypeLosses() {
  return kerf::validate::findTypeLosses(original, before, rewritten, after);
}
