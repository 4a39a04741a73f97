//===- ExpansionTest.cpp - An op's expansion, through the libraries -------===//

#include "kerf/Interfaces/ExpandOpInterface.h"
#include "kerf/Validate/Validator.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {
/// Has a cast of two values mean their quotient.
struct Quotient
    : ExpandOpInterface::ExternalModel<Quotient, UnrealizedConversionCastOp> {
  static FailureOr<SmallVector<Value>> expand(Operation *op,
                                              OpBuilder &builder) {
    return SmallVector<Value>{arith::DivUIOp::create(
        builder, op->getLoc(), op->getOperand(0), op->getOperand(1))};
  }
};

class ExpansionTest : public testing::Test {
protected:
  ExpansionTest() {
    context.loadDialect<arith::ArithDialect, func::FuncDialect>();
    UnrealizedConversionCastOp::attachInterface<Quotient>(context);
    module = parseSourceString<ModuleOp>(R"mlir(
      func.func @own(%x: i32, %y: i32) -> i32 {
        %r = builtin.unrealized_conversion_cast %x, %y : i32, i32 to i32
        return %r : i32
      }
      func.func @remainder(%x: i32, %y: i32) -> i32 {
        %r = arith.remui %x, %y : i32
        return %r : i32
      }
    )mlir",
                                         &context);
    own = module->lookupSymbol<func::FuncOp>("own");
    op = &own.front().front();
  }

  MLIRContext context;
  OwningOpRef<ModuleOp> module;
  func::FuncOp own;
  Operation *op;
};

TEST_F(ExpansionTest, TheInterpreterBlamesTheUsersOp) {
  OperationFingerPrint untouched(*module);
  RuntimeValue zero =
      RuntimeValue::getScalar(IntegerType::get(&context, 32), APInt(32, 0));
  Outcome outcome = Interpreter(own).run({zero, zero});
  EXPECT_EQ(outcome.kind, Outcome::Kind::UndefinedBehavior);
  EXPECT_EQ(outcome.op, op);
  EXPECT_TRUE(OperationFingerPrint(*module) == untouched);
}

TEST_F(ExpansionTest, ACounterexampleOutlivesTheCopy) {
  OperationFingerPrint untouched(*module);
  Validation result =
      Validator().validate(module->lookupSymbol("remainder"), own);
  if (!result.counterexample)
    FAIL() << result.reason;
  EXPECT_EQ(result.counterexample->difference.after.getElement(0).writer, op);
  EXPECT_TRUE(OperationFingerPrint(*module) == untouched);
}
} // namespace
