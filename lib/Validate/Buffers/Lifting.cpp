//===- Lifting.cpp - From functions on buffers to ones on tensors ---------===//
//
// Both lifted functions take the original's arguments, and then the dynamic
// sizes of the out-parameters. They return its results, and then what is left
// in each of its memref arguments.
//
//===----------------------------------------------------------------------===//

#include "Validate/Buffers/Lifting.h"

#include "Validate/Buffers/Lifter.h"
#include "Validate/Buffers/Ownership.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::kerf::validate {

using interpreter::FunctionPair;
using interpreter::ResultPlace;

bool usesBuffers(Operation *function) {
  return usesBuffers(function->getRegion(0));
}

std::optional<FunctionPair> matchBuffers(Operation *before, Operation *after) {
  auto original = dyn_cast<FunctionOpInterface>(before);
  auto rewritten = dyn_cast<FunctionOpInterface>(after);
  if (!original || !rewritten || !(usesBuffers(before) || usesBuffers(after)))
    return std::nullopt;
  return llvm::expectedToOptional(FunctionPair::match(original, rewritten));
}

/// Whether `place` is an out-parameter with a dynamic size.
static bool hasOpenShape(const ResultPlace &place,
                         FunctionOpInterface rewritten) {
  if (place.kind != ResultPlace::Kind::OutParameter)
    return false;
  auto type = dyn_cast<MemRefType>(rewritten.getArgumentTypes()[place.number]);
  return type && !type.hasStaticShape();
}

std::vector<std::string> getBufferAssumptions(FunctionOpInterface rewritten,
                                              const FunctionPair &pair) {
  std::vector<std::string> all;
  if (llvm::any_of(rewritten.getArgumentTypes(), llvm::IsaPred<MemRefType>))
    all.emplace_back("arguments do not alias");
  for (auto [number, place] : llvm::enumerate(pair.getResultPlaces()))
    if (place.kind != ResultPlace::Kind::Returned)
      all.push_back(llvm::formatv(
          "result {0} is left in argument {1}{2}", number, place.number,
          hasOpenShape(place, rewritten) ? ", which has its shape" : ""));
  return all;
}

namespace {
class FunctionLifter {
public:
  /// `function` is one of the two, or stands for it.
  FunctionLifter(FunctionOpInterface function, FunctionOpInterface original,
                 FunctionOpInterface rewritten, const FunctionPair &pair,
                 func::FuncOp lifted, Role role)
      : function(function), original(original), rewritten(rewritten),
        pair(pair), lifted(lifted),
        lifter(lifted.front(), role, /*carriesViews=*/!usesBuffers(original)) {}

  llvm::Error run();

private:
  Value getOutParameter(unsigned number);
  void liftArgument(BlockArgument argument);
  Value getResult(Value value);
  void liftReturn(Operation *terminator);
  void copySymbols();

  FunctionOpInterface function, original, rewritten;
  const FunctionPair &pair;
  func::FuncOp lifted;
  Lifter lifter;
};
} // namespace

/// How many dynamic sizes the out-parameters before argument `end` have.
static size_t countOutSizes(FunctionOpInterface original,
                            FunctionOpInterface rewritten, unsigned end) {
  size_t count = 0;
  for (unsigned number : llvm::seq(original.getNumArguments(), end))
    if (auto type = dyn_cast<MemRefType>(rewritten.getArgumentTypes()[number]))
      count += type.getNumDynamicDims();
  return count;
}

/// An empty tensor with the shape of argument `number`, a ranked memref.
Value FunctionLifter::getOutParameter(unsigned number) {
  auto type = cast<MemRefType>(rewritten.getArgumentTypes()[number]);
  size_t first =
      original.getNumArguments() + countOutSizes(original, rewritten, number);
  return tensor::EmptyOp::create(
      lifter.builder, getLiftedType(type),
      lifted.getArguments().slice(first, type.getNumDynamicDims()));
}

void FunctionLifter::liftArgument(BlockArgument argument) {
  unsigned number = argument.getArgNumber();
  Type type = argument.getType();
  bool isOutParameter = number >= original.getNumArguments();
  if (!isa<BaseMemRefType>(type)) {
    if (isOutParameter || type != original.getArgumentTypes()[number])
      return lifter.refuse("takes an argument of another type");
    return lifter.mapping.map(argument, lifted.getArgument(number));
  }
  if (!isLiftable(type))
    return lifter.refuse("takes a memref without a rank or strides");
  Buffer *buffer =
      isOutParameter
          ? lifter.memory.allocate(getOutParameter(number), {})
          : lifter.memory.adopt(lifter.views.castTo(lifted.getArgument(number),
                                                    getLiftedType(type)),
                                {!pair.mustKeep(number), false, true});
  lifter.setView(argument, buffer->whole);
}

Value FunctionLifter::getResult(Value value) {
  if (!isBuffer(value))
    return lifter.get(value);
  if (!lifter.getView(value)->buffer->rights.mayReturn)
    lifter.refuse("may return a buffer that is on the stack");
  return lifter.read(value);
}

