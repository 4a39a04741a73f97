//===- LiteralTest.cpp - Values to text and back --------------------------===//

#include "Fixture.h"
#include "mlir/AsmParser/AsmParser.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {

class LiteralTest : public InterpreterFixture {
protected:
  /// The literal as it is printed once read, or the error.
  std::string reprint(StringRef text, StringRef type) {
    llvm::Expected<RuntimeValue> value =
        parseLiteral(text, parseType(type, &context), /*maxElements=*/100);
    return value ? toLiteral(*value) : "error: " + toString(value.takeError());
  }
};

TEST_F(LiteralTest, ReadsWhatItPrints) {
  for (auto [text, type] : std::initializer_list<std::array<const char *, 2>>{
           {"-9223372036854775808", "index"},
           {"255", "ui8"},
           {"-170141183460469231731687303715884105728", "i128"},
           {"[true, false]", "vector<2xi1>"},
           {"[0.1, -0.0, inf, -inf, nan, 0x7FC00001, 1e+20]", "tensor<?xf32>"},
           {"[(1.5, -2.0), ?]", "tensor<2xcomplex<f64>>"},
           {"[[[1], [2]], [[3], [?]]]", "tensor<*xi32>"},
           {"[[1, 2], [3, 4], [5, 6]]", "tensor<?xvector<2xi8>>"},
           {"7", "tensor<i32>"},
           {"0x3:[]", "tensor<?x3xf32>"},
           {"0x9223372036854775807:[]", "tensor<?x?xf32>"},
           {"poison", "tensor<4xf32>"}})
    EXPECT_EQ(reprint(text, type), text);
}

TEST_F(LiteralTest, KeepsTheBitsOfEveryFloatType) {

  for (StringRef name :
       {"f4E2M1FN", "f6E3M2FN", "f8E4M3FN", "f8E5M2", "f8E5M2FNUZ", "f8E8M0FNU",
        "f16", "bf16", "tf32", "f32", "f64", "f128"}) {
    Type type = parseType(name, &context);
    // Multiples of an odd number visit all patterns of a narrow type.
    APInt step(128, "9E3779B97F4A7C15F39CC0605CEDC835", /*radix=*/16);
    for (int trial = 0; trial < 300; ++trial) {
      APInt bits = (step * trial).trunc(getScalarWidth(type));
      std::string text = toLiteral(RuntimeValue::getScalar(type, bits));
      llvm::Expected<RuntimeValue> back = parseLiteral(text, type);
      ASSERT_TRUE(!!back) << text << ": " << toString(back.takeError());
      EXPECT_EQ(back->getElement(0).bits, bits) << text << " : " << name.str();
    }
  }
}

TEST_F(LiteralTest, FillsAKnownShape) {
  EXPECT_EQ(reprint("1", "tensor<1x2xf32>"), "[[1.0, 1.0]]");
  EXPECT_EQ(reprint("[1,2,3,4]", "tensor<2x2xi8>"), "[[1, 2], [3, 4]]");
  EXPECT_EQ(reprint("2x1: 255", "tensor<?x?xi8>"), "[[-1], [-1]]");
  EXPECT_EQ(reprint("2x1:[1,\r\n2]\r\n", "tensor<*xi8>"), "[[1], [2]]");
  EXPECT_EQ(reprint("[[], []]", "tensor<?x?xi8>"), "2x0:[]");
}

TEST_F(LiteralTest, SaysWhatIsWrong) {
  for (auto [text, type, error] :
       std::initializer_list<std::array<const char *, 3>>{
           {"256", "i8", "expected a value of type i8 at column 1"},
           {"-1", "ui8", "expected a value of type ui8 at column 1"},
           {"1e99", "f32", "expected a value of type f32 at column 1"},
           {"nan", "f4E2M1FN", "expected a value of type f4E2M1FN at column 1"},
           {"", "f32", "expected a value of type f32 at column 1"},
           {"1 2", "i8", "expected the end at column 3"},
           {"[1, 2", "tensor<?xi8>", "expected ',' or ']' at column 6"},
           {"[1, [2]]", "tensor<*xi8>", "expected an element at column 5"},
           {"[[1], 2]", "tensor<*xi8>", "expected '[' at column 7"},
           {"[[1], [2, 3]]", "tensor<*xi8>",
            "lists of unlike lengths end at column 13"},
           {"[[], [[1]]]", "tensor<*xi8>",
            "lists of unlike lengths end at column 11"},
           {"[1]", "i8", "shape 1 contradicts the type i8"},
           {"[1]", "tensor<2xi8>", "shape 1 contradicts the type tensor<2xi8>"},
           {"3:[1]", "tensor<?xi8>", "the elements do not fill the shape 3"},
           {"x:1", "tensor<?xi8>", "expected a shape such as 2x3 before ':'"},
           {"9223372036854775807x2:0", "tensor<?x?xi8>",
            "more than 100 elements"}})
    EXPECT_EQ(reprint(text, type), std::string("error: ") + error);
  EXPECT_EQ(reprint(std::string(100000, '['), "tensor<*xi8>"),
            "error: more than 1000 levels at column 1001");
}

} // namespace
