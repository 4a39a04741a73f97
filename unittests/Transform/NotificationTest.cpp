//===- NotificationTest.cpp - The simplifier announces every change -------===//

#include "Programs.h"
#include "kerf/Simplify/Simplify.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {
/// Knows the IR only as it was at the start, and through notifications.
class Mirror : public RewriterBase::Listener {
public:
  explicit Mirror(Operation *root) : root(root) {
    unsigned position = 0;
    root->walk([&](Operation *op) {
      ops[op] = {getFingerprint(op), op->getBlock(), ++position,
                 op->getName().getStringRef()};
    });
  }

  /// One line for each change that was not announced.
  std::string findSilentChanges() {
    std::string found;
    auto complain = [&](StringRef name, StringRef what) {
      found += (name + " " + what + "\n").str();
    };
    DenseMap<Block *, unsigned> lastPositions;
    root->walk([&](Operation *op) {
      auto entry = ops.find(op);
      if (entry == ops.end())
        return complain(op->getName().getStringRef(), "appeared");
      Known known = entry->second;
      ops.erase(entry);
      if (known.fingerprint && known.fingerprint != getFingerprint(op))
        complain(known.name, "changed");
      if (known.block != op->getBlock() ||
          (known.position != 0 &&
           std::exchange(lastPositions[known.block], known.position) >
               known.position))
        complain(known.name, "moved");
    });
    for (auto &[op, known] : ops)
      complain(known.name, "vanished");
    return found;
  }

private:
  struct Known {
    /// None for a new op, which may be filled in after it is announced.
    std::optional<llvm::hash_code> fingerprint;
    Block *block;
    /// In the first walk; 0 once the op has been announced to move.
    unsigned position;
    StringRef name;
  };

  static llvm::hash_code getFingerprint(Operation *op) {
    llvm::hash_code hash = llvm::hash_combine(
        op->getAttrDictionary(), op->hashProperties(), op->getLoc(),
        llvm::hash_combine_range(op->getOperands()),
        llvm::hash_combine_range(op->getResultTypes()));
    for (Region &region : op->getRegions())
      for (Block &block : region)
        hash = llvm::hash_combine(
            hash, llvm::hash_combine_range(block.getArgumentTypes()));
    return hash;
  }

  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) override {
    Known &known = ops[op];
    known = {known.fingerprint, op->getBlock(), 0,
             op->getName().getStringRef()};
  }
  // A later change to the same op needs a notification of its own.
  void notifyOperationModified(Operation *op) override {
    if (auto entry = ops.find(op); entry != ops.end())
      entry->second.fingerprint = getFingerprint(op);
  }
  void notifyOperationErased(Operation *op) override { ops.erase(op); }

  Operation *root;
  DenseMap<Operation *, Known> ops;
};

using Notifications = ProgramTest;
} // namespace

TEST_F(Notifications, MirrorNoticesSilentChanges) {
  auto module = parseSourceString<ModuleOp>(R"(
    %a = arith.constant 1 : index
    %b = arith.constant 2 : i8
    %c = tensor.empty() : tensor<f32>
    %d = ub.poison : index)",
                                            &context);
  Mirror mirror(*module);
  auto ops = llvm::to_vector(llvm::make_pointer_range(*module->getBody()));
  module->push_back(ops[0]->clone());
  ops[1]->setAttr("tag", UnitAttr::get(&context));
  ops[0]->moveAfter(ops[2]);
  ops[3]->erase();
  EXPECT_EQ(mirror.findSilentChanges(),
            "arith.constant changed\narith.constant moved\n"
            "arith.constant appeared\nub.poison vanished\n");
}

TEST_F(Notifications, EveryChangeReachesTheListener) {
  RuleCounts fired;
  forEachProgram([&](ModuleOp original) {
    for (Goal goal : {Goal::Traffic, Goal::Ops}) {
      OwningOpRef<ModuleOp> module = original.clone();
      Mirror mirror(*module);
      SimplifyOptions options;
      options.goal = goal;
      options.listener = &mirror;
      FailureOr<RuleCounts> counts = simplify(*module, options);
      ASSERT_TRUE(succeeded(counts));
      fired.merge(*counts);
      EXPECT_EQ(mirror.findSilentChanges(), "");
    }
  });
  for (RuleInfo rule : getRules())
    EXPECT_TRUE(fired.count(rule.name)) << rule.name.str() << " never fired";
}
