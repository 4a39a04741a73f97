//===- Softmax.cpp - linalg.softmax, as upstream decomposes it ------------===//

#include "Demand/Demand.h"
#include "MemRefs.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"

#include <map>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

template <typename Op>
static Element apply(Operation *op, const Format &format,
                     ArrayRef<const Element *> operands) {
  ScalarOp scalar{OpTable::get().getKernel<Op>(), Division::None, op, format,
                  format};
  ScalarCall call(scalar);
  Element result = evaluate(call, operands);
  return call.fault ? getPoisonElement(format.width, op) : result;
}

static void normalize(Operation *op, const Format &format,
                      MutableArrayRef<Element> row) {
  Element greatest = row.front();
  for (const Element &element : row.drop_front())
    greatest = apply<arith::MaxNumFOp>(op, format, {&element, &greatest});
  Element sum{APInt::getZero(format.width)};
  for (Element &element : row) {
    element = apply<arith::SubFOp>(op, format, {&element, &greatest});
    element = apply<math::ExpOp>(op, format, &element);
    sum = apply<arith::AddFOp>(op, format, {&element, &sum});
  }
  for (Element &element : row)
    element = apply<arith::DivFOp>(op, format, {&element, &sum});
}

static Deferred deferSoftmax(linalg::SoftmaxOp op, const Format &format,
                             const RuntimeValue &input, Demand &demand) {
  int64_t size = input.getShape()[op.getDimension()];
  int64_t stride = Layout::get(input.getShape()).strides[op.getDimension()];
  // By their first cells.
  auto rows = std::make_shared<std::map<int64_t, std::vector<Element>>>();
  return {[=, &demand](int64_t cell) {
    int64_t number = cell / stride % size, first = cell - number * stride;
    std::vector<Element> &row = (*rows)[first];
    if (row.empty()) {
      for (int64_t other : llvm::seq(size))
        row.push_back(demand.read(op, input, first + other * stride));
      normalize(op, format, row);
    }
    Element element = row[number];
    if (!element.poison)
      element.writer = op;
    if (demand.noteComputed)
      demand.noteComputed(op, element);
    return element;
  }};
}

static void runSoftmax(linalg::SoftmaxOp op, Frame &frame) {
  Format format = Format::get(op.getInputOperandType().getElementType());
  if (!isa<FloatType>(op.getInputOperandType().getElementType()) ||
      format.width > 64 || isa<VectorType>(op.getInput().getType()) ||
      isa<BaseMemRefType>(op.getOutput().getType()) ==
          (op->getNumResults() > 0))
    return frame.stop(Outcome::Kind::Unsupported, op,
                      "it takes only tensors or memrefs of floats");
  const RuntimeValue &output = frame.get(op.getOutput());
  std::optional<RuntimeValue> value =
      observe(op, frame.get(op.getInput()), frame);
  if (!value)
    return;
  if (value->getShape() != output.getShape())
    return frame.setMismatched(op, "an input and output of unlike shapes");
  if (Demand *demand = getDemand(frame, op.getOutput().getType())) {
    if (frame.hasRoom(op, output.getShape()[op.getDimension()]))
      demand->set(op->getResult(0), output.getShape(),
                  deferSoftmax(op, format, *value, *demand), frame);
    return;
  }
  if (frame.run.demand && !frame.run.demand->force(op, *value, frame))
    return;
  Storage *cells = frame.makeWritable(op, *value);
  if (!cells || !frame.charge(op, cells->size()))
    return;

  Layout layout = Layout::get(cells->shape);
  int64_t stride = layout.strides[op.getDimension()];
  Shape rows = cells->shape;
  std::vector<Element> row(cells->size() ? rows[op.getDimension()] : 0);
  rows[op.getDimension()] = row.empty() ? 0 : 1;
  forEachPosition(rows, [&](ArrayRef<int64_t> position, int64_t) {
    int64_t first = layout.getCell(position);
    for (auto [number, element] : llvm::enumerate(row))
      element = cells->get(first + static_cast<int64_t>(number) * stride);
    normalize(op, format, row);
    for (auto [number, element] : llvm::enumerate(row))
      cells->set(first + static_cast<int64_t>(number) * stride, element,
                 frame.asWriter(op));
    return frame.keepsTime(op, static_cast<int64_t>(row.size()));
  });
  if (op->getNumResults() == 0)
    writeContents(op, *value, output, frame);
  else
    frame.set(op->getResult(0), std::move(*value));
}

void interpreter::addSoftmaxOps(OpTable &table) {
  table.add<runSoftmax>(OnPoison::Access);
}
