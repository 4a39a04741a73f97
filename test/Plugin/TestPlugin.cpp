//===- TestPlugin.cpp - A user's dialect and passes, for tests ------------===//

#include "kerf/Interfaces/ExpandOpInterface.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;
using Expanded = FailureOr<SmallVector<Value>>;

namespace {
/// `"my.window"(%source) {offset = N}` is a slice of a tensor or memref of rank
/// 1. It has no expansion without an offset.
struct WindowOp : Op<WindowOp, OpTrait::OneOperand, OpTrait::OneResult,
                     OpTrait::OneTypedResult<ShapedType>::Impl,
                     kerf::ExpandOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(WindowOp)
  using Op::Op;
  static StringRef getOperationName() { return "my.window"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  Value lower(OpBuilder &builder, int64_t shift) {
    auto offset = (*this)->getAttrOfType<IntegerAttr>("offset");
    if (!offset)
      return nullptr;
    OpFoldResult first = builder.getIndexAttr(offset.getInt() + shift),
                 size = builder.getIndexAttr(getType().getDimSize(0)),
                 one = builder.getIndexAttr(1);
    Location loc = builder.getUnknownLoc();
    if (isa<MemRefType>(getOperand().getType()))
      return memref::SubViewOp::create(builder, loc, getOperand(), first, size,
                                       one);
    return tensor::ExtractSliceOp::create(builder, loc, getOperand(), first,
                                          size, one);
  }

  Expanded expand(OpBuilder &builder) {
    // A hook may fail after it has built something.
    arith::ConstantOp::create(builder, getLoc(), builder.getIndexAttr(0));
    if (Value slice = lower(builder, 0))
      return SmallVector<Value>{slice};
    return failure();
  }
};

/// `"my.macro"` means the ops of its block, and gives the operands of the last.
/// `{fault = "..."}` makes its hook go wrong.
struct MacroOp : Op<MacroOp, OpTrait::OneRegion, OpTrait::NoTerminator,
                    OpTrait::SingleBlock, kerf::ExpandOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(MacroOp)
  using Op::Op;
  static StringRef getOperationName() { return "my.macro"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  Expanded expand(OpBuilder &builder) {
    Operation *op = getOperation();
    auto fault = op->getAttrOfType<StringAttr>("fault");
    if (fault && fault == "endless")
      return SmallVector<Value>(builder.clone(*op)->getResults());
    if (fault && fault == "own result")
      return SmallVector<Value>(op->getResults());
    IRMapping copies;
    Operation *last = nullptr;
    for (Operation &inner : *getBody())
      last = builder.clone(inner, copies);
    SmallVector<Value> results(last->getOperands());
    last->erase();
    if (fault && fault == "invalid")
      results[0].getDefiningOp()->eraseOperand(0);
    return results;
  }
};

struct YieldOp : Op<YieldOp, OpTrait::ZeroResults> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(YieldOp)
  using Op::Op;
  static StringRef getOperationName() { return "my.yield"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
};

struct MyDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(MyDialect)
  static StringRef getDialectNamespace() { return "my"; }

  explicit MyDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<MyDialect>()) {
    addOperations<MacroOp, WindowOp, YieldOp>();
  }
};

/// Lowers `my.window`, wrongly unless `shift` is 0.
struct LowerPass : PassWrapper<LowerPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LowerPass)
  LowerPass() = default;
  LowerPass(const LowerPass &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "my-lower"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<memref::MemRefDialect, tensor::TensorDialect>();
  }

  void runOnOperation() override {
    getOperation()->walk([&](WindowOp op) {
      OpBuilder builder(op);
      op.getResult().replaceAllUsesWith(op.lower(builder, shift));
      op.erase();
    });
  }

  Option<int64_t> shift{*this, "shift", llvm::cl::init(0)};
  Option<std::string> note{*this, "note"};
};

/// Swaps the operands of each `arith.subi`. If `fragile`, crashes without one.
struct SwapPass : PassWrapper<SwapPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SwapPass)
  SwapPass() = default;
  SwapPass(const SwapPass &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "my-swap"; }

  void runOnOperation() override {
    bool hasSwapped = false;
    getOperation()->walk([&](arith::SubIOp op) {
      op->setOperands({op.getRhs(), op.getLhs()});
      hasSwapped = true;
    });
    if (isFragile && !hasSwapped)
      std::abort();
  }

  Option<bool> isFragile{*this, "fragile"};
};
} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "My", "1", [] {
            PassRegistration<LowerPass>();
            PassRegistration<SwapPass>();
          }};
}

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "My", "1",
          [](DialectRegistry *registry) { registry->insert<MyDialect>(); }};
}
