//===- Expansion.cpp - A function in terms of upstream's ops --------------===//

#include "Expansion.h"

#include "Origins.h"
#include "kerf/Interfaces/ExpandOpInterface.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Threading.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

void interpreter::loadKnownDialects(MLIRContext &context) {
  context.loadDialect<
      affine::AffineDialect, arith::ArithDialect,
      bufferization::BufferizationDialect, cf::ControlFlowDialect,
      complex::ComplexDialect, func::FuncDialect, index::IndexDialect,
      linalg::LinalgDialect, math::MathDialect, memref::MemRefDialect,
      scf::SCFDialect, tensor::TensorDialect, ub::UBDialect,
      vector::VectorDialect>();
}

namespace {
/// These bound the expansion of one op of the user's.
constexpr unsigned maxExpansionDepth = 64;
constexpr size_t maxExpandedOps = 1'000'000;

class Expander {
public:
  Expander(Excerpt &copy, std::optional<Outcome> &fault);

  /// Expands all that `root` holds.
  LogicalResult expandIn(Operation *root, unsigned depth);

  bool hasChanged = false;

private:
  LogicalResult visit(Operation *op, unsigned depth);
  LogicalResult expand(ExpandOpInterface op, unsigned depth);
  LogicalResult check(Operation *op, ArrayRef<Operation *> built,
                      ValueRange results);
  LogicalResult refuse(Operation *op, const Twine &reason);

  Excerpt &copy;
  std::optional<Outcome> &fault;
  size_t numBuilt = 0;
  std::string firstError;
  std::optional<ScopedDiagnosticHandler> handler;
};
} // namespace

Expander::Expander(Excerpt &copy, std::optional<Outcome> &fault)
    : copy(copy), fault(fault) {
  // The host's passes may be reporting on other threads.
  handler.emplace(copy.getRoot()->getContext(),
                  [this, thread = llvm::get_threadid()](Diagnostic &report) {
                    if (llvm::get_threadid() != thread)
                      return failure();
                    if (firstError.empty())
                      firstError = report.str();
                    return success();
                  });
}

LogicalResult Expander::refuse(Operation *op, const Twine &reason) {
  Outcome &outcome = fault.emplace();
  outcome.kind = Outcome::Kind::Unsupported;
  outcome.op = getOrigin(op);
  outcome.reason = ("its expansion " + reason).str();
  return failure();
}

/// Whether `value` is there once `op` is gone, for all that used its results.
static bool isAvailable(Value value, Operation *op) {
  return value.getDefiningOp() != op &&
         DominanceInfo().properlyDominates(value, op);
}

/// Checks the ops that were built and the values that were given for `op`.
LogicalResult Expander::check(Operation *op, ArrayRef<Operation *> built,
                              ValueRange results) {
  if (results.size() != op->getNumResults())
    return refuse(op, llvm::formatv("gives {0} values for {1} results",
                                    results.size(), op->getNumResults()));
  for (auto [value, result] : llvm::zip_equal(results, op->getResults()))
    if (!value || value.getType() != result.getType())
      return refuse(op,
                    llvm::formatv("gives no {0} for result {1}",
                                  result.getType(), result.getResultNumber()));

  firstError.clear();
  SmallVector<Value> used(results);
  DenseSet<Operation *> own;
  for (Operation *top : built) {
    copy.addSymbolsOf(top);
    SymbolTableCollection symbols;
    bool isValid = succeeded(verify(top));
    top->walk([&](Operation *inner) {
      own.insert(inner);
      llvm::append_range(used, inner->getOperands());
      if (auto user = dyn_cast<SymbolUserOpInterface>(inner); user && isValid)
        isValid = succeeded(user.verifySymbolUses(symbols));
    });
    if (!isValid)
      return refuse(op, "is invalid IR: " + firstError);
  }
  for (Value value : used) {
    Operation *owner = isa<OpResult>(value)
                           ? value.getDefiningOp()
                           : value.getParentBlock()->getParentOp();
    if (!own.contains(owner) && !isAvailable(value, op))
      return refuse(op, "uses a value that is not defined before the op");
  }
  return success();
}

/// Has all in `top` stand for what `op` does. Copies of the ops in its regions
/// keep their own origins.
static size_t adopt(Operation *top, Operation *op) {
  size_t count = 0;
  top->walk([&](Operation *inner) {
    ++count;
    if (!getOrigin(op)->isAncestor(getOrigin(inner)))
      inner->setLoc(op->getLoc());
  });
  return count;
}

LogicalResult Expander::expand(ExpandOpInterface op, unsigned depth) {
  if (depth == 0)
    numBuilt = 0;
  if (depth == maxExpansionDepth)
    return refuse(op, llvm::formatv("does not end: it is {0} levels deep at "
                                    "'{1}'",
                                    depth, op->getName()));
  Operation *previous = op->getPrevNode();
  OpBuilder builder(op);
  FailureOr<SmallVector<Value>> results = op.expand(builder);
  SmallVector<Operation *> built;
  for (Operation *top = op->getPrevNode(); top != previous;
       top = top->getPrevNode())
    built.push_back(top);
  if (failed(results)) {
    for (Operation *top : built)
      top->erase();
    return expandIn(op, depth);
  }

  std::reverse(built.begin(), built.end());
  for (Operation *top : built)
    numBuilt += adopt(top, op);
  if (numBuilt > maxExpandedOps)
    return refuse(op, llvm::formatv("has more than {0:N} ops", maxExpandedOps));
  if (failed(check(op, built, *results)))
    return failure();
  op->replaceAllUsesWith(*results);
  op->erase();
  hasChanged = true;
  for (Operation *top : built)
    if (failed(visit(top, depth + 1)))
      return failure();
  return success();
}

LogicalResult Expander::visit(Operation *op, unsigned depth) {
  auto expandable = dyn_cast<ExpandOpInterface>(op);
  return expandable ? expand(expandable, depth) : expandIn(op, depth);
}

LogicalResult Expander::expandIn(Operation *root, unsigned depth) {
  for (Region &region : root->getRegions())
    for (Operation &op : llvm::make_early_inc_range(region.getOps()))
      if (failed(visit(&op, depth)))
        return failure();
  return success();
}

static void linkToOrigins(Operation *original, Operation *copy) {
  SmallVector<Operation *> origins;
  original->walk([&](Operation *op) { origins.push_back(op); });
  Operation **next = origins.begin();
  copy->walk([&](Operation *op) { op->setLoc(getLocationOfCopy(*next++)); });
}

/// Spares the copy to those who have no such op.
static bool mayExpand(Operation *function) {
  return function->mightHaveTrait<OpTrait::IsIsolatedFromAbove>() &&
         llvm::any_of(function->getContext()->getRegisteredOperations(),
                      [](RegisteredOperationName name) {
                        return name.hasInterface<ExpandOpInterface>();
                      });
}

Expansion::Expansion(Operation *function) : function(function) {
  if (!mayExpand(function))
    return;
  loadKnownDialects(*function->getContext());
  // An expansion may call a function that the excerpt then gains.
  SmallVector<Operation *> pending;
  copy.emplace(function, function->getParentWithTrait<OpTrait::SymbolTable>(),
               [&](Operation *original, Operation *added) {
                 linkToOrigins(original, added);
                 pending.push_back(added);
               });
  Expander expander(*copy, fault);
  while (!pending.empty() && !fault)
    (void)expander.expandIn(pending.pop_back_val(), 0);
  if (fault || !expander.hasChanged)
    copy.reset();
}
