//===- Generate.cpp - The function around the generated steps -------------===//

#include "Generator.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Iterators.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::generate;

static constexpr int kNumNeighbours = 4;

Generator::Scope::Scope(Generator &generator, Block *block)
    : generator(generator), guard(generator.builder),
      numAtoms(generator.atoms.size()), numSpelled(generator.spelled.size()),
      numVisible(generator.visible.size()),
      numScalars(generator.scalars.size()), liveInputs(generator.liveInputs) {
  generator.builder.setInsertionPointToStart(block);
}

Generator::Scope::~Scope() {
  generator.atoms.resize(numAtoms);
  generator.spelled.resize(numSpelled);
  generator.visible.resize(numVisible);
  generator.scalars.resize(numScalars);
  generator.liveInputs = liveInputs;
}

Generator::Generator(ModuleOp module, uint64_t seed,
                     const GeneratorOptions &options)
    : options(options), random(seed), builder(module.getBodyRegion()),
      loc(module.getLoc()) {
  function = func::FuncOp::create(builder, loc, "seed_" + std::to_string(seed),
                                  builder.getFunctionType({}, {}));
  builder.setInsertionPointToStart(function.addEntryBlock());

  if (isProfile(GeneratorProfile::Runnable))
    this->options.guards = this->options.frontEnd = false;
  elementType = builder.getF32Type();
  if (!isProfile(GeneratorProfile::Runnable) && random.percent(25))
    elementType = builder.getIntegerType(
        options.frontEnd ? random.oneOf({32, 32, 32, 32, 16, 8}) : 32);
  if (isProfile(GeneratorProfile::Any) && random.percent(20))
    usualEncoding = builder.getStringAttr("a");
  dynamicPercent = random.oneOf({0, 0, 15, 30, 70});
  disguisePercent = random.oneOf({0, 0, 10, 35});
  stridePercent = random.oneOf({0, 0, 15, 50});
  stepsLeft = static_cast<int>(random.between(2, options.maxSteps));
}

bool Generator::isProfile(GeneratorProfile wanted) const {
  return options.profile == wanted;
}

Value Generator::addArgument(Type type, Shape sketch) {
  arguments.push_back(std::move(sketch));
  return function.front().addArgument(type, loc);
}

Tensor &Generator::define(Value value, Shape shape, std::vector<Box> boxes) {
  Tensor &tensor =
      tensors.emplace_back(Tensor{value, std::move(shape), std::move(boxes)});
  for (auto [size, typed] : llvm::zip(tensor.shape, tensor.type().getShape()))
    if (ShapedType::isStatic(typed))
      size = typed;
  visible.push_back(&tensor);
  return tensor;
}

Tensor &Generator::defineVersion(Value value, const Tensor &previous) {
  return define(value, previous.shape, previous.boxes);
}

Tensor &Generator::pickTensor() {
  return *(random.percent(75) ? visible.back() : random.among(visible));
}

void Generator::step() {
  Tensor &tensor = pickTensor();
  int64_t kind = random.between(0, 99);
  if (kind < 42)
    update(tensor);
  else if (kind < 90)
    derive(tensor);
  else if (spend())
    observe(tensor);
}

void Generator::returnResults() {
  SmallVector<Value> results = observations;
  // One more result, with other users, stops the rules that need a sole use.
  Tensor *extra = random.percent(20) ? random.among(visible) : nullptr;
  for (Tensor *tensor : SmallVector<Tensor *>(visible)) {
    bool unused = tensor->value.use_empty() && isa<OpResult>(tensor->value);
    bool onlyChoice = results.empty() && tensor == visible.back();
    if (!unused && tensor != extra && !onlyChoice)
      continue;
    if (isProfile(GeneratorProfile::Runnable)) {
      SmallVector<int64_t> sizes = llvm::map_to_vector(
          tensor->shape, [](const Int &size) { return size.least(); });
      tensor = &castTo(*tensor, tensor->type().clone(sizes));
    }
    results.push_back(tensor->value);
  }
  func::ReturnOp::create(builder, loc, results);
  function.setType(builder.getFunctionType(function.front().getArgumentTypes(),
                                           ValueRange(results).getTypes()));
}

InputSketch Generator::sketchInput(size_t number, bool perturbed) {
  DenseMap<Value, int64_t> values;
  for (const Int &parameter : parameters) {
    Value atom = parameter.terms.front().atom;
    int64_t value = parameter.on(number);
    if (perturbed && random.percent(50))
      value = atom.getType().isIndex() ? value + random.between(-2, 2) : !value;
    values[atom] = value;
  }
  InputSketch input;
  for (auto [shape, type] : llvm::zip(arguments, function.getArgumentTypes())) {
    ArgumentSketch &sketch = input.emplace_back();
    for (const Int &integer : shape) {
      int64_t value = integer.constant;
      for (const Int::Term &term : integer.terms)
        value += term.coefficient * values.at(term.atom);
      sketch.push_back(type.isIndex() ? value : std::max<int64_t>(value, 0));
    }
  }
  return input;
}

void Generator::sketchInputs(GeneratedProgram &program) {
  program.witness = sketchInput(0, /*perturbed=*/false);
  auto add = [&](std::vector<InputSketch> &inputs, InputSketch input) {
    if (input != program.witness && !llvm::is_contained(inputs, input))
      inputs.push_back(std::move(input));
  };
  for (int i = 0; i < kNumNeighbours; ++i)
    add(program.neighbours, sketchInput(0, /*perturbed=*/true));
  for (size_t number = 1; number < kNumInputs; ++number)
    add(program.guardedOff, sketchInput(number, /*perturbed=*/false));
}

static void eraseDeadOps(func::FuncOp function) {
  function.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (op->getNumResults() != 0 && op->use_empty())
      op->erase();
  });
}

void Generator::generate(GeneratedProgram &program) {
  newInput();
  stepsLeft = std::max(stepsLeft, 1);
  while (stepsLeft > 0)
    step();
  // Most rules start from a read, so it pays to end on one.
  if (random.percent(35))
    readSlice(pickTensor());
  returnResults();

  sketchInputs(program);
  eraseDeadOps(function);
  outlineRegions();

  // Attributes that no pass knows show whether a surviving op keeps its own.
  if (isProfile(GeneratorProfile::Any) && random.percent(15))
    function.walk([&](Operation *op) {
      bool onTensors =
          llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>) ||
          isa<tensor::ParallelInsertSliceOp>(op);
      if (onTensors && random.percent(60))
        op->setDiscardableAttr("tag", builder.getUnitAttr());
    });
}

GeneratedProgram kerf::generateProgram(MLIRContext &context, uint64_t seed,
                                       const GeneratorOptions &options) {
  context.loadDialect<
      affine::AffineDialect, arith::ArithDialect, cf::ControlFlowDialect,
      func::FuncDialect, index::IndexDialect, linalg::LinalgDialect,
      scf::SCFDialect, tensor::TensorDialect, vector::VectorDialect>();
  GeneratedProgram program;
  program.module = ModuleOp::create(UnknownLoc::get(&context));
  Generator(*program.module, seed, options).generate(program);
  return program;
}

std::string kerf::formatInputSketch(const InputSketch &input) {
  auto format = [](const ArgumentSketch &sketch) -> std::string {
    if (sketch.empty())
      return "_";
    return llvm::join(llvm::map_to_vector(sketch, llvm::itostr), "x");
  };
  return llvm::join(llvm::map_to_vector(input, format), ",");
}
