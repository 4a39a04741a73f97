//===- Failures.cpp - The ways in which an op can fail --------------------===//

#include "Failures.h"

#include "kerf/Interfaces/BoxAccessOpInterface.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace mlir::kerf;

bool kerf::isViewOrEmpty(Operation *op) {
  return isa<tensor::ExtractSliceOp, tensor::CastOp, tensor::ExpandShapeOp,
             tensor::CollapseShapeOp, tensor::EmptyOp>(op);
}

bool kerf::touchesElements(Operation *op) {
  if (isa<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp,
          tensor::ExtractOp, tensor::InsertOp, tensor::PadOp, tensor::ConcatOp,
          tensor::SplatOp, tensor::GenerateOp, tensor::GatherOp,
          tensor::ScatterOp, vector::TransferReadOp, vector::TransferWriteOp,
          linalg::PackOp, linalg::UnPackOp, linalg::LinalgOp>(op))
    return true;
  return isa_and_present<arith::ArithDialect, math::MathDialect>(
             op->getDialect()) &&
         op->getNumOperands() > 0 &&
         isa<TensorType>(op->getOperand(0).getType());
}

bool kerf::isForeignComputation(Operation *op) {
  return isa_and_nonnull<DestinationStyleOpInterface>(op) &&
         !isa<BoxAccessOpInterface>(op) &&
         !isa<linalg::LinalgDialect, tensor::TensorDialect,
              vector::VectorDialect, scf::SCFDialect,
              bufferization::BufferizationDialect>(op->getDialect()) &&
         isMemoryEffectFree(op);
}

static bool hasUnsafeDivisor(AffineMap map) {
  return llvm::any_of(map.getResults(), [](AffineExpr result) {
    WalkResult walk = result.walk([](AffineExpr expr) {
      auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
      if (!binary || expr.getKind() == AffineExprKind::Add ||
          expr.getKind() == AffineExprKind::Mul)
        return WalkResult::advance();
      auto divisor = dyn_cast<AffineConstantExpr>(binary.getRHS());
      return WalkResult(success(divisor && divisor.getValue() > 0));
    });
    return walk.wasInterrupted();
  });
}

/// Whether `op` divides by what may be 0, or -1 for a signed division.
static bool hasUnsafeDivisor(Operation *op) {
  bool isSigned = isa<arith::DivSIOp, arith::CeilDivSIOp, arith::FloorDivSIOp,
                      arith::RemSIOp, index::DivSOp, index::CeilDivSOp,
                      index::FloorDivSOp, index::RemSOp>(op);
  if (isSigned || isa<arith::DivUIOp, arith::CeilDivUIOp, arith::RemUIOp,
                      index::DivUOp, index::CeilDivUOp, index::RemUOp>(op)) {
    APInt divisor;
    return !matchPattern(op->getOperand(1), m_ConstantInt(&divisor)) ||
           divisor.isZero() || (isSigned && divisor.isAllOnes());
  }
  if (isa<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(op))
    return hasUnsafeDivisor(op->getAttrOfType<AffineMapAttr>("map").getValue());
  if (auto generic = dyn_cast<linalg::GenericOp>(op))
    return llvm::any_of(generic.getIndexingMapsArray(),
                        [](AffineMap map) { return hasUnsafeDivisor(map); });
  if (auto split = dyn_cast<affine::AffineDelinearizeIndexOp>(op))
    return !split.getDynamicBasis().empty();
  // A negative power divides by the base.
  return isa<math::IPowIOp>(op);
}

static bool mayTrapItself(Operation *op) {
  if (op->hasTrait<OpTrait::ConstantLike>())
    return false;
  return !isa_and_present<affine::AffineDialect, arith::ArithDialect,
                          complex::ComplexDialect, index::IndexDialect,
                          linalg::LinalgDialect, math::MathDialect,
                          tensor::TensorDialect, vector::VectorDialect>(
             op->getDialect()) ||
         isa<LoopLikeOpInterface, affine::AffineIfOp>(op) || !isPure(op) ||
         hasUnsafeDivisor(op);
}

static bool anyOpIn(Operation *root, function_ref<bool(Operation *)> holds) {
  return root
      ->walk([&](Operation *op) { return WalkResult(failure(holds(op))); })
      .wasInterrupted();
}

bool kerf::mayTrap(Operation *op) { return anyOpIn(op, mayTrapItself); }

bool kerf::mayFail(Operation *op) {
  return anyOpIn(op, [](Operation *each) {
    return touchesElements(each) || mayTrapItself(each);
  });
}

bool kerf::mayTrapOnPoison(Operation *loop, Value argument) {
  SetVector<Value> poisoned;
  poisoned.insert(argument);
  auto poisonAllOf = [&](Operation *op) {
    if (op != loop)
      poisoned.insert_range(op->getResults());
    if (auto inner = dyn_cast<LoopLikeOpInterface>(op))
      poisoned.insert_range(inner.getRegionIterArgs());
  };
  // NOLINTNEXTLINE(modernize-loop-convert): the set grows meanwhile.
  for (size_t next = 0; next < poisoned.size(); ++next) {
    for (Operation *user : poisoned[next].getUsers()) {
      if (isa<tensor::ParallelInsertSliceOp>(user))
        poisonAllOf(user->getParentOp()->getParentOp());
      else if (isa<scf::YieldOp, linalg::YieldOp, tensor::YieldOp>(user))
        poisonAllOf(user->getParentOp());
      else if ((isa<scf::ForOp, scf::ForallOp>(user) &&
                isa<TensorType>(poisoned[next].getType())) ||
               !mayTrap(user))
        poisonAllOf(user);
      else
        return true;
    }
  }
  return false;
}

bool kerf::mayNotReturn(Operation *op) {
  if (isa_and_present<tensor::TensorDialect, arith::ArithDialect,
                      linalg::LinalgDialect,
                      bufferization::BufferizationDialect>(op->getDialect()))
    return false;
  if (isa<CallOpInterface, scf::WhileOp>(op) || op->getNumSuccessors() > 0)
    return true;
  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  if (!interface)
    return !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>();
  // An assertion is an effect on nothing in particular.
  SmallVector<MemoryEffects::EffectInstance, 2> effects;
  interface.getEffects(effects);
  return llvm::any_of(effects, [](const MemoryEffects::EffectInstance &effect) {
    return !effect.getValue();
  });
}

bool kerf::holdsGuard(Operation *op) {
  return anyOpIn(
      op, [&](Operation *each) { return each != op && mayNotReturn(each); });
}
