//===- SizeHints.h - What a function expects of its inputs ------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_SIZEHINTS_H
#define KERF_LIB_INTERPRETER_SIZEHINTS_H

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/IntEqClasses.h"

#include <optional>

namespace mlir::kerf::interpreter {

/// Guesses which dimensions and `index` values must be equal, and how large
/// they must be, for a function to be defined. A wrong guess only makes a
/// random input less useful.
class SizeHints {
public:
  /// Stands for the value itself in place of one of its dimensions.
  static constexpr int64_t itself = -1;

  /// Numbers that seem tied together.
  struct Group {
    /// The constant that they seem tied to.
    std::optional<int64_t> exact;
    int64_t least = 0;
  };

  explicit SizeHints(FunctionOpInterface function);

  /// The group of an `index` argument, or of a dimension of an argument.
  unsigned getGroupNumber(BlockArgument argument, int64_t dim) const {
    return classes[nodes.at({argument, dim})];
  }
  ArrayRef<Group> getGroups() const { return groups; }
  /// The sizes and `index` constants that occur in the function, in order.
  ArrayRef<int64_t> getConstants() const { return constants; }
  /// Whether large floats would drown in an exponential or the like.
  bool prefersSmallFloats() const { return usesMath; }

private:
  unsigned getNode(Value value, int64_t dim);
  void tie(Value value, int64_t dim, OpFoldResult size);
  void tieShapes(Value a, Value b);
  void visit(Operation *op);
  void visitSlice(Operation *op, Value whole, Value part);
  void visitStructured(Operation *op);

  DenseMap<std::pair<Value, int64_t>, unsigned> nodes;
  llvm::IntEqClasses classes;
  /// One for each node while ops are visited, then one for each class.
  SmallVector<Group> groups;
  SmallVector<int64_t> constants;
  bool usesMath = false;
};

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_SIZEHINTS_H
