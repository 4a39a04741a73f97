//===- Trimming.cpp - The rule that writes only what is read --------------===//

#include "../Window.h"
#include "../WriteRun.h"

using namespace mlir;
using namespace mlir::kerf;

/// Shrinks the insert `write` to its part within `hull`.
static LogicalResult trimTo(RuleContext &ctx, const Access &write,
                            BoxRef hull) {
  SliceOp slice = SliceOp::get(write.op);
  Facts facts;
  write.assumeValid(ctx.indices, facts);
  Box inside = trim(write.box, hull, facts), target = write.box;
  SmallVector<int64_t, 4> sizes(slice.getStaticSizes());
  for (auto [part, span, size] : llvm::zip_equal(inside, target, sizes)) {
    if (part.size != span.size) {
      span = compose(span, part);
      size = toStatic(part.size);
    }
  }
  IndexBuilder builder(ctx, write.op, write.op);
  if (target == write.box || !builder.canBuild(target) ||
      hasStructuralEncoding(slice.getPart()) ||
      hasStructuralEncoding(slice.getWhole()))
    return failure();
  auto apply = [&] {
    Box part;
    SmallVector<int64_t, 4> shape;
    for (unsigned dim : slice.getKeptDims()) {
      part.push_back(inside[dim]);
      shape.push_back(sizes[dim]);
    }
    redirectWrite(ctx, write,
                  createExtract(ctx, slice.getPart(), part, shape, builder),
                  Window::getBox(write.getTensor(), target, sizes), builder);
  };
  return ctx.rewrite({edit::Respell{slice}, edit::Narrow{write.op}}, apply,
                     write.op);
}

///   %u = insert_slice %x into %t[0] [8]
///   %r = extract_slice %u[6] [4]
/// =>
///   %u = insert_slice (extract_slice %x[6] [2]) into %t[6] [2]
LogicalResult rules::trimWrites(Operation *op, RuleContext &ctx) {
  if (!isSequentialWrite(op, ctx))
    return failure();
  VersionUsers users = VersionUsers::get(op->getResult(0), ctx);
  if (users.next || users.seesAll || users.reads.empty())
    return failure();
  Box hull = Access::get(users.reads.front(), ctx.indices)->box;
  bool changed = false;
  visitRun(op, users, ctx, [&](const Access &write, ArrayRef<Access> reads) {
    for (const Access &read : reads)
      for (auto [seen, span] : llvm::zip_equal(hull, read.box))
        seen = getHull(seen, span).value_or(Span{0, SymInt::unknown(), 1});
    changed |= SliceOp::get(write.op) && succeeded(trimTo(ctx, write, hull));
  });
  return success(changed);
}
