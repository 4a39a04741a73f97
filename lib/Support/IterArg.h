//===- IterArg.h - The names of one value that a loop carries ---*- C++ -*-===//

#ifndef KERF_LIB_SUPPORT_ITERARG_H
#define KERF_LIB_SUPPORT_ITERARG_H

#include "mlir/Interfaces/LoopLikeInterface.h"

namespace mlir::kerf {

/// What the `getTiedLoop` methods give, in constant time. Those search, which
/// is quadratic over a wide loop. Whatever a loop does not have is null.
struct IterArg {
  /// All null unless `init` starts an iter_arg of the loop that owns it.
  static IterArg get(OpOperand &init) {
    auto loop = cast<LoopLikeOpInterface>(init.getOwner());
    MutableArrayRef<OpOperand> inits = loop.getInitsMutable();
    return inits.empty() ? IterArg() : get(loop, &init - inits.begin());
  }

  /// `value` is a result of a loop, or an argument of its body.
  static IterArg get(Value value) {
    if (auto result = dyn_cast<OpResult>(value))
      return get(cast<LoopLikeOpInterface>(result.getOwner()),
                 result.getResultNumber());
    auto argument = cast<BlockArgument>(value);
    auto loop = cast<LoopLikeOpInterface>(argument.getOwner()->getParentOp());
    Block::BlockArgListType all = loop.getRegionIterArgs();
    return all.empty() ? IterArg()
                       : get(loop, int64_t(argument.getArgNumber()) -
                                       all.front().getArgNumber());
  }

  OpOperand *init = nullptr;
  BlockArgument argument = {};
  OpOperand *yielded = nullptr;
  OpResult result = {};

private:
  static IterArg get(LoopLikeOpInterface loop, int64_t number) {
    Block::BlockArgListType arguments = loop.getRegionIterArgs();
    if (number < 0 || number >= int64_t(arguments.size()))
      return {};
    IterArg tied{&loop.getInitsMutable()[number], arguments[number]};
    if (auto yielded = loop.getYieldedValuesMutable())
      tied.yielded = &(*yielded)[number];
    if (std::optional<ResultRange> results = loop.getLoopResults())
      tied.result = (*results)[number];
    return tied;
  }
};

} // namespace mlir::kerf

#endif // KERF_LIB_SUPPORT_ITERARG_H
