//===- SizeHints.h - What a function expects of its inputs ------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_SIZEHINTS_H
#define KERF_LIB_INTERPRETER_SIZEHINTS_H

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/IntEqClasses.h"

#include <array>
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
    /// For an extent, the least that holds the constant parts of all slices.
    int64_t least = 0;
    /// For an induction variable, the last value that constant bounds give it.
    int64_t reach = 0;
  };

  /// A constant, or the number that a group stands for.
  struct Term {
    std::optional<unsigned> group;
    int64_t constant = 0;
  };

  /// One dimension of a slice that arguments may push out of bounds.
  struct Fit {
    Term extent, offset, size, stride;
  };

  /// One dimension of a padded tensor.
  struct Sum {
    unsigned total;
    std::array<Term, 3> parts;
  };

  explicit SizeHints(FunctionOpInterface function);

  /// The group of an `index` argument, or of a dimension of an argument.
  unsigned getGroupNumber(BlockArgument argument, int64_t dim) const {
    return classes[nodes.at({argument, dim})];
  }
  ArrayRef<Group> getGroups() const { return groups; }
  ArrayRef<Fit> getFits() const { return fits; }
  ArrayRef<Sum> getSums() const { return sums; }
  /// The sizes and `index` constants that occur in the function, in order.
  ArrayRef<int64_t> getConstants() const { return constants; }
  /// Whether large floats would drown in an exponential or the like.
  bool prefersSmallFloats() const { return usesMath; }

private:
  unsigned getNode(Value value, int64_t dim);
  Term getTerm(OpFoldResult index);
  void keepWhatArgumentsDecide(unsigned numArgumentNodes);
  void addFit(Value whole, int64_t dim, Term offset, Term size, Term stride);
  void tie(Value value, int64_t dim, OpFoldResult size);
  void tieShapes(Value a, Value b);
  void visit(Operation *op);
  void visitSlice(Operation *op, Value whole, Value part);
  void visitStructured(Operation *op);
  void visitPad(Operation *op);
  void visitTransfer(Operation *op);
  void visitLoop(Operation *op);

  DenseMap<std::pair<Value, int64_t>, unsigned> nodes;
  llvm::IntEqClasses classes;
  /// One for each node while ops are visited, then one for each class.
  SmallVector<Group> groups;
  SmallVector<Fit, 0> fits;
  SmallVector<Sum, 0> sums;
  SmallVector<int64_t> constants;
  bool usesMath = false;
};

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_SIZEHINTS_H
