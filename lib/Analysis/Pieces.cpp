//===- Pieces.cpp - Inserts, pads and concats as one list -----------------===//

#include "Pieces.h"

#include "Uses.h"
#include "kerf/Interfaces/BoxAccessOpInterface.h"

using namespace mlir;
using namespace mlir::kerf;

std::optional<Padding> Padding::get(tensor::PadOp pad, IndexAnalysis &indices) {
  Padding padding{pad, indices.getValues(pad.getStaticLow(), pad.getLow()),
                  indices.getValues(pad.getStaticHigh(), pad.getHigh()),
                  getWholeBox(indices.getShape(pad.getSource())),
                  indices.getShape(pad)};
  for (auto [span, low, high] :
       llvm::zip_equal(padding.interior, padding.low, padding.high)) {
    if (Facts().provesLess(low, 0) || Facts().provesLess(high, 0))
      return std::nullopt;
    span.offset = low;
  }
  return padding;
}

std::optional<Padding> Padding::getFoldable(Value value,
                                            IndexAnalysis &indices) {
  auto pad = value.getDefiningOp<tensor::PadOp>();
  if (!pad || pad.getNofold())
    return std::nullopt;
  return get(pad, indices);
}

void Padding::assumeValid(Facts &facts) const {
  for (auto [span, after, size] : llvm::zip_equal(interior, high, shape)) {
    for (SymInt part : {span.offset, span.size, after})
      facts.assumeNonNegative(part);
    SymInt slack = size - span.offset - span.size - after;
    facts.assumeNonNegative(slack);
    facts.assumeNonNegative(-slack);
  }
}

static size_t hashSpan(SymInt offset, SymInt size) {
  return llvm::hash_combine(offset, size) & INT64_MAX;
}

Pieces::Layout &Pieces::getLayout(tensor::ConcatOp concat) {
  Layout &layout = layouts[concat];
  if (!layout.offsets.empty())
    return layout;
  SymInt offset = layout.offsets.emplace_back(0);
  for (auto [number, input] : llvm::enumerate(concat.getInputs())) {
    SymInt size = indices.getDim(input, concat.getDim());
    if (!(offset.isConstant() && size.isConstant()))
      layout.bySpan[hashSpan(offset, size)] = number;
    offset = layout.offsets.emplace_back(indices.abbreviate(offset + size));
  }
  return layout;
}

Piece Pieces::getPiece(tensor::ConcatOp concat, unsigned number) {
  OpOperand &operand = concat->getOpOperand(number);
  Box place = getWholeBox(indices.getShape(concat));
  place[concat.getDim()] = {getLayout(concat).offsets[number],
                            indices.getDim(operand.get(), concat.getDim())};
  return {&operand, place, getAllDims(place.size())};
}

SmallVector<Piece, 1> Pieces::getAll(Operation *op, Facts &facts) {
  if (auto concat = dyn_cast<tensor::ConcatOp>(op))
    return llvm::map_to_vector<1>(
        llvm::seq(op->getNumOperands()),
        [&](unsigned number) { return getPiece(concat, number); });
  if (std::optional<Padding> padding =
          Padding::getFoldable(op->getResult(0), indices)) {
    padding->assumeValid(facts);
    return {{&op->getOpOperand(0), padding->interior,
             getAllDims(padding->interior.size())}};
  }
  std::optional<Access> write = Access::get(op, indices);
  if (!write || !write->isWrite)
    return {};
  write->assumeValid(indices, facts);
  Piece piece{cast<BoxAccessOpInterface>(op).getWrittenData(), write->box,
              write->getKeptDims()};
  // The data of a valid write has the sizes that it asks for.
  if (piece.keptDims) {
    for (auto [size, dim] :
         llvm::zip_equal(indices.getShape(piece.getData()), *piece.keptDims)) {
      facts.assumeAtMost(size, write->box[dim].size);
      facts.assumeAtMost(write->box[dim].size, size);
    }
  }
  return {piece};
}

/// The concat that `concat` appends to, if its length is static.
static tensor::ConcatOp getPrefix(tensor::ConcatOp concat) {
  auto prefix = concat->getOperand(0).getDefiningOp<tensor::ConcatOp>();
  return prefix && prefix.getDim() == concat.getDim() &&
                 !prefix.getType().isDynamicDim(concat.getDim())
             ? prefix
             : nullptr;
}

/// The earliest of the concats that lead to `concat` whose first operand ends
/// at `end` or later; `concat` itself if there is none.
tensor::ConcatOp Pieces::skipAppends(tensor::ConcatOp concat, int64_t end) {
  SmallVector<tensor::ConcatOp> unlisted;
  tensor::ConcatOp listed = concat;
  for (; listed && !layouts[listed].appends; listed = getPrefix(listed))
    unlisted.push_back(listed);
  // Where two append to one concat, the second starts a list of its own.
  std::shared_ptr<Appends> appends = listed ? layouts[listed].appends : nullptr;
  if (!appends || (!unlisted.empty() && appends->back() != listed))
    appends = std::make_shared<Appends>();
  for (tensor::ConcatOp each : llvm::reverse(unlisted)) {
    Layout &layout = layouts[each];
    layout.appends = appends;
    layout.position = appends->size();
    appends->push_back(each);
  }
  auto *first = std::partition_point(
      appends->begin(), appends->begin() + layouts[concat].position,
      [&](tensor::ConcatOp each) {
        return getTensorType(each->getOperand(0)).getDimSize(each.getDim()) <
               end;
      });
  return *first;
}

std::optional<Piece> Pieces::find(Operation *op, BoxRef box, Facts &facts) {
  auto concat = dyn_cast<tensor::ConcatOp>(op);
  if (!concat) {
    SmallVector<Piece, 1> pieces = getAll(op, facts);
    return pieces.empty() ? std::nullopt : std::optional(pieces.front());
  }
  Span span = box[concat.getDim()];
  if (std::optional<int64_t> end = (span.offset + span.size).getConstant();
      end && span.stride == 1 && getPrefix(concat))
    concat = skipAppends(concat, *end);

  Layout &layout = getLayout(concat);
  if (auto same = layout.bySpan.find(hashSpan(span.offset, span.size));
      same != layout.bySpan.end())
    return getPiece(concat, same->second);
  ArrayRef<SymInt> starts = ArrayRef(layout.offsets).drop_front().drop_back();
  const SymInt *next = llvm::partition_point(starts, [&](SymInt start) {
    return facts.provesAtMost(start, span.offset);
  });
  return getPiece(concat, next - starts.begin());
}

void Pieces::forget(Operation *op) {
  auto found = layouts.find(op);
  if (found == layouts.end())
    return;
  if (std::shared_ptr<Appends> appends = found->second.appends)
    for (unsigned keep = found->second.position; appends->size() > keep;)
      layouts[appends->pop_back_val()].appends = nullptr;
  layouts.erase(op);
}
