//===- TermTest.cpp - Terms and lemmas against plain arithmetic -----------===//

#include "Validate/Smt/Cases.h"
#include "Validate/Smt/Lemmas.h"
#include "Validate/Smt/Solver.h"
#include "gtest/gtest.h"

#include <random>

using namespace mlir;
using namespace mlir::kerf::validate;

namespace {
/// A term, and what it must be when the variables have their values.
struct Known {
  Term term;
  Integer value;
};

/// Builds random expressions over a few variables, in terms and in numbers.
class Expressions {
public:
  explicit Expressions(unsigned seed) : random(seed) {
    for (int i = 0; i < 4; ++i) {
      Integer value(pick(-9, 9));
      Interval range;
      if (pick(0, 1))
        range.min = value - pick(0, 5);
      if (pick(0, 1))
        range.max = value + pick(0, 5);
      variables.push_back(terms.fresh("x", Sort::Int, range));
      values.push_back(terms.number(value));
    }
  }

  int64_t pick(int64_t least, int64_t most) {
    return least + int64_t(random() % (most - least + 1));
  }
  Term evaluate(Term term) const { return substitute(term, variables, values); }

  Known getCondition(int depth) {
    Known a = getInteger(depth), b = getInteger(depth);
    switch (pick(0, depth > 0 ? 4 : 2)) {
    case 0:
      return {a.term < b.term, Integer(a.value < b.value)};
    case 1:
      return {a.term <= b.term, Integer(a.value <= b.value)};
    case 2:
      return {equal(a.term, b.term), Integer(a.value == b.value)};
    case 3:
      a = getCondition(depth - 1);
      b = getCondition(depth - 1);
      return {a.term & !b.term, Integer(a.value == 1 && b.value == 0)};
    default:
      a = getCondition(depth - 1);
      b = getCondition(depth - 1);
      return {equal(a.term, b.term), Integer(a.value == b.value)};
    }
  }

  Known getInteger(int depth) {
    if (depth == 0 || pick(0, 5) == 0) {
      Integer number(pick(-6, 6));
      int64_t which = pick(0, 6);
      return which < 4 ? Known{variables[which], values[which]->constant}
                       : Known{terms.number(number), number};
    }
    Known a = getInteger(depth - 1), b = getInteger(depth - 1);
    return combine(a, b, depth);
  }

  Terms terms;
  TermList variables, values;

private:
  Known combine(const Known &a, const Known &b, int depth) {
    switch (pick(0, b.value == 0 ? 5 : 8)) {
    case 0:
      return {a.term + b.term, a.value + b.value};
    case 1:
      return {a.term - b.term, a.value - b.value};
    case 2:
      return {a.term * b.term, a.value * b.value};
    case 3:
      return {minimum(a.term, b.term), std::min(a.value, b.value)};
    case 4:
      return {maximum(a.term, b.term), std::max(a.value, b.value)};
    case 5: {
      Known condition = getCondition(depth - 1);
      return {ite(condition.term, a.term, b.term),
              condition.value == 1 ? a.value : b.value};
    }
    case 6:
      return {floorDiv(a.term, b.term), floorDiv(a.value, b.value)};
    case 7:
      return {ceilDiv(a.term, b.term), ceilDiv(a.value, b.value)};
    default:
      return {mod(a.term, b.term),
              a.value - b.value * floorDiv(a.value, b.value)};
    }
  }

  std::mt19937_64 random;
};
} // namespace

TEST(Term, SimplifyingKeepsValuesAndRanges) {
  for (unsigned seed = 0; seed < 400; ++seed) {
    Expressions expressions(seed);
    for (int i = 0; i < 25; ++i) {
      auto [term, value] = expressions.getInteger(3);
      ASSERT_EQ(expressions.evaluate(term), expressions.terms.number(value))
          << seed;
      ASSERT_TRUE(term->range.contains({value, value})) << seed;
    }
  }
}

TEST(Term, LemmasAreTrue) {
  size_t count = 0;
  for (unsigned seed = 0; seed < 400; ++seed) {
    Expressions expressions(seed);
    for (Term fact :
         collectLemmas(expressions.getCondition(2).term, true).facts) {
      ASSERT_TRUE(expressions.evaluate(fact).isTrue()) << seed;
      ++count;
    }
  }
  EXPECT_GT(count, 1000U);
}

TEST(Term, SolverAgreesWithEvaluation) {
  Solver solver;
  for (unsigned seed = 0; seed < 60; ++seed) {
    Expressions expressions(seed);
    auto [formula, holds] = expressions.getCondition(2);
    for (auto [variable, value] :
         llvm::zip(expressions.variables, expressions.values))
      formula &= equal(variable, value);
    EXPECT_EQ(solver.check(formula, {}),
              holds == 1 ? Answer::Satisfiable : Answer::Unsatisfiable)
        << seed;
  }
}

TEST(Term, SplittingCasesKeepsTheMeaning) {
  unsigned changed = 0;
  for (unsigned seed = 0; seed < 100; ++seed) {
    Expressions expressions(seed);
    Terms &terms = expressions.terms;
    Term position = terms.fresh("position", Sort::Int), chain = terms.number(0);
    for (int i = 0; i < 40; ++i) {
      Term distance = position - expressions.pick(-30, 30);
      chain = ite(i % 2 ? isZero(distance) : isBelow(distance, terms.number(3)),
                  expressions.getInteger(0).term, chain);
    }
    Term formula = isPositive(chain), split = splitCases(formula);
    changed += split != formula;
    for (int64_t value = -35; value < 35; ++value)
      ASSERT_EQ(expressions.evaluate(
                    substitute(split, position, terms.number(value))),
                expressions.evaluate(
                    substitute(formula, position, terms.number(value))))
          << seed;
  }
  EXPECT_GT(changed, 90U);
}

TEST(Term, WhatHoldsIsNeverContradictory) {
  unsigned found = 0;
  for (unsigned seed = 0; seed < 1000; ++seed) {
    Expressions expressions(seed);
    SmallVector<Known> pool;
    for (int i = 0; i < 3; ++i)
      pool.push_back(expressions.getCondition(0));
    for (int i = 0; i < 20; ++i) {
      Known a = pool[expressions.pick(0, pool.size() - 1)];
      Known b = pool[expressions.pick(0, pool.size() - 1)];
      pool.push_back(i % 2 ? Known{a.term & b.term, a.value * b.value}
                           : Known{!a.term, 1 - a.value});
      bool contradictory = isContradictory(pool.back().term);
      ASSERT_FALSE(contradictory && pool.back().value == 1) << seed;
      found += contradictory;
    }
  }
  EXPECT_GT(found, 0U);
}

TEST(Term, ALimitGivesNoAnswer) {
  Terms terms(Clock::now());
  EXPECT_EQ(Solver().check(isZero(terms.fresh("x", Sort::Int)), {}),
            Answer::Unknown);
  EXPECT_EQ(terms.getFailure(), "the time limit was reached");
}
