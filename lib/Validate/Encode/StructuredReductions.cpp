//===- StructuredReductions.cpp - Linalg ops that are not elementwise -----===//

#include "Validate/Encode/Structured.h"

#include "Validate/Encode/Reduction.h"
#include "Validate/Prove/Proof.h"

using namespace mlir;
using namespace mlir::kerf::validate;

/// Whether each element of each result is combined on its own, and in order.
bool StructuredEncoder::isFold() const {
  ArrayRef<AffineMap> initMaps = ArrayRef(maps).drop_front(firstInit);
  if (failsOnOutputs || !llvm::all_equal(initMaps) ||
      !initMaps[0].isProjectedPermutation())
    return false;
  linalg::LinalgOp structured = op;
  for (auto [loop, kind] : llvm::enumerate(structured.getIteratorTypesArray()))
    if (kind == utils::IteratorType::parallel &&
        !initMaps[0].isFunctionOfDim(loop) && !extents[loop].is(1))
      return false;
  for (auto [number, yielded] : llvm::enumerate(probe.yielded)) {
    unsigned tied = firstInit + number;
    for (unsigned init = firstInit; init < operands.size(); ++init)
      if (init != tied && dependsOn(yielded.getParts(), init))
        return false;
    if (mentions(yielded.specified, getAny(tied).value) ||
        mentions(yielded.value, getAny(tied).specified))
      return false;
  }
  return true;
}

void StructuredEncoder::encodeFolds() {
  AffineMap initMap = maps[firstInit];
  SmallVector<std::optional<unsigned>> axes;
  TermList reduced;
  for (auto [loop, extent] : llvm::enumerate(extents)) {
    axes.push_back(
        initMap.getResultPosition(getAffineDimExpr(loop, op.getContext())));
    if (!axes.back())
      reduced.push_back(extent);
  }
  for (auto [number, yielded] : llvm::enumerate(probe.yielded)) {
    unsigned tied = firstInit + number;
    const SymbolicValue &init = operands[tied];
    Key key = getLoopKey();
    key.add(number);
    key.add(reduced);
    init.addContentsTo(key);
    Reduction reduction(terms, reduced,
                        getLaneType(op->getOperand(tied).getType()));
    Instantiation step = instantiate(yielded.getParts(), key);
    for (Instantiation::Input &input : step.inputs)
      if (input.placeholder == getAny(tied))
        input.operand = values.getUniform({}, reduction.partial);
    auto element = [axes, init, reduction, step, failure = failure,
                    &terms = terms](ArrayRef<Term> position) {
      ArrayRef<Term> indices = reduction.indices;
      TermList loops;
      for (std::optional<unsigned> axis : axes)
        loops.push_back(axis ? position[*axis] : indices.consume_front());
      if (failure)
        failure->visit(loops);
      TermList parts = step.at(terms, loops);
      return reduction.fold(init.at(position), {parts[0], parts[1]});
    };
    bool dense = init.isDense() && narrow(yielded, false).specified.isTrue();
    encoder.set(op->getResult(number),
                values.get(poison, init.shape, key, dense, element));
  }
}

/// The body is an operand here, so that two bodies match if they compute the
/// same, however they are written.
Term StructuredEncoder::findHandle(bool initsArePointwise) {
  Application application(op);
  Key key = getLoopKey();
  key.add(initsArePointwise);
  key.add(failsOnOutputs);
  // A parallel loop that does not tell the elements of an output apart races.
  for (auto [loop, kind] : llvm::enumerate(op.getIteratorTypesArray()))
    for (AffineMap map : ArrayRef(maps).drop_front(firstInit))
      key.add(kind == utils::IteratorType::parallel &&
              !llvm::is_contained(map.getResults(),
                                  getAffineDimExpr(loop, op.getContext())));
  application.signature = terms.intern(key);
  application.poison = invalid;
  for (auto [number, operand] : llvm::enumerate(operands)) {
    SymbolicValue &added = application.operands.emplace_back(operand);
    if (number >= firstInit && initsArePointwise)
      added = values.getUniform(operand.shape,
                                SymbolicElement::get(terms.number(0)));
    added.poison = terms.boolean(false);
  }
  if (failsOnOutputs)
    application.operands.push_back(
        values.getScalar(probe.failed | probe.undecided));
  for (SymbolicElement yielded : probe.yielded)
    for (Term part : yielded.getParts())
      application.operands.push_back(values.getScalar(part));
  return encoder.proof.matcher.findHandle(encoder, std::move(application));
}

