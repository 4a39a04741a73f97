//===- MultiplyAdd.cpp - Contractions on the host's floats ----------------===//

// This file is compiled so that no product is fused with its sum.

#include "MultiplyAdd.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

static constexpr int64_t productsPerStep = 32;

template <typename T>
using BitsOf = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;

template <typename T>
static bool readFloats(const Storage &cells, std::vector<T> &floats) {
  floats.resize(cells.size());
  for (int64_t number : llvm::seq(cells.size())) {
    Element element = cells.get(number);
    if (!element.specified || element.leeway != Leeway::None)
      return false;
    floats[number] =
        llvm::bit_cast<T>(static_cast<BitsOf<T>>(element.bits.getZExtValue()));
  }
  return true;
}

template <typename T>
static void addRow(int64_t count, const T *a, int64_t stepA, const T *b,
                   int64_t stepB, T *__restrict sums, int64_t step) {
  // A compiler vectorizes this case.
  if (stepA == 0 && stepB == 1 && step == 1) {
    for (int64_t i = 0; i < count; ++i)
      sums[i] += *a * b[i];
    return;
  }
  for (int64_t i = 0; i < count; ++i)
    sums[i * step] += a[i * stepA] * b[i * stepB];
}

/// The loop to run innermost. Only one that moves in the sums may leave its
/// place.
static size_t chooseInnerLoop(ArrayRef<int64_t> sizes, const Layout &sums) {
  for (size_t loop : llvm::seq(sizes.size()))
    if (sums.strides[loop] == 1 && sizes[loop] >= 8)
      return loop;
  size_t loop = sizes.size() - 1;
  while (loop > 0 && sizes[loop] == 1)
    --loop;
  return loop;
}

template <typename T>
static bool multiplyAddAs(Operation *op, ArrayRef<int64_t> sizes,
                          std::array<LoopOperand, 3> &operands, Frame &frame) {
  std::array<std::vector<T>, 3> floats;
  for (auto [operand, numbers] : llvm::zip_equal(operands, floats))
    if (!readFloats(cellsOf(operand.value), numbers))
      return false;
  const Layout &a = operands[0].layout, &b = operands[1].layout,
               &sums = operands[2].layout;
  size_t inner = chooseInnerLoop(sizes, sums);
  Shape rows(sizes);
  int64_t length = std::exchange(rows[inner], 1);
  int64_t stepsPerRow = 1 + length / productsPerStep;
  Storage *cells = frame.makeWritable(op, operands[2].value);
  if (!cells || !frame.charge(op, cells->size()) ||
      !frame.charge(op, countPositions({countPositions(rows), stepsPerRow})))
    return true;

  forEachPosition(rows, [&](ArrayRef<int64_t> row, int64_t) {
    addRow(length, &floats[0][a.getCell(row)], a.strides[inner],
           &floats[1][b.getCell(row)], b.strides[inner],
           &floats[2][sums.getCell(row)], sums.strides[inner]);
    return frame.keepsTime(op, stepsPerRow);
  });
  for (int64_t number : llvm::seq(cells->size()))
    cells->set(
        number,
        {APInt(sizeof(T) * 8, llvm::bit_cast<BitsOf<T>>(floats[2][number]))},
        frame.asWriter(op));
  return true;
}

bool interpreter::multiplyAdd(Operation *op, ArrayRef<int64_t> sizes,
                              std::array<LoopOperand, 3> &operands,
                              Frame &frame) {
  return getScalarType(operands[2].value.getType()).isF32()
             ? multiplyAddAs<float>(op, sizes, operands, frame)
             : multiplyAddAs<double>(op, sizes, operands, frame);
}
