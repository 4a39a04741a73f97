//===- Generator.h - The state of one program being built -------*- C++ -*-===//

#ifndef KERF_LIB_GENERATE_GENERATOR_H
#define KERF_LIB_GENERATE_GENERATOR_H

#include "Random.h"
#include "Symbolic.h"
#include "kerf/Generate/Generate.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Builders.h"

#include <deque>

namespace mlir::kerf::generate {

inline constexpr size_t kMaxRank = 4;

struct Tensor {
  RankedTensorType type() const {
    return cast<RankedTensorType>(value.getType());
  }
  size_t rank() const { return shape.size(); }

  Value value;
  Shape shape;
  /// What was read or written here or in an earlier version. New slices are
  /// drawn near these, which makes the coincidences that rules look for.
  std::vector<Box> boxes;
};

/// A box, and which of its unit dimensions the small tensor lacks.
struct Slice {
  Shape reducedShape() const;

  Box box;
  SmallVector<bool> dropped;
};

struct SliceOperands {
  SmallVector<OpFoldResult> offsets, sizes, strides;
};

/// A test of an `index` argument. It holds where that is as on the witness.
struct Guard {
  int64_t getValue() const { return subject.on(0); }
  /// The argument as the guarded code sees it.
  Int getPassed() const;

  Int subject;
  InputSet failing;
  /// Whether it keeps the argument from being 0.
  bool isDivisor = false;
};

/// A box that is in bounds, and a guard on which its offset in `dim` is to
/// depend.
struct GuardedBox {
  Guard guard;
  Box box;
  size_t dim;
};

/// Builds a function op by op, tracking what each size and offset is on a few
/// inputs, so that all it writes is in bounds there. A recipe that returns a
/// pointer returns null where it does not apply.
class Generator {
public:
  Generator(ModuleOp module, uint64_t seed, const GeneratorOptions &options);

  void generate(GeneratedProgram &program);

private:
  /// Moves the builder into a block, and on leaving forgets what it defines.
  class Scope {
  public:
    Scope(Generator &generator, Block *block);
    ~Scope();

  private:
    Generator &generator;
    OpBuilder::InsertionGuard guard;
    size_t numAtoms, numSpelled, numVisible, numScalars;
    InputSet liveInputs;
  };

  // Generate.cpp
  void step();
  void returnResults();
  InputSketch sketchInput(size_t number, bool perturbed);
  void sketchInputs(GeneratedProgram &program);
  Value addArgument(Type type, Shape sketch);
  Tensor &define(Value value, Shape shape, std::vector<Box> boxes = {});
  Tensor &defineVersion(Value value, const Tensor &previous);
  Tensor &pickTensor();
  bool isProfile(GeneratorProfile wanted) const;
  /// Uses up one step; false if none is left.
  bool spend() { return stepsLeft-- > 0; }

  // Indices.cpp
  Int newIndexArgument(int64_t value);
  Int pickAtom();
  Int newNonlinearAtom();
  Int drawInt(int64_t low, int64_t high);
  Int drawSteadyInt(int64_t low, int64_t high);
  Int minimum(const Int &left, const Int &right);
  bool dependsOnlyOnArguments(const Int &integer) const;
  Value constantIndex(int64_t value);
  Value spell(const Int &integer);
  Value spellAfresh(const Int &integer);
  Value spellAsDim(const Int &integer);
  Value spellAsArith(const Int &integer);
  AffineMap spellAsMap(ArrayRef<Int> results, SmallVector<Value> &operands);
  OpFoldResult spellMixed(const Int &integer);
  SmallVector<Value> spellOffsets(const Box &box);
  Value condition(bool holds);

  // Boxes.cpp
  Shape drawShape();
  Int drawStride();
  Span drawSpan(const Int &extent, Access access);
  Span varySpan(const Span &span, const Int &extent);
  Box drawBox(const Tensor &tensor, Access access);
  std::optional<Box> drawPoint(const Tensor &tensor);
  std::vector<Box> split(const Box &box, size_t dim);
  void note(Tensor &tensor, const Box &box);
  Slice sliceOf(Box box);
  SliceOperands spellSlice(const Slice &slice, RankedTensorType large,
                           RankedTensorType small);
  RankedTensorType drawType(const Shape &shape, Attribute encoding);
  Attribute drawEncoding();
  Attribute inheritEncoding(const Tensor &source);

