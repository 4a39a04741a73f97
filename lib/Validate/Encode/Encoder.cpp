//===- Encoder.cpp - Run a block on symbolic values -----------------------===//

#include "Validate/Encode/Encoder.h"

#include "Validate/Locations.h"
#include "Validate/Prove/Proof.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf::validate;

static constexpr StringRef obligationMark = "kerf.obligation";

Encoder::Encoder(Proof &proof, Side side)
    : proof(proof), values(proof.values), terms(proof.terms), side(side),
      path(terms.boolean(true)), alive(path), failed(!path), undecided(failed) {
}

void Encoder::encode(Operation *op) {
  // A function does not run where it is defined.
  if (isa<FunctionOpInterface, ModuleOp>(op))
    return;
  // A private global is judged through its users.
  if (auto global = dyn_cast<memref::GlobalOp>(op);
      global && global.isPrivate())
    return;
  if (isa<LoopLikeOpInterface, CallOpInterface>(op))
    handOver(op, op->getOperands());
  // A mask around an op changes what it means.
  if (isa<vector::MaskOp>(op->getParentOp()))
    return encodeOpaque(*this, op);
  for (auto *model : {encodeTensorOp, encodeConstant, encodeControlFlow,
                      encodeLinalgOp, encodePacking, encodeVectorOp,
                      encodeGatherOrScatter, encodeReduction, encodeArithmetic})
    if (model(*this, op))
      return;
  if (op->getDiscardableAttr(obligationMark))
    terms.giveUp(describeOp(op) + " is uninterpreted");
  encodeOpaque(*this, op);
}

Operation *mlir::kerf::validate::findTerminator(Block &block) {
  if (block.getParentOp()->hasTrait<OpTrait::NoTerminator>() ||
      !block.mightHaveTerminator())
    return nullptr;
  return block.getTerminator();
}

void Encoder::encodeBlock(Block &block) {
  Operation *terminator = findTerminator(block);
  for (Operation &op : block) {
    if (&op == terminator || !terms.step())
      return;
    if (side != Side::Body)
      proof.countOp();
    if (side != Side::Body && proof.options.cutsAtOps)
      proof.cuts.encode(*this, &op, [&] { encode(&op); });
    else
      encode(&op);
  }
}

SymbolicValues Encoder::call(Block &block, ArrayRef<SymbolicValue> arguments) {
  set(block.getArguments(), arguments);
  encodeBlock(block);
  handOver(block.getTerminator(), block.getTerminator()->getOperands());
  return get(block.getTerminator()->getOperands());
}

void Encoder::runIf(Term condition, function_ref<void()> encode) {
  Term oldWorld = world, oldAlive = alive;
  llvm::SaveAndRestore branch(path, path & condition);
  encode();
  if (world != oldWorld)
    world = ite(condition, world, oldWorld);
  alive = ite(condition, alive, oldAlive);
}

SymbolicValue Encoder::get(Value value) {
  if (auto found = environment.find(value); found != environment.end())
    return found->second;
  terms.giveUp("a value is used before it is defined");
  return values.getFresh("missing", value.getType());
}

SymbolicValues Encoder::get(ValueRange range) {
  SymbolicValues all;
  for (Value value : range)
    all.push_back(get(value));
  return all;
}

void Encoder::set(Value value, const SymbolicValue &symbolic) {
  environment[value] = values.conform(symbolic, value.getType());
}

void Encoder::set(ValueRange range, ArrayRef<SymbolicValue> symbolic) {
  for (auto [value, held] : llvm::zip_equal(range, symbolic))
    set(value, held);
}

void Encoder::setView(Operation *op, SymbolicValue result) {
  result.poison |= getPoison(op->getOperands());
  for (Value operand : op->getOperands())
    if (operand.getType().isIntOrIndex())
      decide(op, get(operand).uniform, getPoison(op->getOperands()));
  set(op->getResult(0), result);
}

void Encoder::setAccessed(Operation *op, ValueRange operands,
                          SymbolicValue result) {
  if (Type type = op->getResult(0).getType(); isa<TensorType>(type))
    result = values.conform(result, type);
  result.poison = access(op, operands, result.poison);
  set(op->getResult(0), result);
}

Term Encoder::getPoison(ValueRange range) {
  Term poison = terms.boolean(false);
  for (Value value : range)
    poison |= get(value).poison;
  return poison;
}

Term Encoder::shareDecision(const void *decision, Term when) {
  Term &taken =
      proof.decisions.try_emplace(decision, terms.boolean(false)).first->second;
  if (side == Side::Before)
    taken |= when;
  return taken;
}

