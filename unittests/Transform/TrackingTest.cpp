//===- TrackingTest.cpp - Handles follow their ops ------------------------===//

#include "Programs.h"
#include "kerf/Analysis/CastLike.h"
#include "kerf/Transform/TrackingListener.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::kerf;
using testing::IsSubstring;

namespace {
struct OpenListener : TrackingListener {
  using TrackingListener::findReplacementOp;
  using TrackingListener::TrackingListener;
};

class Tracking : public ProgramTest {
protected:
  /// Searches from the values that `module` returns, but for the first, for
  /// what replaces the op that defines the first. Gives "found", if that is the
  /// op with the attribute `new`, or else the error.
  static std::string search(ModuleOp module) {
    Operation *returnOp = nullptr;
    module.walk([&](func::ReturnOp op) { returnOp = op; });
    transform::TransformState state =
        transform::detail::makeTransformStateForTesting(nullptr, nullptr);
    OpenListener listener(state, nullptr);
    Operation *found = nullptr;
    DiagnosedSilenceableFailure status = listener.findReplacementOp(
        found, returnOp->getOperand(0).getDefiningOp(),
        returnOp->getOperands().drop_front());
    if (status.succeeded())
      return found->hasAttr("new") ? "found" : "found another op";
    std::string message = status.getMessage();
    (void)status.silence();
    return StringRef(message).trim().str();
  }

  /// Replaces %old by %r, which `body` makes from %new.
  std::string searchThrough(StringRef body) {
    auto module = parseSourceString<ModuleOp>((R"(
      !t = tensor<1x?x1xf32>
      func.func @f(%x: !t, %other: !t, %n: index, %v: f32) -> (!t, !t) {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %size = tensor.dim %x, %c1 : !t
        %old = arith.negf %x : !t
        %new = arith.negf %x {new} : !t
        %flat = tensor.extract_slice %new[0, 0, 0] [1, %size, 1] [1, 1, 1]
          : !t to tensor<?xf32>
        %length = tensor.dim %flat, %c0 : tensor<?xf32>
        )" + body + R"(
        return %old, %r : !t, !t
      })")
                                                  .str(),
                                              &context);
    return module ? search(*module) : "does not parse";
  }
};
} // namespace

TEST_F(Tracking, PassesCastsReshapesAndSlices) {
  EXPECT_EQ(searchThrough(R"(
    %a = tensor.expand_shape %flat [[0, 1]] output_shape [%length, 1]
      : tensor<?xf32> into tensor<?x1xf32>
    %b = tensor.cast %a : tensor<?x1xf32> to tensor<?x?xf32>
    %c = tensor.collapse_shape %b [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
    %shape = tensor.from_elements %length : tensor<1xindex>
    %d = tensor.reshape %c(%shape)
      : (tensor<?xf32>, tensor<1xindex>) -> tensor<?xf32>
    %r = tensor.insert_slice %d into %x[0, 0, 0] [1, %length, 1] [1, 1, 1]
      : tensor<?xf32> into !t)"),
            "found");
}

TEST_F(Tracking, StopsWhereTheDestinationMaySurvive) {
  EXPECT_EQ(searchThrough(R"(
    %r = tensor.insert_slice %flat into %other[0, 0, 0] [1, %size, 1] [1, 1, 1]
      : tensor<?xf32> into !t)"),
            "no op replaces the tracked 'arith.negf': the search stopped at "
            "'tensor.insert_slice', which is not cast-like: it is not known to "
            "span dimension 1 of its destination");
}

TEST_F(Tracking, StopsAtAnotherOpOrAnArgument) {
  EXPECT_PRED_FORMAT2(IsSubstring,
                      "stopped at 'math.exp', which is neither a 'arith.negf'",
                      searchThrough("%r = math.exp %new : !t"));
  EXPECT_PRED_FORMAT2(IsSubstring,
                      "stopped at argument 1 of a block of 'func.func'",
                      searchThrough("%r = tensor.cast %other : !t to !t"));
}

TEST_F(Tracking, StopsAtAReversal) {
  auto module = parseSourceFile<ModuleOp>(
      KERF_SOURCE_DIR
      "/test/Faults/Inputs/tracking-through-reversing-insert.mlir",
      &context);
  EXPECT_PRED_FORMAT2(IsSubstring, "it reverses dimension 0 of its destination",
                      search(*module));
  module->walk(
      [](tensor::InsertSliceOp insert) { EXPECT_FALSE(isCastLike(insert)); });
}

TEST_F(Tracking, FollowsEachResultByItself) {
  auto searchFrom = [&](StringRef second) {
    return search(*parseSourceString<ModuleOp>((R"(
      !t = tensor<4xf32>
      func.func private @two() -> (!t, !t)
      func.func @f() -> (!t, !t, !t) {
        %old:2 = call @two() : () -> (!t, !t)
        %new:2 = call @two() {new} : () -> (!t, !t)
        %a = tensor.extract_slice %new#0[0] [4] [1] : !t to !t
        return %old#0, %a, )" + second + " : !t, !t, !t }")
                                                   .str(),
                                               &context));
  };
  EXPECT_EQ(searchFrom("%new#1"), "found");
  EXPECT_PRED_FORMAT2(IsSubstring, "stopped at two ops", searchFrom("%old#1"));
}

TEST_F(Tracking, LoopsAndLinalgOpsThatSurviveStayInTheirHandle) {
  auto script = parseSourceString<ModuleOp>(R"(
    transform.sequence failures(propagate) {
    ^bb0(%root: !transform.any_op, %ops: !transform.any_op):
      transform.kerf.simplify %root {transform.silence_tracking_failures}
        : !transform.any_op
      transform.annotate %ops "after" : !transform.any_op
    })",
                                            &context);
  ASSERT_TRUE(script);
  unsigned numSurvivors = 0;
  forEachProgram([&](ModuleOp module) {
    // An op that is rebuilt keeps its attributes, and is known by this one.
    SmallVector<transform::MappedValue> tracked;
    module.walk([&](Operation *op) {
      if (!isa<LoopLikeOpInterface, linalg::LinalgOp>(op))
        return;
      op->setAttr("before", UnitAttr::get(&context));
      tracked.push_back(op);
    });
    RaggedArray<transform::MappedValue> handles;
    handles.push_back(tracked);
    ASSERT_TRUE(succeeded(transform::applyTransforms(
        module,
        cast<transform::TransformOpInterface>(script->getBody()->front()),
        handles)));
    module.walk([&](Operation *op) {
      numSurvivors += op->hasAttr("before");
      EXPECT_TRUE(!op->hasAttr("before") || op->hasAttr("after"))
          << op->getName().getStringRef().str();
    });
  });
  EXPECT_GT(numSurvivors, 500U);
}
