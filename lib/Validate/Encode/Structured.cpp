//===- Structured.cpp - Structured linalg ops on tensors ------------------===//

#include "Validate/Encode/Lanes.h"

#include "Validate/Prove/Proof.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::kerf::validate;

namespace {
class StructuredEncoder {
public:
  StructuredEncoder(Encoder &encoder, linalg::LinalgOp op, Body body);

  bool encode();

private:
  bool findExtents();
  void checkAccess(AffineExpr expr, Term size);
  bool isElementwise() const;
  void encodeElementwise();
  void encodeUninterpreted();
  Term findHandle(bool initsArePointwise);
  SymbolicValue getResult(Term handle, unsigned number,
                          ArrayRef<unsigned> readInits);
  bool dependsOn(const SymbolicValue &yielded, unsigned operand) const;
  Key getLoopKey() const;

  Encoder &encoder;
  Values &values;
  Terms &terms;
  linalg::LinalgOp op;
  Body body;
  SymbolicValues operands;
  SmallVector<AffineMap> maps;
  /// The operand of each argument of the body.
  SmallVector<unsigned> argumentOperands;
  unsigned firstInit;
  TermList extents;
  /// Of the operands, and of their shapes together.
  Term poison, invalid;
  /// The body's results on any elements.
  Body::Result probe;
  /// Whether one iteration alone can fail, which only a quantifier could model.
  bool risky = false;
};
} // namespace

StructuredEncoder::StructuredEncoder(Encoder &encoder, linalg::LinalgOp op,
                                     Body body)
    : encoder(encoder), values(encoder.values), terms(encoder.terms), op(op),
      body(std::move(body)), operands(encoder.get(op->getOperands())),
      maps(op.getIndexingMapsArray()),
      firstInit(op->getNumOperands() - op->getNumResults()),
      poison(encoder.getPoison(op->getOperands())),
      invalid(terms.boolean(false)) {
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
  Term never = terms.boolean(false);
  TermList loops = getPlaceholderPosition(terms, extents.size());
  auto at = [&](ArrayRef<Term> position) {
    return evaluate(terms, expr, position, {}, never);
  };
  // A linear index is least and greatest at corners.
  TermList origin(loops.size(), terms.number(0));
  Term first = at(origin), least = first, greatest = first, linear = first;
  for (auto [loop, extent] : llvm::enumerate(extents)) {
    TermList next = origin;
    next[loop] = terms.number(1);
    Term slope = at(next) - first;
    linear = linear + slope * loops[loop];
    Term &end = isNegative(slope).isTrue() ? least : greatest;
    end = end + slope * (extent - 1);
  }
  if (linear == at(loops) && never.isFalse())
    invalid |= values.isNotEmpty(extents) &
               !(isBelow(least, size) & isBelow(greatest, size));
  else
    risky |= !isBelow(at(values.getPoint(extents)), size).isTrue() ||
             !never.isFalse();
}

Key StructuredEncoder::getLoopKey() const {
  Key key(terms.intern("structured"), firstInit);
  for (AffineMap map : maps)
    key.add(map.getAsOpaquePointer());
  for (Type type : op->getOperandTypes())
    key.add(getLaneType(type).getAsOpaquePointer());
  return key;
}

bool StructuredEncoder::dependsOn(const SymbolicValue &yielded,
                                  unsigned operand) const {
  Type type = getLaneType(op->getOperand(operand).getType());
  auto [value, specified] = getPlaceholder(terms, operand, type);
  SymbolicElement other = values.getUnspecified(type);
  return llvm::any_of(
      std::array{yielded.uniform.value, yielded.uniform.specified},
      [&, from = TermList{value, specified}](Term term) {
        return substitute(term, from, {other.value, other.specified}) != term;
      });
}

bool StructuredEncoder::isElementwise() const {
  return !risky && llvm::all_of(ArrayRef(maps).drop_front(firstInit),
                                [](AffineMap m) { return m.isPermutation(); });
}

