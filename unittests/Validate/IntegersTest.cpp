//===- IntegersTest.cpp - Symbolic integer ops against the interpreter ----===//

#include "Support/Compat.h"
#include "kerf/Interpreter/Literal.h"
#include "kerf/Validate/Validator.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {
class Integers : public testing::Test {
protected:
  Integers() { context.loadDialect<arith::ArithDialect, func::FuncDialect>(); }

  /// `code` computes `%r` from `%a` and `%b`. The solver alone must find it to
  /// be what the interpreter gives, or vacuous where that is poison or
  /// undefined.
  void check(StringRef code, StringRef type, StringRef resultType, int a,
             int b) {
    std::string text =
        llvm::formatv("%a = arith.constant {0} : {2}\n"
                      "%b = arith.constant {1} : {2}\n%r = arith.{3}",
                      a, b, type, code);
    OwningOpRef<ModuleOp> original = parse(text, resultType);
    ASSERT_TRUE(original) << text;
    Outcome outcome = Interpreter(getFunction(*original)).run({});
    ASSERT_TRUE(outcome.isConclusive()) << text;
    bool defined = outcome.isDefined() && !outcome.results[0].isPoison();
    int64_t value =
        defined ? outcome.results[0].getElement(0).bits.getSExtValue() : 0;
    OwningOpRef<ModuleOp> folded = parse(
        llvm::formatv("%r = arith.constant {0} : {1}", value, resultType).str(),
        resultType);
    ValidationOptions options;
    options.solverOnly = true;
    EXPECT_EQ(
        validator
            .validate(getFunction(*original), getFunction(*folded), options)
            .verdict,
        defined ? Verdict::Proved : Verdict::Vacuous)
        << text;
  }

  void checkEdges(const Twine &code, StringRef type, StringRef resultType) {
    for (int a : {-128, -7, -1, 0, 6, 127})
      for (int b : {-128, -2, -1, 0, 3, 7})
        check(code.str(), type, resultType, a, b);
  }

private:
  static func::FuncOp getFunction(ModuleOp module) {
    return cast<func::FuncOp>(module.getBody()->front());
  }

  OwningOpRef<ModuleOp> parse(StringRef body, StringRef type) {
    return parseSourceString<ModuleOp>(
        llvm::formatv("func.func @f() -> {0} {{\n{1}\nreturn %r : {0}\n}", type,
                      body)
            .str(),
        &context);
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  Validator validator;
};
} // namespace

TEST_F(Integers, Binary) {
  for (StringRef type : {"i8", "index"})
    for (StringRef op :
         {"addi",       "subi",      "muli",      "divsi", "divui",
          "floordivsi", "ceildivsi", "ceildivui", "remsi", "remui",
          "minsi",      "maxsi",     "minui",     "maxui", "andi",
          "ori",        "xori",      "shli",      "shrsi", "shrui"})
      checkEdges(op + " %a, %b : " + type, type, type);
}

TEST_F(Integers, Flags) {
  for (StringRef op : {"addi", "subi", "muli", "shli"})
    for (StringRef flag : {"nsw", "nuw"})
      checkEdges(op + " %a, %b overflow<" + flag + "> : i8", "i8", "i8");
  KERF_SINCE_MLIR_22(for (StringRef op : {"divsi", "divui", "shrsi", "shrui"})
                         checkEdges(op + " %a, %b exact : i8", "i8", "i8");)
  for (StringRef flag : {"nsw", "nuw"})
    checkEdges("trunci %a overflow<" + flag + "> : i8 to i4", "i8", "i4");
}

TEST_F(Integers, Comparisons) {
  for (StringRef predicate :
       {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"})
    checkEdges("cmpi " + predicate + ", %a, %b : i8", "i8", "i1");
}

TEST_F(Integers, Casts) {
  checkEdges("extsi %a : i8 to i32", "i8", "i32");
  checkEdges("extui %a : i8 to i32", "i8", "i32");
  checkEdges("trunci %a : i8 to i3", "i8", "i3");
  checkEdges("index_cast %a : index to i3", "index", "i3");
  checkEdges("index_castui %a : i8 to index", "i8", "index");
}
