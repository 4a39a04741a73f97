//===- FunctionPairTest.cpp - A function beside its bufferized form -------===//

#include "Interpreter/FunctionPair.h"

#include "Fixture.h"
#include "Interpreter/ArgumentLayout.h"
#include "mlir/AsmParser/AsmParser.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

namespace {

class FunctionPairTest : public InterpreterFixture {
protected:
  FunctionOpInterface parseWithAliases(StringRef source) {
    return parse(("!T = tensor<2xi8>\n!M = memref<2xi8>\n" + source).str());
  }

  FunctionPair match(StringRef before, StringRef after) {
    original = parseWithAliases(before);
    return llvm::cantFail(
        FunctionPair::match(original, parseWithAliases(after)));
  }

  SmallVector<RuntimeValue> read(ArrayRef<StringRef> literals) {
    SmallVector<RuntimeValue> values;
    for (auto [text, type] : llvm::zip(literals, original.getArgumentTypes()))
      values.push_back(llvm::cantFail(parseLiteral(text, type)));
    return values;
  }

  std::string compare(FunctionPair &pair, ArrayRef<StringRef> literals,
                      uint64_t layoutSeed = 0) {
    RunOptions options;
    options.layoutSeed = layoutSeed;
    Comparison comparison = pair.compare(read(literals), options).comparison;
    if (comparison.difference)
      return comparison.difference->message;
    return comparison.kind == Comparison::Kind::Refines ? "refines" : "neither";
  }

  FunctionOpInterface original;
};

} // namespace

static std::string getFill(StringRef attributes = "") {
  return ("func.func @f(%t: !T " + attributes + R"(, %x: i8) -> !T {
    %r = linalg.fill ins(%x : i8) outs(%t : !T) -> !T
    return %r : !T
  })")
      .str();
}

static constexpr StringRef fillInPlace = R"(func.func @f(%m: !M, %x: i8) {
  linalg.fill ins(%x : i8) outs(%m : !M)
  return
})";

TEST_F(FunctionPairTest, OnlyAWritableArgumentMayChange) {
  FunctionPair writable = match(getFill(), fillInPlace);
  EXPECT_EQ(compare(writable, {"[1, 2]", "7"}), "refines");
  EXPECT_EQ(writable.getResultPlaces()[0].kind, ResultPlace::Kind::Argument);
  FunctionPair kept =
      match(getFill("{bufferization.writable = false}"), fillInPlace);
  EXPECT_EQ(compare(kept, {"[1, 2]", "7"}),
            "argument 0 at [0] is 7, but was 1");
}

TEST_F(FunctionPairTest, NoArgumentMayBeFreed) {
  FunctionPair pair = match(getFill(), R"(
    func.func @f(%m: !M, %x: i8, %out: !M) {
      linalg.fill ins(%x : i8) outs(%out : !M)
      memref.dealloc %m : !M
      return
    })");
  EXPECT_EQ(compare(pair, {"[1, 2]", "7"}),
            "argument 0 is poison from 'memref.dealloc': it was freed");
}

TEST_F(FunctionPairTest, AnOutParameterHasTheShapeOfItsResult) {
  FunctionPair pair = match(R"(
    func.func @f(%n: index, %x: i8) -> (tensor<?xi8>, index) {
      %r = tensor.splat %x[%n] : tensor<?xi8>
      return %r, %n : tensor<?xi8>, index
    })",
                            R"(
    func.func @f(%n: index, %x: i8, %out: memref<?xi8>) -> index {
      affine.for %i = 0 to 3 {
        affine.store %x, %out[%i] : memref<?xi8>
      }
      return %n : index
    })");
  EXPECT_EQ(compare(pair, {"3", "7"}), "refines");
  EXPECT_EQ(compare(pair, {"4", "7"}),
            "result 0 at [3] is unspecified, but was 7");
}

TEST_F(FunctionPairTest, OneChoiceOfPlacesMustFitAllInputs) {
  FunctionPair pair = match(R"(
    func.func @f(%a: !T, %b: !T, %c: i1) -> !T {
      %r = arith.select %c, %a, %b : !T
      return %r : !T
    })",
                            "func.func @f(%a: !M, %b: !M, %c: i1) { return }");
  EXPECT_EQ(compare(pair, {"1", "2", "false"}), "refines");
  EXPECT_EQ(pair.getResultPlaces()[0].number, 1U);
  EXPECT_EQ(compare(pair, {"1", "2", "true"}),
            "result 0 at [0] is 2, but was 1");
}

TEST_F(FunctionPairTest, AScalarResultMayBeDroppedToo) {
  FunctionPair pair = match(R"(
    func.func @f(%a: i8, %b: i8) -> i8 {
      %r = arith.maxsi %a, %b : i8
      return %r : i8
    })",
                            "func.func @f(%a: i8, %b: i8) { return }");
  EXPECT_EQ(compare(pair, {"1", "2"}), "refines");
  EXPECT_EQ(compare(pair, {"4", "3"}), "result 0 is 3, but was 4");
}