/// Element p is a function of the inputs, of p, and of element p of each init
/// that the body reads. `dense` says that it is specified if they are.
SymbolicValue StructuredEncoder::getResult(Term handle, unsigned number,
                                           ArrayRef<unsigned> readInits,
                                           bool dense) {
  unsigned tied = firstInit + number;
  Type type = getLaneType(op->getOperand(tied).getType());
  Key name(number, type.getAsOpaquePointer());
  SymbolicValues inits;
  Key key(terms.intern("reduce"), handle, number, extents, dense);
  for (unsigned init : readInits) {
    name.add(init);
    key.add(init);
    inits.push_back(operands[init]);
    operands[init].addContentsTo(key);
  }
  Symbol &reduced =
      terms.sharedSymbol("reduced", name, getSort(type), getRange(type));
  Symbol &overwritten = terms.sharedSymbol("overwritten", name, Sort::Bool);

  // A strict body keeps an element of the tied init unspecified.
  bool readsTied = llvm::is_contained(readInits, tied);
  SymbolicElement any = getAny(tied), yielded = probe.yielded[number];
  bool strict = readsTied && substitute(yielded.specified, any.specified,
                                        terms.boolean(false))
                                 .isFalse();
  Term runs = readsTied ? terms.boolean(true) : values.isNotEmpty(extents);
  SymbolicValue init = operands[tied];
  if (!runs.isTrue())
    init.addContentsTo(key);
  key.add(strict);
  key.add(type.getAsOpaquePointer());

  auto element = [=, &values = values, &terms = terms, &reduced,
                  &overwritten](ArrayRef<Term> position) {
    TermList arguments = {handle}, flags;
    llvm::append_range(arguments, position);
    Term specified = terms.boolean(true);
    for (const SymbolicValue &read : inits) {
      SymbolicElement first = read.at(position);
      arguments.push_back(first.value);
      flags.push_back(first.specified);
      specified &= first.specified;
    }
    if (!strict || inits.size() > 1) {
      flags.append(arguments);
      specified |= terms.apply(overwritten, flags) &
                   (strict ? init.at(position).specified : terms.boolean(true));
    }
    SymbolicElement computed =
        values.getApplied({}, reduced, arguments, dense).uniform;
    computed.specified &= specified;
    return runs.isTrue() ? computed : ite(runs, computed, init.at(position));
  };
  return values.get(
      poison, init.shape, key,
      dense && areDense(inits) && (runs.isTrue() || init.isDense()), element);
}

void StructuredEncoder::encodeUninterpreted() {
  ArrayRef<AffineMap> initMaps = ArrayRef(maps).drop_front(firstInit);
  bool pointwise = !failsOnOutputs && llvm::all_equal(initMaps);
  SmallVector<unsigned> readInits;
  bool dense = true;
  for (unsigned init = firstInit; init < operands.size(); ++init) {
    if (!pointwise)
      dense &= operands[init].isDense();
    else if (!initMaps[0].isProjectedPermutation() ||
             llvm::any_of(probe.yielded, [&](SymbolicElement yielded) {
               return dependsOn(yielded.getParts(), init);
             }))
      readInits.push_back(init);
  }
  for (SymbolicElement yielded : probe.yielded)
    dense &= narrow(yielded, false).specified.isTrue();

  Term handle = findHandle(pointwise);
  dense = encoder.proof.matcher.shareDensity(handle, dense);
  for (OpResult result : op->getResults())
    encoder.set(result,
                getResult(handle, result.getResultNumber(), readInits, dense));
  if (failsOnOutputs)
    encoder.undefinedIf(
        op, (!poison) &
                terms.apply(terms.sharedSymbol("undefined", Key(0), Sort::Bool),
                            handle));
}
