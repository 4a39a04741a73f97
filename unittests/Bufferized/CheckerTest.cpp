//===- CheckerTest.cpp - The checker's verdicts, put to runs --------------===//

// An op with an error must be invalid in every run that reaches it. One that is
// proved safe must be in bounds in all of them.

#include "Programs.h"
#include "Support/Compat.h"
#include "kerf/Check/Check.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "gtest/gtest.h"

#include <random>

using namespace mlir;
using namespace mlir::kerf;

/// Moves one index operand of a view, an access or an allocation by a little.
static void plantFault(ModuleOp module, uint64_t seed) {
  SmallVector<OpOperand *> uses;
  module.walk([&](Operation *op) {
    if (isa<memref::SubViewOp, memref::LoadOp, memref::StoreOp, memref::AllocOp,
            VectorTransferOpInterface>(op) &&
        !isa<vector::MaskOp>(op->getParentOp()))
      for (OpOperand &use : op->getOpOperands())
        if (use.get().getType().isIndex())
          uses.push_back(&use);
  });
  if (uses.empty())
    return;
  std::mt19937_64 random(seed);
  OpOperand *use = uses[random() % uses.size()];
  OpBuilder builder(use->getOwner());
  Location loc = builder.getUnknownLoc();
  int64_t step = std::array{-3, -1, 1, 3}[random() % 4];
  use->set(arith::AddIOp::create(
      builder, loc, use->get(),
      compat::create<arith::ConstantIndexOp>(builder, loc, step)));
}

namespace {
struct Verdicts {
  SetVector<Operation *> wrong;
  DenseSet<Operation *> doubted;
};
} // namespace

static Verdicts check(ModuleOp module) {
  MLIRContext *context = module.getContext();
  module.walk([&](Operation *op) {
    op->setLoc(OpaqueLoc::get<Operation *>(op, context));
  });
  Verdicts verdicts;
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    auto *op =
        OpaqueLoc::getUnderlyingLocation<Operation *>(diagnostic.getLocation());
    verdicts.doubted.insert(op);
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
      verdicts.wrong.insert(op);
  });
  CheckOptions options;
  options.strict = true;
  checkSlices(module, options);
  return verdicts;
}

/// Makes an invalid view that `op` gives end the run.
static Operation *accessResult(Operation *op) {
  if (op->getNumResults() != 1 || !isa<MemRefType>(op->getResultTypes()[0]))
    return nullptr;
  OpBuilder builder(op->getNextNode());
  return memref::CopyOp::create(builder, op->getLoc(), op->getResult(0),
                                op->getResult(0));
}

static void testError(Operation *op, BufferizedProgram &program, Tally &tally) {
  OpBuilder builder(isa<vector::MaskOp>(op->getParentOp()) ? op->getParentOp()
                                                           : op);
  Operation *marker = vector::PrintOp::create(builder, op->getLoc(), "here");
  Operation *access = accessResult(op);
  bool isConfirmed = false;
  for (ArrayRef<RuntimeValue> input : program.inputs) {
    Outcome outcome = interpret(program.getFunction(), input);
    if (llvm::none_of(outcome.effects,
                      [&](const Effect &each) { return each.op == marker; }))
      continue;
    EXPECT_FALSE(outcome.isDefined())
        << "seed " << program.seed << ": a false error on "
        << op->getName().getStringRef().str();
    isConfirmed |= outcome.op && (outcome.op == op || outcome.op == access);
  }
  ++tally[isConfirmed ? "errors that a run confirms"
                      : "errors that no run gets to"];
  marker->erase();
  if (access)
    access->erase();
}

static void testProofs(const Verdicts &verdicts, BufferizedProgram &program,
                       Tally &tally) {
  DenseSet<Operation *> proved;
  program.module->walk([&](Operation *op) {
    if (isa<memref::SubViewOp, memref::LoadOp, memref::StoreOp,
            VectorTransferOpInterface>(op) &&
        !verdicts.doubted.contains(op))
      proved.insert(op);
  });
  tally["ops proved safe"] += proved.size();
  SmallVector<Operation *> accesses;
  for (Operation *op : proved)
    if (isa<memref::SubViewOp>(op))
      accesses.push_back(accessResult(op));
  for (ArrayRef<RuntimeValue> input : program.inputs) {
    Outcome outcome = interpret(program.getFunction(), input);
    EXPECT_FALSE(StringRef(outcome.reason).contains("out of bounds") &&
                 proved.contains(outcome.cause ? outcome.cause : outcome.op))
        << "seed " << program.seed << ": a false proof: " << outcome.describe();
  }
  for (Operation *access : accesses)
    access->erase();
}

static Tally testVerdicts(bool plantsFaults) {
  std::unique_ptr<MLIRContext> context = createContext();
  context->loadDialect<vector::VectorDialect>();
  return forEachProgram(*context, 100,
                        [&](BufferizedProgram &program, Tally &tally) {
                          if (plantsFaults)
                            plantFault(*program.module, program.seed);
                          Verdicts verdicts = check(*program.module);
                          ++tally["programs checked"];
                          for (Operation *op : verdicts.wrong)
                            testError(op, program, tally);
                          testProofs(verdicts, program, tally);
                        });
}

TEST(BufferizedTest, TheCheckerIsRight) {
  EXPECT_GT(testVerdicts(/*plantsFaults=*/false)["ops proved safe"], 100);
}

TEST(BufferizedTest, TheCheckerIsRightAboutPlantedFaults) {
  EXPECT_GT(testVerdicts(/*plantsFaults=*/true)["errors that a run confirms"],
            5);
}