TEST_F(FunctionPairTest, RefusesSignaturesThatCannotCorrespond) {
  for (StringRef rewritten :
       {"func.func @f(%m: !M) { return }",
        "func.func @f(%m: memref<3xi8>, %x: i8) { return }",
        "func.func @f(%m: !M, %x: i8, %y: i8) { return }",
        "func.func @f(%m: !M, %x: i8) -> i8 { return %x : i8 }"})
    EXPECT_FALSE(llvm::expectedToOptional(FunctionPair::match(
        parseWithAliases(getFill()), parseWithAliases(rewritten))))
        << rewritten.str();
}

TEST_F(FunctionPairTest, LayoutsShowAnIgnoredOffset) {
  FunctionPair pair = match("func.func @f(%t: !T) -> !T { return %t : !T }", R"(
    !S = memref<2xi8, strided<[?], offset: ?>>
    func.func @f(%m: !S) -> !M {
      %r = memref.reinterpret_cast %m to offset: [0], sizes: [2], strides: [1] : !S to !M
      return %r : !M
    })");
  EXPECT_EQ(compare(pair, {"[1, 2]"}), "refines");
  EXPECT_NE(compare(pair, {"[1, 2]"}, 1).find("is no element of the argument"),
            std::string::npos);
}

TEST_F(FunctionPairTest, ComparesWhatIsLeftInArgumentsAndGlobals) {
  FunctionPair pair =
      match(fillInPlace, "func.func @f(%m: !M, %x: i8) { return }");
  EXPECT_EQ(compare(pair, {"[7, 7]", "7"}), "refines");
  EXPECT_EQ(compare(pair, {"[7, 2]", "7"}),
            "argument 0 at [1] is 2, but was 7");
  FunctionPair global = match(R"(
    memref.global @g : !M = dense<1>
    func.func @f(%x: i8) { return })",
                              R"(
    memref.global @g : !M = dense<1>
    func.func @f(%x: i8) {
      %m = memref.get_global @g : !M
      affine.store %x, %m[1] : !M
      return
    })");
  EXPECT_EQ(compare(global, {"7"}), "global @g at [1] is 7, but was 1");
}

TEST_F(FunctionPairTest, NamesTheWriteThatDestroyedAValue) {
  constexpr StringRef before = R"(
    func.func @f(%t: !T, %x: i8) -> !T {
      %twice = arith.addi %t, %t : !T
      %xs = tensor.splat %x : !T
      %r = arith.subi %twice, %xs : !T
      return %r : !T
    })";
  FunctionPair pair = match(before, R"(
    func.func @f(%t: !M, %x: i8) -> !M {
      %m = memref.alloc() : !M
      %r = memref.alloc() : !M
      linalg.add ins(%t, %t : !M, !M) outs(%m : !M)
      linalg.copy ins(%m : !M) outs(%t : !M)
      linalg.fill ins(%x : i8) outs(%t : !M)
      linalg.fill ins(%x : i8) outs(%r : !M)
      linalg.sub ins(%t, %r : !M, !M) outs(%r : !M)
      return %r : !M
    })");
  std::optional<Clobber> clobber = pair.explain(read({"[1, 2]", "7"}));
  ASSERT_TRUE(clobber);
  EXPECT_EQ(clobber->read->getName().getStringRef(), "linalg.sub");
  EXPECT_EQ(clobber->earlierWrite->getName().getStringRef(), "linalg.copy");
  EXPECT_EQ(clobber->write, clobber->earlierWrite->getNextNode());

  // A wrong operand is no write's fault.
  FunctionPair other = match(before, R"(
    func.func @f(%t: !M, %x: i8) -> !M {
      linalg.fill ins(%x : i8) outs(%t : !M)
      return %t : !M
    })");
  EXPECT_FALSE(other.explain(read({"[1, 2]", "7"})));
}

TEST_F(FunctionPairTest, NoOpLooksIntoAMemRefThatIsAToken) {
  for (StringRef op :
       {"%r = bufferization.clone %m : !M to !M",
        "%r = bufferization.to_tensor %m : !M to !T",
        "%r = memref.cast %m : !M to memref<?xi8>", "memref.dealloc %m : !M"}) {
    FunctionOpInterface function =
        parseWithAliases(("func.func @f(%m: !M) {" + op + "\nreturn }").str());
    RuntimeValue token =
        RuntimeValue::getScalar(function.getArgumentTypes()[0], APInt(64, 1));
    EXPECT_EQ(Interpreter(function).run(token).kind, Outcome::Kind::Unsupported)
        << op.str();
  }
}

TEST_F(FunctionPairTest, OpenStridesNeverOverlap) {
  for (StringRef text : {"memref<?x3x?xf32, strided<[?, ?, ?], offset: ?>>",
                         "memref<?x3x?xf32, strided<[?, ?, 1]>>",
                         "memref<?x3x?xf32, strided<[?, -2, ?], offset: ?>>"}) {
    auto type = cast<MemRefType>(parseType(text, &context));
    for (uint64_t seed : llvm::seq(200)) {
      Shape shape = {int64_t(seed % 4) + 1, 3, int64_t(seed % 3) + 1};
      Layout layout = chooseLayout(type, shape, seed, 0).value_or(Layout());
      llvm::DenseSet<int64_t> cells;
      forEachPosition(shape, [&](ArrayRef<int64_t> position, int64_t) {
        EXPECT_GE(layout.getCell(position), 0);
        return cells.insert(layout.getCell(position)).second;
      });
      EXPECT_EQ(int64_t(cells.size()), countPositions(shape));
    }
  }
}
