//===- GeneratedPrograms.cpp - The case of each seed ----------------------===//

#include "Programs.h"
#include "kerf/Interpreter/RandomInputs.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::fuzz;

static constexpr uint64_t kNumFreeInputs = 2;

namespace {
class GeneratedPrograms : public Programs {
public:
  GeneratedPrograms(MLIRContext &context, const GeneratorOptions &options)
      : context(context), options(options) {
    // Children inherit the dialects that this loads.
    (void)generateProgram(context, 0);
  }

  uint64_t size() const override { return UINT64_MAX; }
  Case get(uint64_t seed) const override;
  std::string getName(uint64_t seed) const override {
    return "seed " + std::to_string(seed);
  }

private:
  MLIRContext &context;
  GeneratorOptions options;
};
} // namespace

Case GeneratedPrograms::get(uint64_t seed) const {
  GeneratedProgram program = generateProgram(context, seed, options);
  Case made{std::move(program.module), {program.witness}};
  llvm::append_range(made.inputs, program.guardedOff);
  made.numValid = made.inputs.size();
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

std::unique_ptr<Programs>
fuzz::generatePrograms(MLIRContext &context, const GeneratorOptions &options) {
  return std::make_unique<GeneratedPrograms>(context, options);
}