void StructuredEncoder::encodeElementwise() {
  for (auto [number, yielded] : llvm::enumerate(probe.yielded)) {
    // An unread init leaves no trace, so replacing it changes no contents.
    SmallVector<std::optional<SymbolicValue>> read(operands.size());
    Key key = getLoopKey();
    key.add(number);
    key.add({yielded.uniform.value, yielded.uniform.specified});
    TermList flags, truths;
    for (unsigned operand : argumentOperands) {
      key.add(operand);
      if (!dependsOn(yielded, operand))
        continue;
      read[operand] = operands[operand];
      operands[operand].addContentsTo(key);
      if (operands[operand].isDense()) {
        Type type = getLaneType(op->getOperand(operand).getType());
        flags.push_back(getPlaceholder(terms, operand, type).specified);
        truths.push_back(terms.boolean(true));
      }
    }
    AffineMap toLoops = inversePermutation(maps[firstInit + number]);
    auto element = [read, toLoops, &terms = terms, op = op, maps = maps,
                    general = yielded.uniform](ArrayRef<Term> position) {
      auto through = [&](AffineMap map, ArrayRef<Term> from) {
        Term never = terms.boolean(false);
        return llvm::map_to_vector<4>(map.getResults(), [&](AffineExpr expr) {
          return evaluate(terms, expr, from, {}, never);
        });
      };
      TermList loops = through(toLoops, position), to = loops;
      TermList from = getPlaceholderPosition(terms, loops.size());
      for (auto [number, operand] : llvm::enumerate(read)) {
        if (!operand)
          continue;
        SymbolicElement any = getPlaceholder(
            terms, number, getLaneType(op->getOperand(number).getType()));
        SymbolicElement actual = operand->at(through(maps[number], loops));
        from.append({any.value, any.specified});
        to.append({actual.value, actual.specified});
      }
      return SymbolicElement{substitute(general.value, from, to),
                             substitute(general.specified, from, to)};
    };
    Term resultPoison =
        poison | invalid | (values.isNotEmpty(extents) & yielded.poison);
    bool dense = substitute(yielded.uniform.specified, flags, truths).isTrue();
    encoder.set(op->getResult(number),
                values.get(resultPoison, operands[firstInit + number].shape,
                           key, dense, element));
  }
}

/// The body is an operand here, so that two bodies match if they compute the
/// same, however they are written.
Term StructuredEncoder::findHandle(bool initsArePointwise) {
  Application application(op);
  Key key = getLoopKey();
  key.add(initsArePointwise);
  application.signature = terms.intern(key);
  application.poison = poison | invalid;
  for (auto [number, operand] : llvm::enumerate(operands)) {
    SymbolicValue &added = application.operands.emplace_back(operand);
    if (number >= firstInit && initsArePointwise)
      added = values.getUniform(operand.shape,
                                {terms.number(0), terms.boolean(true)});
    added.poison = terms.boolean(false);
    if (risky)
      encoder.noteSensitiveUse(values.isDense(operand));
  }
  application.operands.push_back(values.getScalar(probe.failed));
  for (const SymbolicValue &yielded : probe.yielded)
    for (Term part :
         {yielded.poison, yielded.uniform.value, yielded.uniform.specified})
      application.operands.push_back(values.getScalar(part));
  return encoder.proof.matcher.findHandle(encoder, std::move(application));
}