  // Sources.cpp: a tensor of a given shape.
  Tensor &tensorOf(const Shape &shape);
  Tensor &newInput();
  Tensor *reused(const Shape &shape);
  Tensor *argumentOf(const Shape &shape);
  Tensor *sliceOfLarger(const Shape &shape);
  Tensor *unspecified(const Shape &shape);
  Tensor *filled(const Shape &shape);
  Tensor *splat(const Shape &shape);
  Tensor *constantOf(const Shape &shape);
  Tensor *computed(const Shape &shape);
  Tensor *padded(const Shape &shape);
  Tensor *concatenated(const Shape &shape);
  Tensor &emptyOf(const Shape &shape);
  Tensor &scratchOf(const Shape &shape);
  SmallVector<Value> spellDynamicSizes(RankedTensorType type,
                                       const Shape &shape);
  TypedAttr elementAttr(int64_t value);
  Value pickScalar();

  // Views.cpp: a tensor of another shape or type.
  Tensor &derive(Tensor &source);
  Tensor *readSlice(Tensor &source);
  Tensor *readNeighbours(Tensor &source);
  Tensor *padAround(Tensor &source);
  Tensor *concatWithOthers(Tensor &source);
  Tensor *growPadded(Tensor &source);
  Tensor *recast(Tensor &source);
  Tensor *expand(Tensor &source);
  Tensor *collapse(Tensor &source);
  Tensor *insertIntoLarger(Tensor &source);
  Tensor *restoreRank(Tensor &source);
  Tensor &extract(Tensor &source, const Slice &slice);
  Tensor &pad(Tensor &source, const Shape &low, const Shape &high,
              Value padding = {});
  Tensor &concat(ArrayRef<Tensor *> pieces, size_t dim);
  Tensor &castTo(Tensor &source, Type type);

  // Updates.cpp: a new version of a tensor, of the same type.
  Tensor &update(Tensor &dest);
  Tensor &updateFew(Tensor &dest);
  Tensor *writeSlice(Tensor &dest);
  Tensor *writeSeveral(Tensor &dest);
  Tensor *writeInPieces(Tensor &dest);
  Tensor *copyPieces(Tensor &dest);
  Tensor *updateSlice(Tensor &dest);
  Tensor *updateSliceTwice(Tensor &dest);
  Tensor *updateThroughCast(Tensor &dest);
  Tensor *updateThroughPad(Tensor &dest);
  Tensor *updateHalves(Tensor &dest);
  Tensor &writeAt(Tensor &dest, Box box);
  Tensor &updateAt(Tensor &dest, const Slice &slice);
  Tensor &updateTogether(Tensor &dest, ArrayRef<Box> boxes);
  Tensor &insert(Tensor &source, Tensor &dest, const Slice &slice);

  // Elements.cpp: ops that compute or move single elements and vectors.
  struct Transfer {
    Box box;
    VectorType type;
    AffineMapAttr map;
    Value mask;
    ArrayAttr inBounds;
  };
  Tensor *fill(Tensor &dest);
  Tensor *mapInPlace(Tensor &dest);
  Tensor *mapToNew(Tensor &source);
  Tensor *mapWithTwoResults(Tensor &source);
  Tensor *transpose(Tensor &source);
  Tensor *accumulate(Tensor &dest);
  Tensor *writeElement(Tensor &dest);
  Tensor *writeVector(Tensor &dest);
  Tensor &fillWith(Value element, Tensor &dest);
  Tensor &elementwise(Tensor &input, Tensor &dest, bool mayReadDest);
  Tensor &generic(ArrayRef<Value> inputs, ArrayRef<AffineMap> maps,
                  Tensor &dest, bool readsDest);
  Value combine(Value left, Value right);
  Value indexToElement(Value index);
  Tensor *writeElementAt(Value element, Tensor &dest, const Box &box);
  Value readElementAt(Tensor &source, const Box &box);
  Value readElement(Tensor &source);
  std::optional<Transfer> drawTransfer(Tensor &tensor);
  Value readVector(Tensor &source);
  void observe(Tensor &source);