Term Encoder::decide(Operation *op, SymbolicElement element, Term poison) {
  if (element.specified.isTrue())
    return element.value;
  Term decided = implies(isRunning() & !poison, element.specified);
  // A view may move freely, so it does not matter where the original has it.
  Term shared =
      shareDecision(terms.intern(Key(element.getParts())), terms.boolean(true));
  if (side == Side::Body)
    undecided |= !decided;
  else if (side == Side::After)
    proof.require(decided | shared, op);
  return element.value;
}

Term Encoder::steer(Operation *op, OpFoldResult scalar) {
  auto value = dyn_cast<Value>(scalar);
  if (!value)
    return getNumber(scalar);
  SymbolicValue held = get(value);
  undefinedIf(op, held.poison);
  // What is not specified may be a poison element, so its branch must not move.
  if (!held.isDense() && side != Side::Body) {
    Key key(terms.intern("steer"), held.uniform.getParts());
    Term shared = shareDecision(terms.intern(key), isRunning());
    if (side == Side::After)
      undefinedIf(op, !(held.uniform.specified | shared));
  }
  return decide(op, held.uniform, held.poison);
}

Term Encoder::getNumber(OpFoldResult scalar) {
  if (auto attribute = dyn_cast<Attribute>(scalar))
    return terms.number(cast<IntegerAttr>(attribute).getInt());
  return get(cast<Value>(scalar)).getScalar();
}

TermList Encoder::getNumbers(ArrayRef<OpFoldResult> scalars) {
  TermList all;
  for (OpFoldResult scalar : scalars)
    all.push_back(getNumber(scalar));
  return all;
}

Window Encoder::getWindow(OffsetSizeAndStrideOpInterface op, ShapedType inner) {
  Window window;
  ArrayRef<int64_t> rest = inner.getShape();
  for (auto [offset, size, stride, written] :
       llvm::zip_equal(op.getMixedOffsets(), op.getMixedSizes(),
                       op.getMixedStrides(), op.getStaticSizes())) {
    // Which of several neighbouring unit axes is dropped changes no element.
    bool dropped = written == 1 && (rest.empty() || rest.front() != 1);
    if (!dropped && !rest.empty())
      rest = rest.drop_front();
    window.axes.push_back(
        {getNumber(offset), getNumber(size), getNumber(stride), dropped});
  }
  assert(int64_t(window.getShape().size()) == inner.getRank() &&
         "the verifier admits only unit axes to be dropped");
  return window;
}

void mlir::kerf::validate::markAsObligation(Operation *op) {
  op->setDiscardableAttr(obligationMark, UnitAttr::get(op->getContext()));
}

void Encoder::undefinedIf(Operation *op, Term condition) {
  Term defined = !(isRunning() & condition);
  if (side == Side::Before && op->getDiscardableAttr(obligationMark) &&
      !proof.prove(defined))
    terms.giveUp(
        "an scf.forall of the original may race, or write an invalid view");
  if (side == Side::Body)
    failed |= !defined;
  else if (side == Side::Before)
    proof.facts &= defined;
  else
    proof.require(defined, op);
}

void Encoder::undefinedIf(Operation *op, Failure &failure) {
  if (side == Side::Before && op->getDiscardableAttr(obligationMark))
    return undefinedIf(op, failure.at(values.getPoint(failure.extents)));
  Term running = isRunning(), defined = !(running & failure.anywhere);
  if (side != Side::After) {
    proof.failures.assume(failure);
    return undefinedIf(op, failure.anywhere);
  }
  proof.require(defined, op, [defined, &failure, &values = values] {
    return defined | !failure.at(values.getPoint(failure.extents));
  });
}

bool Encoder::isInvalidAccessUndefined() const {
  return proof.options.invalidAccess == kerf::InvalidAccess::Undefined;
}

Term Encoder::access(Operation *op, ValueRange operands, Term invalid) {
  Term poison = getPoison(operands);
  invalid |= poison;
  bool isUndefined = isInvalidAccessUndefined() || holdsTrap(op);
  for (Value operand : operands) {
    if (isa<ShapedType>(operand.getType()))
      continue;
    SymbolicElement position = get(operand).uniform;
    if (isUndefined)
      invalid |= !position.specified;
    else
      decide(op, position, poison);
  }
  if (!isUndefined)
    return invalid;
  undefinedIf(op, invalid);
  return terms.boolean(false);
}

void Encoder::handOver(Operation *op, ValueRange range) {
  if (!isInvalidAccessUndefined() || side == Side::Body)
    return;
  Term invalid = terms.boolean(false);
  for (Value value : range)
    if (isa<TensorType>(value.getType()))
      invalid |= get(value).poison;
  invalid &= isRunning();
  Term shared = shareDecision(terms.intern("hand over"), invalid);
  if (side == Side::After)
    proof.requireValidHandOver(implies(invalid, shared), op);
}

void Encoder::noteAbort() {
  Symbol &running = terms.sharedSymbol("running", Key(), Sort::Bool);
  running.typical = 1;
  alive &= terms.apply(running, world);
}
