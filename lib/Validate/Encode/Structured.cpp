//===- Structured.cpp - Structured linalg ops on tensors ------------------===//

#include "Validate/Encode/Structured.h"

#include "Validate/Prove/Proof.h"

using namespace mlir;
using namespace mlir::kerf::validate;

static TermList applyIndexingMap(Terms &terms, AffineMap map,
                                 ArrayRef<Term> position) {
  Term never = terms.boolean(false);
  return llvm::map_to_vector<4>(map.getResults(), [&](AffineExpr expr) {
    return evaluate(terms, expr, position, {}, never);
  });
}

TermList Instantiation::at(Terms &terms, ArrayRef<Term> loops) const {
  TermList from = getPlaceholderPosition(terms, loops.size()), to(loops);
  for (const auto &[placeholder, operand, map] : inputs) {
    from.append(placeholder.getParts());
    to.append(operand.at(applyIndexingMap(terms, map, loops)).getParts());
  }
  return llvm::map_to_vector<4>(
      general, [&](Term term) { return substitute(term, from, to); });
}

StructuredEncoder::StructuredEncoder(Encoder &encoder, linalg::LinalgOp op,
                                     Body body)
    : encoder(encoder), values(encoder.values), terms(encoder.terms), op(op),
      body(std::move(body)), operands(encoder.get(op->getOperands())),
      maps(op.getIndexingMapsArray()),
      firstInit(op->getNumOperands() - op->getNumResults()),
      invalid(terms.boolean(false)) {
  for (auto [operand, type] : llvm::zip(operands, op->getOperandTypes()))
    if (!isa<ShapedType>(type))
      operand = values.getUniform({}, operand.getElement());
  for (OpOperand *operand : op.getOpOperandsMatchingBBargs())
    argumentOperands.push_back(operand->getOperandNumber());
}

bool StructuredEncoder::findExtents() {
  extents.resize(op.getNumLoops());
  for (auto [map, operand] : llvm::zip_equal(maps, operands)) {
    if (map.getNumSymbols() != 0 || map.getNumResults() != operand.shape.size())
      return false;
    for (auto [expr, size] : llvm::zip(map.getResults(), operand.shape)) {
      auto loop = dyn_cast<AffineDimExpr>(expr);
      if (!loop)
        continue;
      Term &extent = extents[loop.getPosition()];
      if (!extent.isNull())
        invalid |= !equal(extent, size);
      if (extent.isNull() || size.isConstant())
        extent = size;
    }
  }
  return !llvm::is_contained(extents, Term());
}

void StructuredEncoder::checkAccess(AffineExpr expr, Term size) {
  Term undefined = terms.boolean(false);
  auto at = [&](ArrayRef<Term> position) {
    return evaluate(terms, expr, position, {}, undefined);
  };
  bool isLinear = expr.isPureAffine();
  expr.walk([&](AffineExpr part) {
    isLinear &= !isa<AffineBinaryOpExpr>(part) ||
                part.getKind() == AffineExprKind::Add ||
                part.getKind() == AffineExprKind::Mul;
  });
  if (!isLinear) {
    TermList point = values.getPoint(extents), arguments = extents;
    arguments.push_back(size);
    Term inRange = isBelow(at(point), size);
    if (!encoder.proof.prove(
            implies(values.isInside(point, extents), inRange & !undefined)))
      invalid |= terms.apply(
          terms.sharedSymbol("strays",
                             Key(expr.getAsOpaquePointer(), extents.size()),
                             Sort::Bool),
          arguments);
    return;
  }
  // A linear index is least and greatest at corners.
  TermList origin(extents.size(), terms.number(0));
  Term first = at(origin), least = first, greatest = first;
  for (auto [loop, extent] : llvm::enumerate(extents)) {
    TermList next = origin;
    next[loop] = terms.number(1);
    Term slope = at(next) - first;
    Term &end = isNegative(slope).isTrue() ? least : greatest;
    if (!slope.is(0))
      end = end + slope * (extent - 1);
  }
  invalid |= values.isNotEmpty(extents) &
             !(isBelow(least, size) & isBelow(greatest, size));
}

Key StructuredEncoder::getLoopKey() const {
  Key key(terms.intern("structured"), firstInit);
  for (AffineMap map : maps)
    key.add(map.getAsOpaquePointer());
  for (Type type : op->getOperandTypes())
    key.add(getLaneType(type).getAsOpaquePointer());
  return key;
}

SymbolicElement StructuredEncoder::getAny(unsigned operand) const {
  return getPlaceholder(terms, operand,
                        getLaneType(op->getOperand(operand).getType()));
}

bool StructuredEncoder::dependsOn(ArrayRef<Term> parts,
                                  unsigned operand) const {
  TermList from = getAny(operand).getParts();
  TermList to =
      values.getUnspecified(getLaneType(op->getOperand(operand).getType()))
          .getParts();
  return llvm::any_of(
      parts, [&](Term term) { return substitute(term, from, to) != term; });
}

