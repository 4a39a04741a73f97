//===- Edits.h - What a rewrite does to buffers -----------------*- C++ -*-===//
//
// A rewrite of tensors is described to the judge as a list of edits. An edit
// names ops and values as they are before the rewrite.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_BUFFERS_JUDGE_EDITS_H
#define KERF_LIB_BUFFERS_JUDGE_EDITS_H

#include "kerf/Analysis/Access.h"

#include <variant>

namespace mlir::kerf {
namespace edit {

/// `tensor`, which `from` reads, is read as late as `until`.
struct ReadLater {
  Value tensor;
  Operation *from, *until;
};

/// `value` holds data that `copier` copied from `source`, and is taken from
/// there instead: from `box`, or else from all of it.
struct Forward {
  Value value, source;
  Operation *copier;
  std::optional<BoxRef> box = std::nullopt;
};

/// `read`, a read of `view`, reads `box` of the tensor that is viewed.
struct ReadThrough {
  const Access *read;
  Value view;
  BoxRef box;
};

/// `use` takes `version` in place of its tensor, which is an update of that.
struct UseOlder {
  OpOperand *use;
  Value version;
};

/// `read` reads the newer version that `overwrite` leads to: the result of a
/// chain of writes, or an iter_arg.
struct ReadNewer {
  Operation *read;
  OpOperand *overwrite;
  Value version;
};

/// The users of `value`, a view or an update of `source` with the same
/// elements, use `source`. If `only` is given, just that use does.
struct Bypass {
  Value value, source;
  OpOperand *only = nullptr;
};

/// `value` gets the more static `type`, and its users a cast back.
struct Refine {
  Value value;
  RankedTensorType type;
};

/// The part of `slice` gets the more static `type`; that of an insert by a
/// cast.
struct RefinePart {
  SliceOp slice;
  RankedTensorType type;
};

/// `slice` gets other entries, or a part of the other type `part`.
struct Respell {
  SliceOp slice;
  Type part = {};
};

/// `view`, which shows elements of `origin`, becomes a constant, or else a
/// tensor with a buffer of its own.
struct Regenerate {
  Value view, origin;
  bool isConstant = false;
};

/// A slice of `tensor` at `box`, which has `shape`, is collapsed.
struct Collapse {
  Value tensor;
  BoxRef box;
  ArrayRef<int64_t> shape;
};

/// `outer` writes the data of `inner`, a write into its source. With `read`,
/// that read of the source is pointed at the destination of `outer` too.
struct MergeWrites {
  Operation *inner, *outer;
  Operation *read = nullptr;
};

/// Writes that go into a slice, from first to last.
struct SliceUpdate {
  SliceOp extract;
  SmallVector<Operation *, 1> writes;
};

/// The writes of `updates` go, each at its own place in the program, into the
/// tensor that was sliced. The `joiners`, which put the slices back, go away.
struct UpdateWhole {
  ArrayRef<SliceUpdate> updates;
  ArrayRef<Operation *> joiners;
};

/// `producers` make the source of `insert` in the box that it writes. They run
/// from `start` on, on `tile` if such a slice exists, in place of `init`. If
/// `insert` is null, one into a new tensor is yet to be made at `start`.
struct Retarget {
  SliceOp insert;
  ArrayRef<Operation *> producers;
  OpOperand *init;
  Operation *start;
  Value tile = {};
};

/// The op of `init` writes over its operand `input` instead.
struct ReuseInput {
  OpOperand *init, *input;
};

/// `result`, of a pad or a concat, becomes that of `length` inserts, each into
/// the one before.
struct ChainInserts {
  Value result;
  size_t length;
};

/// `pads` become slices of successive versions of one tensor. Each version is
/// written over by the next at the place of the matching op of `writers`.
struct ShareBuffer {
  ArrayRef<Operation *> pads, writers;
};

/// The accesses, in one iteration, to one box of an iter_arg.
struct Tile {
  /// In the order of the versions that they access.
  SmallVector<Access, 2> accesses;
  Operation *firstRead = nullptr, *lastWrite = nullptr;
};

/// Of the `tiles` of the iter_arg that starts as `init`, those in `moving` are
/// read before the loop and written after it.
struct Hoist {
  OpOperand *init;
  ArrayRef<Tile> tiles;
  ArrayRef<const Tile *> moving;
  /// Whether that happens even if the loop has no iteration.
  bool mayNotRun = false;
};

/// `loop` is put in an `scf.if` that skips it if it has no iteration.
struct Enclose {
  Operation *loop;
};

/// `iterArg` and `result` of a loop are both replaced by `init`.
struct DropIterArg {
  Value init, iterArg, result;
};

/// An `scf.forall` is replaced by its body, with its inserts in sequence.
struct InlineForall {
  Operation *loop;
};

/// `op` takes slices of its operands, and so computes or writes less.
struct Narrow {
  Operation *op;
};

/// The program gets `count` more ops.
struct AddOps {
  int64_t count;
};

} // namespace edit

using Edit = std::variant<
    edit::ReadLater, edit::Forward, edit::ReadThrough, edit::UseOlder,
    edit::ReadNewer, edit::Bypass, edit::Refine, edit::RefinePart,
    edit::Respell, edit::Regenerate, edit::Collapse, edit::MergeWrites,
    edit::UpdateWhole, edit::Retarget, edit::ReuseInput, edit::ChainInserts,
    edit::ShareBuffer, edit::Hoist, edit::Enclose, edit::DropIterArg,
    edit::InlineForall, edit::Narrow, edit::AddOps>;

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERS_JUDGE_EDITS_H
