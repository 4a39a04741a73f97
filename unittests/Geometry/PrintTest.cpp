//===- PrintTest.cpp - Symbolic integers and boxes as text ----------------===//

#include "kerf/Geometry/Box.h"
#include "llvm/Support/raw_ostream.h"

#include <gtest/gtest.h>
#include <string>

using namespace mlir;
using namespace mlir::kerf;

template <typename T>
static std::string show(const T &value) {
  std::string text;
  llvm::raw_string_ostream os(text);
  os << value;
  return text;
}

TEST(PrintTest, Integers) {
  SymContext context;
  SymInt a = context.createSymbol(), b = context.createSymbol();
  EXPECT_EQ(show(SymInt(0)), "0");
  EXPECT_EQ(show(SymInt(INT64_MIN)), "-9223372036854775808");
  EXPECT_EQ(show(SymInt::unknown()), "?");
  EXPECT_EQ(show(2 * b - a - 3), "-s0 + 2*s1 - 3");
  EXPECT_EQ(show(a - 4 * a * b), "s0 - 4*s0*s1");
  EXPECT_EQ(show(minOf({4, b})), "min(0, s1 - 4) + 4");
  EXPECT_EQ(show(ceilDiv(a, 2)), "floordiv(s0 + 1, 2)");
}

TEST(PrintTest, Boxes) {
  SymContext context;
  SymInt n = context.createSymbol();
  Box box{{n + 1, 4, -2}, {0, n}};
  EXPECT_EQ(show(box), "[s0 + 1, 0] [4, s0] [-2, 1]");
  EXPECT_EQ(show(box[1]), "[0] [s0] [1]");
  EXPECT_EQ(show(Box()), "[] [] []");

  testing::internal::CaptureStderr();
  n.dump();
  box[1].dump();
  dump(BoxRef(box).take_front());
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "s0\n[0] [s0] [1]\n[s0 + 1] [4] [-2]\n");
}
