//===- Versions.cpp - Rules that keep one version of a tensor alive -------===//

#include "../../Support/IterArg.h"
#include "../Joiners.h"
#include "../Producer.h"
#include "../Updates.h"
#include "../WriteRun.h"

using namespace mlir;
using namespace mlir::kerf;

/// The most writes or pieces that a rule here looks at.
static constexpr size_t kMaxSteps = 32;

///   %k = insert_slice %x into (extract_slice %t[0] [8])[%i] [1]
///   %v = insert_slice %y into (extract_slice %t[8] [8])[%i] [1]
///   %r = concat %k, %v    (or two inserts into %t)
/// =>
///   %u = insert_slice %x into %t[%i] [1]
///   %r = insert_slice %y into %u[8 + %i] [1]
///
/// Other users of %k and %v get slices of %r.
LogicalResult rules::updateInPlace(Operation *op, RuleContext &ctx) {
  SmallVector<edit::SliceUpdate> updates;
  SmallVector<Operation *> joiners{op};
  SmallVector<Box> places;
  Value whole;
  auto addPieces = [&](Operation *joiner) {
    Facts facts;
    return llvm::all_of(
        ctx.pieces.getAll(joiner, facts), [&](const Piece &piece) {
          auto update = findUpdate(ctx, piece.getData(), op->getBlock());
          if (!update || (whole && update->extract.getWhole() != whole) ||
              !canStandFor(update->extract.getWhole(),
                           op->getResult(0).getType()) ||
              !provesSame(ctx.indices.getBox(update->extract), piece.place) ||
              llvm::any_of(places, [&](BoxRef other) {
                return isDisjoint(other, piece.place) != Truth::Yes;
              }))
            return false;
          whole = update->extract.getWhole();
          updates.push_back(*update);
          places.push_back(piece.place);
          return updates.size() <= kMaxSteps;
        });
  };
  if (!getWrittenTensor(op->getOperand(0).getDefiningOp()) &&
      isa<tensor::InsertSliceOp>(op))
    return failure();
  if (!addPieces(op))
    return failure();
  while (isa<tensor::InsertSliceOp>(op) &&
         joiners.front()->getOperand(1) != whole) {
    auto earlier =
        joiners.front()->getOperand(1).getDefiningOp<tensor::InsertSliceOp>();
    if (!earlier || !isOnlyUsedBy(earlier, joiners.front()) ||
        !addPieces(earlier))
      return failure();
    joiners.insert(joiners.begin(), earlier);
  }
  if (updates.size() < 2 ||
      llvm::all_of(updates,
                   [](const auto &each) { return each.writes.empty(); }) ||
      ctx.indices.getShape(whole) != ctx.indices.getShape(op->getResult(0)))
    return failure();
  return updateWhole(ctx, updates, joiners);
}

/// The one use that writes over `version`, if all others just read boxes.
static OpOperand *findOverwrite(Value version, RuleContext &ctx) {
  Operation *next = version.hasNUsesOrMore(kMaxSteps)
                        ? nullptr
                        : VersionUsers::get(version, ctx).next;
  return next && next->getBlock() == version.getParentBlock()
             ? getWrittenTensor(next)
             : nullptr;
}

///   %s = extract_slice %t[8] [4]
///   %u = insert_slice %x into %t[0] [4]
///   use %s
/// =>
///   %u = insert_slice %x into %t[0] [4]
///   use (extract_slice %u[8] [4])
LogicalResult rules::readPastWrite(Operation *op, RuleContext &ctx) {
  Value version = getReadTensor(op)->get(), result = op->getResult(0);
  Block *block = op->getBlock();
  OpOperand *overwrite = findOverwrite(version, ctx);
  if (!overwrite || overwrite->getOwner()->getBlock() != block ||
      !ctx.getSite(op))
    return failure();
  // A slice is read where it is used.
  Operation *place = op;
  if (isa<tensor::ExtractSliceOp>(op)) {
    place = nullptr;
    for (Operation *user : result.getUsers()) {
      Operation *outer = block->findAncestorOpInBlock(*user);
      if (!outer)
        return failure();
      if (!place || ctx.order.isBefore(outer, place))
        place = outer;
    }
  }

  Site &site = *ctx.getSite(op);
  OpOperand *next = overwrite;
  for (size_t steps = 0;
       next && place && ctx.order.isBefore(next->getOwner(), place); ++steps) {
    Access write = *Access::get(next->getOwner(), ctx.indices);
    if (steps == kMaxSteps ||
        isDisjoint(write.box, site.box, site.facts) != Truth::Yes)
      return failure();
    version = write.op->getResult(0);
    next = findOverwrite(version, ctx);
  }
  if (next == overwrite || !ctx.speculator.mayDependOn(op, version))
    return failure();
  return ctx.rewrite({edit::ReadNewer{op, overwrite, version}}, [&] {
    if (place != op)
      ctx.moveOpBefore(op, place);
    ctx.modifyOpInPlace(op, [&] { site.tensorOperand->set(version); });
  });
}