  // ControlFlow.cpp
  struct Range {
    Int lower, upper;
    int64_t step;
  };
  struct TiledDim {
    size_t dim;
    Range range;
  };
  using LoopBody = function_ref<void(const Int &, MutableArrayRef<Tensor *>)>;
  Tensor *branch(Tensor &dest);
  Tensor *repeat(Tensor &dest);
  Tensor *repeatOnSlices(Tensor &dest);
  Tensor *repeatThroughPad(Tensor &dest);
  Tensor *tileInOrder(Tensor &dest);
  Tensor *tileInParallel(Tensor &dest);
  Tensor *shrinkInLoop(Tensor &source);
  Tensor &loop(const Range &range, SmallVector<Tensor *> inits, LoopBody body);
  Tensor &updateOutOfBounds(Tensor &dest);
  void writeTile(scf::ForallOp op, Value output, const Tensor &init,
                 const Box &box);
  void writeTiles(scf::ForallOp op, ArrayRef<Tensor *> inits, const Box &box);
  Range drawRange();
  std::optional<TiledDim> drawTiling(const Tensor &dest, int depth);
  Int inductionVariable(Value value, const Range &range);
  Span tileAt(const Int &position, const Range &range);

  // Guards.cpp: ways to run an update of a tensor only if a guard holds.
  using Update = function_ref<Tensor &(Tensor &)>;
  std::optional<Guard> drawGuard(int64_t value, ArrayRef<int64_t> others);
  std::optional<Guard> drawDivisorGuard();
  Value spellGuard(const Guard &guard, bool negated = false);
  Tensor &guarded(const Guard &guard, Tensor &dest, Update body);
  Tensor &guardByBranch(const Guard &guard, Tensor &dest, Update body);
  Tensor &guardByLoop(const Guard &guard, Tensor &dest, Update body);
  void guardByExit(const Guard &guard);

  // Hazards.cpp: updates that need their guard.
  Tensor *updateWithGuard(Tensor &dest);
  Tensor *writeUnderGuard(Tensor &dest);
  Tensor *readUnderGuard(Tensor &dest);
  Tensor *updateUnderGuard(Tensor &dest);
  Tensor *readCarriedUnderGuard(Tensor &dest);
  Tensor *resizeUnderGuard(Tensor &dest);
  Tensor *padUnderGuard(Tensor &dest);
  Tensor *writeQuotients(Tensor &dest);
  Tensor &producerOf(const Shape &shape);
  std::optional<GuardedBox> guardOffset(const Tensor &tensor, Box box,
                                        size_t dim);
  std::optional<GuardedBox> drawGuardedBox(const Tensor &tensor);
  Box place(const GuardedBox &guarded);

  // Divisions.cpp
  Int newQuotient();
  Value newQuotientElement();
  Tensor *divideUnderGuard(Tensor &dest);
  Tensor &divideByElements(Tensor &dest, bool takesRemainder);
  Tensor *dividedInLoop(const Shape &shape);

  // FrontEnd.cpp: what front ends emit, and tiling does not.
  Tensor *updateAsFrontEnd(Tensor &dest);
  Tensor &whileLoop(const Range &range, Value enabled, Tensor &init,
                    Update body);
  Tensor &switchOn(const Int &key, ArrayRef<int64_t> cases, Tensor &dest,
                   function_ref<Tensor &(size_t)> body);
  Tensor &updateInRegion(Tensor &dest);
  func::FuncOp addCallee(StringRef suffix, FunctionType type);
  void outlineRegions();
  Value castIndex(Value value, Type type);
  Value spellAsFrontEnd(const Int &integer);
  Int newNarrowedAtom();

  GeneratorOptions options;
  Random random;
  OpBuilder builder;
  Location loc;
  func::FuncOp function;
  Type elementType;

  // The style of this program. Varying it between programs, and not only
  // within them, makes all-static and all-dynamic ones common.
  int64_t dynamicPercent = 0;
  int64_t disguisePercent = 0;
  int64_t stridePercent = 0;
  Attribute usualEncoding;

  int stepsLeft = 0;
  int loopDepth = 0;
  /// The inputs that may get this far.
  InputSet liveInputs = InputSet().set();
  /// An argument that is above 0 here, and 0 on some input.
  std::optional<Int> divisor;

  std::deque<Tensor> tensors;
  /// The sketch of each argument, over `parameters`.
  std::vector<Shape> arguments;
  /// The atoms that an input chooses freely.
  std::vector<Int> parameters;
  SmallVector<Value> observations;

  // What is in scope, oldest first.
  std::vector<Int> atoms;
  std::vector<std::pair<Int, Value>> spelled;
  SmallVector<Tensor *> visible;
  SmallVector<Value> scalars;
};

/// One way to make a tensor from a `From`, and how often to take it.
template <typename From>
struct Recipe {
  int64_t weight;
  Tensor *(Generator::*make)(From &);
};

} // namespace mlir::kerf::generate

#endif // KERF_LIB_GENERATE_GENERATOR_H
