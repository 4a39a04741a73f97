//===- Entry.cpp - Prepare LLVM IR to be called with words ----------------===//

#include "Entry.h"
#include "Runtime.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
namespace execute = mlir::kerf::execute;

namespace {
/// Reads or writes consecutive words.
class Words {
public:
  Words(IRBuilder<> &builder, Value *start) : builder(builder), start(start) {}

  Value *load(Type *type);
  void store(Value *value);

private:
  Value *next() {
    return builder.CreateConstGEP1_64(builder.getInt64Ty(), start, count++);
  }

  IRBuilder<> &builder;
  Value *start;
  uint64_t count = 0;
};
} // namespace

Value *Words::load(Type *type) {
  Value *value = PoisonValue::get(type);
  if (auto *vector = dyn_cast<FixedVectorType>(type)) {
    for (unsigned i = 0; i < vector->getNumElements(); ++i)
      value =
          builder.CreateInsertElement(value, load(vector->getElementType()), i);
    return value;
  }
  if (type->isAggregateType()) {
    for (unsigned i = 0;
         Type *member = ExtractValueInst::getIndexedType(type, i); ++i)
      value = builder.CreateInsertValue(value, load(member), i);
    return value;
  }
  value = builder.CreateLoad(builder.getInt64Ty(), next());
  if (type->isPointerTy())
    return builder.CreateIntToPtr(value, type);
  value = builder.CreateTrunc(value,
                              builder.getIntNTy(type->getScalarSizeInBits()));
  return builder.CreateBitCast(value, type);
}

void Words::store(Value *value) {
  Type *type = value->getType();
  if (auto *vector = dyn_cast<FixedVectorType>(type)) {
    for (unsigned i = 0; i < vector->getNumElements(); ++i)
      store(builder.CreateExtractElement(value, i));
    return;
  }
  if (type->isAggregateType()) {
    for (unsigned i = 0; ExtractValueInst::getIndexedType(type, i); ++i)
      store(builder.CreateExtractValue(value, i));
    return;
  }
  unsigned width = type->isPointerTy() ? 64 : type->getScalarSizeInBits();
  value = builder.CreateBitOrPointerCast(value, builder.getIntNTy(width));
  value = builder.CreateZExt(value, builder.getInt64Ty());
  builder.CreateStore(value, next());
}

void execute::defineEntry(Function &function) {
  // The body moves into the entry, which saves compiling a call.
  ValueToValueMapTy mapping;
  Function &body =
      function.use_empty() ? function : *CloneFunction(&function, mapping);
  IRBuilder<> builder(function.getContext());
  Function *entry = Function::Create(
      llvm::FunctionType::get(builder.getVoidTy(),
                              {builder.getPtrTy(), builder.getPtrTy()},
                              /*isVarArg=*/false),
      Function::ExternalLinkage, kEntryFunction, function.getParent());
  entry->splice(entry->end(), &body);

  builder.SetInsertPoint(entry->front().begin());
  Words arguments(builder, entry->getArg(0));
  for (Argument &argument : body.args())
    argument.replaceAllUsesWith(arguments.load(argument.getType()));
  body.eraseFromParent();

  for (BasicBlock &block : *entry) {
    auto *exit = dyn_cast<ReturnInst>(block.getTerminator());
    if (!exit || !exit->getReturnValue())
      continue;
    builder.SetInsertPoint(exit);
    Words(builder, entry->getArg(1)).store(exit->getReturnValue());
    builder.CreateRetVoid();
    exit->eraseFromParent();
  }
}

bool execute::defineAsEvent(Function &declaration) {
  auto isScalar = [](llvm::Type *type) {
    return (type->isIntegerTy() || type->isFloatingPointTy()) &&
           type->getScalarSizeInBits() <= 64;
  };
  if (!declaration.getReturnType()->isVoidTy() ||
      !all_of(declaration.getFunctionType()->params(), isScalar))
    return false;

  IRBuilder<> builder(
      BasicBlock::Create(declaration.getContext(), "", &declaration));
  llvm::Type *word = builder.getInt64Ty();
  llvm::Value *count = builder.getInt64(declaration.arg_size());
  llvm::Value *operands = builder.CreateAlloca(word, count);
  llvm::Value *returns = builder.getTrue();
  Words words(builder, operands);
  for (Argument &argument : declaration.args()) {
    words.store(&argument);
    if (argument.getType()->isIntegerTy(1))
      returns = builder.CreateAnd(returns, &argument);
  }
  FunctionCallee record = declaration.getParent()->getOrInsertFunction(
      kEventFunction, builder.getVoidTy(), builder.getPtrTy(),
      builder.getPtrTy(), word, word);
  builder.CreateCall(record,
                     {builder.CreateGlobalString(declaration.getName()),
                      operands, count, builder.CreateZExt(returns, word)});
  builder.CreateRetVoid();
  return true;
}