/// Element p is a function of the inputs, of p, and of element p of each init
/// that the body reads.
SymbolicValue StructuredEncoder::getResult(Term handle, unsigned number,
                                           ArrayRef<unsigned> readInits) {
  unsigned own = firstInit + number;
  Type type = getLaneType(op->getOperand(own).getType());
  Key name(number, type.getAsOpaquePointer());
  SymbolicValues inits;
  Key key(terms.intern("reduce"), handle, number, extents);
  for (unsigned init : readInits) {
    name.add(init);
    key.add(init);
    inits.push_back(operands[init]);
    operands[init].addContentsTo(key);
  }
  Symbol &reduced =
      terms.sharedSymbol("reduced", name, getSort(type), getRange(type));
  Symbol &overwritten = terms.sharedSymbol("overwritten", name, Sort::Bool);

  bool readsOwn = llvm::is_contained(readInits, own);
  Term needsOwn = substitute(probe.yielded[number].uniform.specified,
                             getPlaceholder(terms, own, type).specified,
                             terms.boolean(false));
  bool strict = readsOwn && needsOwn.isFalse();
  Term runs = readsOwn ? terms.boolean(true) : values.isNotEmpty(extents);
  SymbolicValue init = operands[own];
  if (!runs.isTrue())
    init.addContentsTo(key);
  key.add(strict);
  key.add(type.getAsOpaquePointer());

  auto element = [=, &terms = terms, &reduced,
                  &overwritten](ArrayRef<Term> position) {
    TermList arguments = {handle};
    llvm::append_range(arguments, position);
    Term specified = terms.boolean(true);
    for (const SymbolicValue &read : inits) {
      arguments.push_back(read.at(position).value);
      specified &= read.at(position).specified;
    }
    Term value = terms.apply(reduced, arguments);
    if (!strict || inits.size() > 1) {
      for (const SymbolicValue &read : inits)
        arguments.push_back(read.at(position).specified);
      specified |= terms.apply(overwritten, arguments) &
                   (strict ? init.at(position).specified : terms.boolean(true));
    }
    SymbolicElement computed{value, specified};
    return runs.isTrue() ? computed : ite(runs, computed, init.at(position));
  };
  bool dense = llvm::all_of(inits, std::mem_fn(&SymbolicValue::isDense)) &&
               (runs.isTrue() || init.isDense());
  return values.get(poison | invalid, init.shape, key, dense, element);
}

void StructuredEncoder::encodeUninterpreted() {
  ArrayRef<AffineMap> initMaps = ArrayRef(maps).drop_front(firstInit);
  for (const SymbolicValue &yielded : probe.yielded)
    risky |= !yielded.poison.isFalse();
  bool pointwise = !risky && llvm::all_equal(initMaps);
  SmallVector<unsigned> readInits;
  for (unsigned init = firstInit; pointwise && init < operands.size(); ++init)
    if (!initMaps[0].isProjectedPermutation() ||
        llvm::any_of(probe.yielded, [&](const SymbolicValue &yielded) {
          return dependsOn(yielded, init);
        }))
      readInits.push_back(init);

  Term handle = findHandle(pointwise);
  auto getFlag = [&](StringRef name, unsigned number) {
    return terms.apply(terms.sharedSymbol(name, Key(number), Sort::Bool),
                       handle);
  };
  for (OpResult result : op->getResults()) {
    unsigned number = result.getResultNumber();
    SymbolicValue value = getResult(handle, number, readInits);
    if (risky)
      value.poison |= getFlag("poison", number);
    encoder.set(result, value);
  }
  if (risky && (!probe.failed.isFalse() || !isSpeculatable(op)))
    encoder.undefinedIf(op, (!(poison | invalid)) & getFlag("undefined", 0));
}

bool StructuredEncoder::encode() {
  if (!findExtents())
    return false;
  for (auto [map, operand] : llvm::zip_equal(maps, operands))
    for (auto [expr, size] : llvm::zip(map.getResults(), operand.shape))
      if (!isa<AffineDimExpr>(expr))
        checkAccess(expr, size);
  if (!isSpeculatable(op))
    encoder.undefinedIf(op, (!poison) & invalid);

  SmallVector<SymbolicElement> any;
  for (unsigned operand : argumentOperands)
    any.push_back(getPlaceholder(
        terms, operand, getLaneType(op->getOperand(operand).getType())));
  probe = body.run(any, getPlaceholderPosition(terms, extents.size()));
  risky |= !probe.failed.isFalse();
  for (const SymbolicValue &yielded : probe.yielded)
    risky |= holdsPlaceholder(yielded.poison);
  if (isElementwise())
    encodeElementwise();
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
