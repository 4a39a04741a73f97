//===- Case.cpp - A program and the inputs to run it on -------------------===//

#include "Case.h"
#include "kerf/Interpreter/RandomInputs.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::fuzz;

static constexpr uint64_t kNumFreeInputs = 2;

static bool isSketchedByValue(Type type) {
  return type.isIndex() || type.isInteger(1);
}

func::FuncOp fuzz::getFunction(ModuleOp module) {
  auto functions = module.getOps<func::FuncOp>();
  return functions.empty() ? nullptr : *functions.begin();
}

Case Case::generate(MLIRContext &context, uint64_t seed,
                    const GeneratorOptions &options) {
  GeneratedProgram program = generateProgram(context, seed, options);
  Case made{std::move(program.module), {program.witness}};
  llvm::append_range(made.inputs, program.neighbours);
  if (program.neighbours.empty())
    return made;
  InputGenerator generator(made.getFunction());
  for (uint64_t i = 0; i < kNumFreeInputs; ++i) {
    auto arguments =
        llvm::expectedToOptional(generator.generate(seed * kNumFreeInputs + i));
    if (arguments)
      made.inputs.push_back(llvm::map_to_vector<0>(*arguments, sketch));
  }
  return made;
}

SmallVector<RuntimeValue> fuzz::makeArguments(func::FuncOp function,
                                              const InputSketch &input) {
  SmallVector<RuntimeValue> arguments;
  // Above the elements of the generator's constants.
  int64_t next = 100;
  for (auto [type, numbers] : llvm::zip(function.getArgumentTypes(), input)) {
    if (isSketchedByValue(type)) {
      arguments.push_back(RuntimeValue::getScalar(
          type, APInt(getScalarWidth(type), numbers.front(), type.isIndex())));
      continue;
    }
    auto vector = dyn_cast<VectorType>(type);
    arguments.push_back(
        getCountingValue(type, vector ? vector.getShape() : numbers, next));
    next += arguments.back().getNumElements() + 1;
  }
  return arguments;
}

ArgumentSketch fuzz::sketch(const RuntimeValue &value) {
  if (isSketchedByValue(value.getType()))
    return {static_cast<int64_t>(value.getElement(0).bits.getZExtValue())};
  return isa<TensorType>(value.getType()) ? ArgumentSketch(value.getShape())
                                          : ArgumentSketch();
}