///   scf.for %i iter_args(%a = %t) {
///     %s = extract_slice %t[%i] [1]
///     scf.yield (insert_slice f(%s) into %a[%i] [1]) }
/// =>
///     %s = extract_slice %a[%i] [1]
LogicalResult rules::readOfInit(Operation *op, RuleContext &ctx) {
  auto loop = dyn_cast<scf::ForOp>(op->getParentOp());
  Value tensor = op->getOperand(0);
  if (!loop || !loop.isDefinedOutsideOfLoop(tensor) ||
      tensor.hasNUsesOrMore(kMaxSteps))
    return failure();
  for (OpOperand &init : tensor.getUses()) {
    if (init.getOwner() != loop)
      continue;
    IterArg carried = IterArg::get(init);
    BlockArgument iterArg = carried.argument;
    auto insert = carried.yielded->get().getDefiningOp<tensor::InsertSliceOp>();
    SymInt counter = ctx.indices.getValue(loop.getInductionVar());
    if (!insert || insert.getDest() != iterArg || counter.isConstant() ||
        ctx.indices.getOrigin(counter.getTerms().back().atom).value !=
            loop.getInductionVar())
      continue;
    auto isInvariant = [&](const Atom *atom) {
      Value origin = atom->kind == Atom::Kind::Symbol
                         ? ctx.indices.getOrigin(atom).value
                         : Value();
      return origin && loop.isDefinedOutsideOfLoop(origin);
    };
    BoxRef box = ctx.getSite(op)->box;
    if (provesSame(box, ctx.indices.getBox(SliceOp::get(insert))) &&
        movesClear(box, counter.getTerms().back().atom, isInvariant) &&
        ctx.speculator.mayDependOn(op, iterArg))
      return ctx.rewrite({edit::ReadNewer{op, &init, iterArg}}, [&] {
        ctx.modifyOpInPlace(op, [&] { op->setOperand(0, iterArg); });
      });
  }
  return failure();
}

/// The pad of `source` that adds the same border as `like`, if that and `user`
/// are its only users.
static tensor::PadOp findSamePad(Value source, Operation *user,
                                 tensor::PadOp like) {
  if (!source.hasNUses(2))
    return {};
  for (Operation *other : source.getUsers())
    if (auto pad = dyn_cast<tensor::PadOp>(other);
        pad && other != user && !pad.getNofold() &&
        pad->getBlock() == like->getBlock() &&
        pad.getStaticLow() == like.getStaticLow() &&
        pad.getStaticHigh() == like.getStaticHigh() &&
        pad.getType().hasStaticShape() && !pad.getType().getEncoding() &&
        getPaddingElement(pad) == getPaddingElement(like))
      return pad;
  return {};
}

///   %p = pad %a low[1, 0] high[1, 0] with %v
///   %r = pad (concat dim(1) %a, %b) low[1, 0] high[1, 0] with %v
/// =>
///   %u = insert_slice %a into (linalg.fill %v)[1, 0]
///   %p = extract_slice %u
///   %r = insert_slice %b into %u[1, 4]
///
/// This goes on through all the concats that lead to %a, as in a dense block.
LogicalResult rules::sharePadding(Operation *op, RuleContext &ctx) {
  auto outer = cast<tensor::PadOp>(op);
  auto last = outer.getSource().getDefiningOp<tensor::ConcatOp>();
  Uniform element = getPaddingElement(op);
  if (!last || !last->hasOneUse() || !element || outer.getNofold() ||
      op->getNumOperands() > 1 || !outer.getSourceType().hasStaticShape() ||
      outer.getType().getEncoding() || !Padding::get(outer, ctx.indices) ||
      outer.getStaticLow()[last.getDim()] != 0 ||
      outer.getStaticHigh()[last.getDim()] != 0)
    return failure();
  // From the outermost in: each concat, and the pad of its first operand.
  SmallVector<Operation *> concats, pads;
  size_t numInserts = 1;
  for (tensor::ConcatOp concat = last;
       concat && concat.getDim() == last.getDim();
       concat = concat->getOperand(0).getDefiningOp<tensor::ConcatOp>()) {
    tensor::PadOp pad = findSamePad(concat->getOperand(0), concat, outer);
    if (!pad || concat->getBlock() != op->getBlock() ||
        !ctx.order.isBefore(pad, concat) ||
        !llvm::all_of(concat.getInputs(), [&](Value input) {
          return getTensorType(input).hasStaticShape() &&
                 !getTensorType(input).getEncoding();
        }))
      break;
    concats.push_back(concat);
    pads.push_back(pad);
    numInserts += concat->getNumOperands() - 1;
  }
  if (pads.empty())
    return failure();

  auto apply = [&] {
    Padding padding = *Padding::get(outer, ctx.indices);
    IndexBuilder early(ctx, pads.back(), {});
    Value whole =
        createFill(ctx, element, outer.getType(), padding.shape, early);
    Span &span = padding.interior[last.getDim()] = {0, 0, 1};
    auto append = [&](Value data, Operation *place) {
      IndexBuilder builder(ctx, place, {});
      span = {span.offset + span.size, ctx.indices.getDim(data, last.getDim())};
      whole = createInsert(ctx, data, whole, padding.interior, builder);
    };
    append(pads.back()->getOperand(0), pads.back());
    for (auto [concat, pad] : llvm::reverse(llvm::zip_equal(concats, pads))) {
      IndexBuilder builder(ctx, pad, {});
      Value padded = pad->getResult(0);
      ctx.replaceOp(pad,
                    createExtract(ctx, whole,
                                  getWholeBox(ctx.indices.getShape(padded)),
                                  getTensorType(padded).getShape(), builder));
      for (Value input : concat->getOperands().drop_front())
        append(input, concat);
    }
    ctx.replaceOp(op, whole);
  };
  return ctx.rewrite({edit::ChainInserts{op->getResult(0), numInserts},
                      edit::ShareBuffer{pads, concats}},
                     apply);
}
