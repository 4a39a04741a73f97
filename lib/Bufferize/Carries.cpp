//===- Carries.cpp - Chooses between an iter_arg and its init -------------===//

#include "../Buffers/Timeline.h"
#include "../Support/IterArg.h"
#include "Prepare.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

void kerf::bypassUnchanged(LoopLikeOpInterface loop, RewriterBase &rewriter) {
  auto whileLoop = dyn_cast<scf::WhileOp>(loop.getOperation());
  for (auto [init, argument, yielded] :
       llvm::zip_equal(loop.getInits(), loop.getRegionIterArgs(),
                       llvm::to_vector(loop.getYieldedValues()))) {
    if (!isTensor(init.getType()))
      continue;
    auto forwarded = dyn_cast<BlockArgument>(yielded);
    if (!whileLoop && yielded == argument) {
      rewriter.replaceAllUsesWith(argument, init);
      rewriter.replaceAllUsesWith(IterArg::get(argument).result, init);
    } else if (whileLoop && forwarded &&
               forwarded.getOwner() == whileLoop.getAfterBody() &&
               whileLoop.getConditionOp().getArgs()[forwarded.getArgNumber()] ==
                   argument) {
      rewriter.replaceAllUsesWith(argument, init);
      rewriter.replaceAllUsesWith(forwarded, init);
      rewriter.replaceAllUsesWith(loop->getResult(forwarded.getArgNumber()),
                                  init);
    }
  }
}

/// The one insert by which a nest of loops changes the last of `arguments`.
/// Appends the iter_args of the inner loops on the way to it.
static tensor::InsertSliceOp
findOnlyInsert(scf::ForOp loop, SmallVectorImpl<BlockArgument> &arguments) {
  Value yielded = IterArg::get(arguments.back()).yielded->get();
  while (yielded.getDefiningOp<scf::ForOp>()) {
    IterArg carried = IterArg::get(yielded);
    if (carried.init->get() != arguments.back())
      return {};
    arguments.push_back(carried.argument);
    yielded = carried.yielded->get();
  }
  auto insert = yielded.getDefiningOp<tensor::InsertSliceOp>();
  return insert && insert.getDest() == arguments.back() ? insert : nullptr;
}

/// How far apart the values of `offset` in two iterations are at least.
static int64_t getPitch(SymInt offset, scf::ForOp loop,
                        IndexAnalysis &indices) {
  int64_t pitch = 0;
  for (auto [atom, coefficient] : offset.getTerms()) {
    Value origin = atom->kind == Atom::Kind::Symbol
                       ? indices.getOrigin(atom).value
                       : Value();
    if (origin == loop.getInductionVar())
      pitch = std::abs(coefficient);
    else if (!origin || !loop.isDefinedOutsideOfLoop(origin))
      return 0;
  }
  return pitch;
}

/// Whether `read` misses what `written` is in each other iteration.
static bool missesOtherIterations(BoxRef read, BoxRef written, scf::ForOp loop,
                                  IndexAnalysis &indices) {
  return llvm::any_of(llvm::zip_equal(read, written), [&](auto spans) {
    auto [lhs, rhs] = spans;
    int64_t pitch = getPitch(rhs.offset, loop, indices);
    return pitch > 0 && lhs.offset == rhs.offset && lhs.stride == 1 &&
           rhs.stride == 1 && Facts().provesAtMost(lhs.size, pitch) &&
           Facts().provesAtMost(rhs.size, pitch);
  });
}

void kerf::sliceCarriedInstead(scf::ForOp loop, IndexAnalysis &indices,
                               RewriterBase &rewriter) {
  constexpr unsigned kMaxUses = 16;
  for (auto [init, argument] :
       llvm::zip_equal(loop.getInits(), loop.getRegionIterArgs())) {
    if (!isTensor(init.getType()) || init.hasOneUse() ||
        init.hasNUsesOrMore(kMaxUses))
      continue;
    SmallVector<BlockArgument> arguments = {argument};
    tensor::InsertSliceOp insert = findOnlyInsert(loop, arguments);
    if (!insert)
      continue;
    Box written = indices.getBox(SliceOp::get(insert));
    for (Operation *user : llvm::to_vector(init.getUsers())) {
      if (!isa<tensor::ExtractSliceOp>(user))
        continue;
      // To stop short of the innermost loop around it would cost that a copy.
      Value source;
      for (BlockArgument each : arguments) {
        auto owner = cast<scf::ForOp>(each.getOwner()->getParentOp());
        if (!owner->isAncestor(user))
          break;
        source = missesOtherIterations(indices.getBox(SliceOp::get(user)),
                                       written, owner, indices)
                     ? each
                     : Value();
        if (!source)
          break;
      }
      if (source)
        rewriter.modifyOpInPlace(user, [&] { user->setOperand(0, source); });
    }
  }
}