void FunctionLifter::liftReturn(Operation *terminator) {
  lifter.current = terminator;
  lifter.builder.setLoc(terminator->getLoc());
  SmallVector<Value> results;
  if (lifter.role == Role::Original)
    llvm::append_range(results, terminator->getOperands());
  else
    for (const ResultPlace &place : pair.getResultPlaces())
      results.push_back(place.kind == ResultPlace::Kind::Returned
                            ? terminator->getOperand(place.number)
                            : function.getArgument(place.number));
  for (auto [number, type] : llvm::enumerate(original.getArgumentTypes()))
    if (isa<MemRefType>(type))
      results.push_back(function.getArgument(number));
  for (auto [result, type] : llvm::zip_equal(results, lifted.getResultTypes()))
    result = lifter.views.castTo(getResult(result), type);
  // The caller must give each out-parameter the shape of its result.
  for (auto [place, result] : llvm::zip(pair.getResultPlaces(), results))
    if (lifter.role == Role::Original && hasOpenShape(place, rewritten))
      lifter.views.requireFit(
          result,
          lifter.views.addBuffer(getOutParameter(place.number), {})->whole);
  func::ReturnOp::create(lifter.builder, results);
}

/// What is left of the calls and other uses of symbols needs their definitions.
void FunctionLifter::copySymbols() {
  SetVector<Operation *> needed;
  lifted.walk([&](Operation *op) {
    if (op->isRegistered() && !isa<SymbolUserOpInterface, CallOpInterface>(op))
      return;
    op->getAttrDictionary().walk([&](SymbolRefAttr name) {
      Operation *symbol = lifter.symbols.lookupNearestSymbolFrom(
          function->getParentOp(), name.getRootReference());
      if (!symbol)
        return;
      needed.insert(symbol);
      lifter.current = op;
      if (!llvm::all_of(symbol->getRegions(), std::mem_fn(&Region::empty)))
        lifter.refuse("refers to a symbol with a body");
    });
  });
  OpBuilder builder(lifted);
  for (Operation *symbol : needed)
    builder.clone(*symbol);
}

llvm::Error FunctionLifter::run() {
  lifter.current = function;
  lifter.callStack.push_back(function);
  Region &body = function.getFunctionBody();
  if (!body.hasOneBlock() ||
      !body.front().back().hasTrait<OpTrait::ReturnLike>())
    lifter.refuse("has control flow between blocks");
  for (BlockArgument argument : body.getArguments())
    liftArgument(argument);
  lifter.liftBlock(body.front());
  if (!lifter.hasRefused()) {
    liftReturn(&body.front().back());
    normalizeCarried(lifted.front(), lifter.role);
    copySymbols();
  }
  return lifter.hasRefused() ? llvm::createStringError(lifter.obstacle)
                             : llvm::Error::success();
}

/// A copy of the module of `function`. Null if that frees nothing, or if its
/// frees have to be followed as it is lifted.
static OwningOpRef<Operation *> copyWithoutFrees(FunctionOpInterface function,
                                                 Role role) {
  Operation *table = function->getParentOp();
  auto stop = [](Operation *op) {
    return isa<memref::DeallocOp, bufferization::DeallocOp>(op)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  if (!table || !table->hasTrait<OpTrait::SymbolTable>() ||
      !function->walk(stop).wasInterrupted() ||
      (role == Role::Rewritten && !freesSafely(function)))
    return nullptr;
  OwningOpRef<Operation *> copy = table->clone();
  stripDeallocation(cast<FunctionOpInterface>(
                        SymbolTable::lookupSymbolIn(*copy, function.getName())),
                    role);
  return copy;
}

llvm::Expected<LiftedPair> liftPair(FunctionOpInterface before,
                                    FunctionOpInterface after,
                                    const FunctionPair &pair) {
  MLIRContext *context = before.getContext();
  context->loadDialect<affine::AffineDialect, arith::ArithDialect,
                       func::FuncDialect, linalg::LinalgDialect,
                       scf::SCFDialect, tensor::TensorDialect, ub::UBDialect>();
  SmallVector<Type> arguments =
      llvm::map_to_vector(before.getArgumentTypes(), getLiftedType);
  arguments.append(countOutSizes(before, after, after.getNumArguments()),
                   IndexType::get(context));
  SmallVector<Type> results =
      llvm::map_to_vector(before.getResultTypes(), getLiftedType);
  for (Type type : before.getArgumentTypes())
    if (isa<MemRefType>(type))
      results.push_back(getLiftedType(type));

  auto type = FunctionType::get(context, arguments, results);
  LiftedPair liftedPair;
  auto lift = [&](FunctionOpInterface function, Role role) {
    auto lifted =
        func::FuncOp::create(function.getLoc(), function.getName(), type);
    lifted.addEntryBlock();
    liftedPair.owners.emplace_back(ModuleOp::create(function.getLoc()))
        ->push_back(lifted);
    (role == Role::Original ? liftedPair.before : liftedPair.after) = lifted;
    return FunctionLifter(function, before, after, pair, lifted, role).run();
  };
  for (Role role : {Role::Original, Role::Rewritten}) {
    FunctionOpInterface function = role == Role::Original ? before : after;
    OwningOpRef<Operation *> stripped = copyWithoutFrees(function, role);
    if (stripped)
      function = cast<FunctionOpInterface>(
          SymbolTable::lookupSymbolIn(*stripped, function.getName()));
    if (llvm::Error error = lift(function, role))
      return error;
  }
  return liftedPair;
}

} // namespace mlir::kerf::validate