/// `key` takes all that the result depends on. An operand that is not read
/// leaves no trace, so replacing an unread init changes no contents.
Instantiation StructuredEncoder::instantiate(ArrayRef<Term> parts,
                                             Key &key) const {
  Instantiation result{TermList(parts), {}};
  key.add(parts);
  for (unsigned operand : argumentOperands) {
    key.add(operand);
    if (!dependsOn(parts, operand))
      continue;
    result.inputs.push_back(
        {getAny(operand), operands[operand], maps[operand]});
    operands[operand].addContentsTo(key);
  }
  return result;
}

/// `general` with what is known of all elements of the operands. The inits
/// count as specified unless `initsToo`.
SymbolicElement StructuredEncoder::narrow(SymbolicElement general,
                                          bool initsToo) const {
  TermList from, to;
  for (unsigned operand : argumentOperands) {
    SymbolicElement any = getAny(operand);
    from.append(any.getParts());
    to.append(
        (operand >= firstInit && !initsToo
             ? SymbolicElement::get(any.value)
             : getPlaceholder(terms, operand,
                              getLaneType(op->getOperand(operand).getType()),
                              operands[operand]))
            .getParts());
  }
  return substitute(general, from, to);
}

bool StructuredEncoder::isElementwise() const {
  return llvm::all_of(ArrayRef(maps).drop_front(firstInit),
                      [](AffineMap m) { return m.isPermutation(); });
}

void StructuredEncoder::checkBody() {
  for (unsigned init = firstInit; !isElementwise() && init < operands.size();
       ++init)
    failsOnOutputs |= dependsOn({probe.failed, probe.undecided}, init);
  if (failsOnOutputs || (probe.failed.isFalse() && probe.undecided.isFalse()))
    return;
  auto getTest = [&](Term flag, Key &key) {
    return [test = instantiate(flag, key), &terms = terms](
               ArrayRef<Term> loops) { return test.at(terms, loops)[0]; };
  };
  auto narrowFlag = [&](Term flag) { return narrow({flag, flag}, true).value; };
  Key key = getLoopKey(), decisionKey = key;
  auto fails = getTest(probe.failed, key),
       undecided = getTest(probe.undecided, decisionKey);
  failure = checkPositions(encoder, op, extents, !poison,
                           narrowFlag(probe.failed), key, fails);
  checkDecisions(encoder, op, extents, narrowFlag(probe.undecided), decisionKey,
                 undecided);
}

void StructuredEncoder::encodeElementwise() {
  for (auto [number, yielded] : llvm::enumerate(probe.yielded)) {
    Key key = getLoopKey();
    key.add(number);
    auto element = [computed = instantiate(yielded.getParts(), key),
                    toLoops = inversePermutation(maps[firstInit + number]),
                    failure = failure,
                    &terms = terms](ArrayRef<Term> position) {
      TermList loops = applyIndexingMap(terms, toLoops, position);
      if (failure)
        failure->visit(loops);
      TermList parts = computed.at(terms, loops);
      return SymbolicElement{parts[0], parts[1]};
    };
    encoder.set(op->getResult(number),
                values.get(poison, operands[firstInit + number].shape, key,
                           narrow(yielded, true).specified.isTrue(), element));
  }
}

bool StructuredEncoder::encode() {
  if (!findExtents())
    return false;
  for (auto [map, operand] : llvm::zip_equal(maps, operands))
    for (auto [expr, size] : llvm::zip(map.getResults(), operand.shape))
      if (!isa<AffineDimExpr>(expr))
        checkAccess(expr, size);
  auto tensors = llvm::filter_to_vector(op->getOperands(), [](Value operand) {
    return isa<ShapedType>(operand.getType());
  });
  if (!encoder.isInvalidAccessUndefined() && !isSpeculatable(op))
    encoder.undefinedIf(op, (!encoder.getPoison(tensors)) & invalid);
  invalid |= encoder.getPoison(tensors);
  poison = encoder.access(op, tensors, invalid);

  SmallVector<SymbolicElement> any;
  for (unsigned operand : argumentOperands)
    any.push_back(getAny(operand));
  probe = body.run(any, getPlaceholderPosition(terms, extents.size()));
  checkBody();
  if (isElementwise())
    encodeElementwise();
  else if (encoder.proof.strategy == Strategy::Summaries && isFold())
    encodeFolds();
  else
    encodeUninterpreted();
  return true;
}

bool mlir::kerf::validate::encodeLinalgOp(Encoder &encoder, Operation *op) {
  if (auto index = dyn_cast<linalg::IndexOp>(op);
      index && encoder.getLoopIndex) {
    encoder.set(index,
                encoder.values.getScalar(encoder.getLoopIndex(index.getDim())));
    return true;
  }
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (!structured || op->getNumResults() == 0 || op->getNumRegions() != 1 ||
      llvm::any_of(
          op->getOperandTypes(),
          llvm::IsaPred<BaseMemRefType, UnrankedTensorType, VectorType>))
    return false;
  std::optional<Body> body = Body::get(encoder, op->getRegion(0));
  return body && StructuredEncoder(encoder, structured, *body).encode();
}
