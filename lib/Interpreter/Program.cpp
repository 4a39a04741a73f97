//===- Program.cpp - Functions, prepared to be run ------------------------===//

#include "Program.h"

#include "../Support/Compat.h"
#include "Frame.h"
#include "kerf/Interfaces/ExpandOpInterface.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

Operation *interpreter::getOp(const Instruction &instruction) {
  return instruction.op;
}

std::optional<APInt> interpreter::getConstantBits(Attribute attribute) {
  if (auto integer = dyn_cast<IntegerAttr>(attribute))
    return integer.getValue();
  if (auto real = dyn_cast<FloatAttr>(attribute))
    return real.getValue().bitcastToAPInt();
  auto parts = dyn_cast<ArrayAttr>(attribute);
  if (!parts || parts.size() != 2)
    return std::nullopt;
  std::optional<APInt> real = getConstantBits(parts[0]);
  std::optional<APInt> imaginary = getConstantBits(parts[1]);
  if (!real || !imaginary)
    return std::nullopt;
  return imaginary->concat(*real);
}

/// Whether `type` has elements in MLIR but is a token to the interpreter.
static bool isOpaque(Type type) {
  if (isKnownMemRef(type))
    return false;
  if (isa<TensorType>(type))
    type = getElementTypeOrSelf(type);
  return isa<ShapedType>(type) && !hasElements(type);
}

/// Tokens may pass through control flow; no op can look into one.
static bool looksIntoToken(Operation *op) {
  if (isa<RegionBranchOpInterface, CallOpInterface, arith::SelectOp>(op))
    return false;
  return llvm::any_of(op->getOperandTypes(), isOpaque) ||
         llvm::any_of(op->getResultTypes(), isOpaque);
}

static ScalarOp describeScalarOp(Operation *op, const OpSemantics &semantics) {
  ScalarOp scalar{semantics.kernel, semantics.division, op,
                  Format::get(op->getOperand(0).getType()),
                  Format::get(op->getResult(0).getType())};
  if (auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op)) {
    scalar.noSignedWrap = flags.hasNoSignedWrap();
    scalar.noUnsignedWrap = flags.hasNoUnsignedWrap();
  }
  scalar.fastMath = FastMath::get(op);
  scalar.exact =
      llvm::TypeSwitch<Operation *, bool>(op)
          .Case<arith::DivSIOp, arith::DivUIOp, arith::ShRSIOp, arith::ShRUIOp>(
              [](auto exactOp) { return compat::isExact(exactOp); })
          .Default(false);
  return scalar;
}

static void refuseOp(const Instruction &instruction, Frame &frame) {
  frame.stop(Outcome::Kind::Unsupported, instruction.op,
             isa<ExpandOpInterface>(instruction.op)
                 ? "it has no expansion in this form"
                 : "the interpreter does not know it");
}

static void refuseTypes(const Instruction &instruction, Frame &frame) {
  frame.stop(Outcome::Kind::Unsupported, instruction.op,
             "the interpreter has no scalable vectors, no arithmetic on i0, "
             "and only strided memrefs of numbers");
}

Routine::Routine(FunctionOpInterface function) {
  SmallVector<Region *> pending = {&function.getFunctionBody()};
  while (!pending.empty())
    for (Block &block : *pending.pop_back_val())
      prepare(block, pending);
}

Slots Routine::assignSlots(ValueRange values) {
  Slots numbers;
  for (Value value : values)
    numbers.push_back(slots.try_emplace(value, slots.size()).first->second);
  return numbers;
}

/// The op of the value's own block after which it is dead, if there is one.
Operation *Routine::findLastUser(Value value) {
  Operation *last = value.getDefiningOp();
  OpOperand *soleUseInLast = nullptr;
  for (OpOperand &use : value.getUses()) {
    Operation *user =
        value.getParentBlock()->findAncestorOpInBlock(*use.getOwner());
    if (!user)
      return nullptr;
    if (user == last) {
      soleUseInLast = nullptr;
    } else if (!last || last->isBeforeInBlock(user)) {
      last = user;
      soleUseInLast = user == use.getOwner() ? &use : nullptr;
    }
  }
  if (soleUseInLast)
    lastUses.insert(soleUseInLast);
  return last;
}

Instruction Routine::prepare(Operation &op,
                             SmallVectorImpl<Region *> &pending) {
  Instruction instruction;
  instruction.op = &op;
  instruction.operands = assignSlots(op.getOperands());
  instruction.results = assignSlots(op.getResults());
  if (&op == &op.getBlock()->back()) {
    // The writes of a forall and the reductions of a parallel loop.
    for (Region &region : op.getRegions())
      pending.push_back(&region);
    return instruction;
  }

  OpSemantics semantics = OpTable::get().lookup(&op);
  if (semantics.kernel)
    instruction.scalar = describeScalarOp(&op, semantics);
  const ScalarOp &scalar = instruction.scalar;
  bool lacksBits = scalar.kernel && (!scalar.in.width || !scalar.out.width);
  if (!semantics.handler || lacksBits || looksIntoToken(&op)) {
    instruction.handler = semantics.handler ? refuseTypes : refuseOp;
    instruction.onPoison = OnPoison::Run;
    return instruction;
  }

  instruction.handler = semantics.handler;
  instruction.onPoison = semantics.onPoison;
  if (Attribute value; matchPattern(&op, m_Constant(&value)))
    if (std::optional<APInt> bits = getConstantBits(value))
      instruction.constant =
          RuntimeValue::getScalar(op.getResult(0).getType(), *bits);
  for (Region &region : op.getRegions())
    pending.push_back(&region);
  return instruction;
}

void Routine::prepare(Block &block, SmallVectorImpl<Region *> &pending) {
  auto prepared = std::make_unique<PreparedBlock>();
  prepared->arguments = assignSlots(block.getArguments());

  DenseMap<Operation *, Slots> dying;
  auto noteDeaths = [&](ValueRange values) {
    for (Value value : values)
      if (hasElements(value.getType()))
        if (Operation *last = findLastUser(value))
          dying[last].append(assignSlots(value));
  };
  noteDeaths(block.getArguments());
  prepared->body.reserve(block.getOperations().size());
  for (Operation &op : block) {
    noteDeaths(op.getResults());
    prepared->body.push_back(prepare(op, pending));
    prepared->body.back().dying = dying.lookup(&op);
  }
  if (!prepared->body.empty()) {
    prepared->terminator = std::move(prepared->body.back());
    prepared->body.pop_back();
  }
  blocks[&block] = std::move(prepared);
}

const Routine &Program::getRoutine(FunctionOpInterface function) {
  std::unique_ptr<Routine> &routine = routines[function];
  if (!routine)
    routine = std::make_unique<Routine>(function);
  return *routine;
}

ArrayRef<Operation *> Program::getMutableGlobals(FunctionOpInterface function) {
  Block *block = function->getBlock();
  auto [entry, isNew] = mutableGlobals.try_emplace(block);
  if (isNew && block)
    for (auto global : block->getOps<memref::GlobalOp>())
      if (!global.getConstant() && isKnownMemRef(global.getType()))
        entry->second.push_back(global);
  return entry->second;
}
