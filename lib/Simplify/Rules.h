//===- Rules.h - The rules, and where each is tried -------------*- C++ -*-===//

#ifndef KERF_LIB_SIMPLIFY_RULES_H
#define KERF_LIB_SIMPLIFY_RULES_H

#include "kerf/Simplify/Simplify.h"

#include <bitset>

namespace mlir::kerf {

class RuleContext;

namespace rules {

/// The passes over a function that make one round.
enum Sweep : uint8_t {
  /// Producers first: rules that ask where a value comes from.
  Forward = 1,
  /// Users first: rules that ask what of a value is seen.
  Backward = 2,
  /// Last: rules that pin a value to a buffer, which would stand in the way of
  /// the others.
  Late = 4,
};

/// The kinds of op at which a rule can start.
enum Root : uint16_t {
  Extract = 1 << 0,
  Insert = 1 << 1,
  ParallelInsert = 1 << 2,
  /// `tensor.extract` and `vector.transfer_read`.
  ElementRead = 1 << 3,
  /// `tensor.insert` and `vector.transfer_write`.
  ElementWrite = 1 << 4,
  Cast = 1 << 5,
  Dim = 1 << 6,
  /// `tensor.empty` and `tensor.splat`.
  Empty = 1 << 7,
  Pad = 1 << 8,
  Concat = 1 << 9,
  Reshape = 1 << 10,
  Linalg = 1 << 11,
  For = 1 << 12,
  Forall = 1 << 13,
  If = 1 << 14,

  AnySlice = Extract | Insert | ParallelInsert,
  AnyRead = Extract | ElementRead,
  AnyWrite = Insert | ParallelInsert | ElementWrite,
  AnyAccess = AnyRead | AnyWrite,
};

/// A rule either changes the IR and succeeds, or changes nothing and fails.
#define KERF_RULE(name, function, ...)                                         \
  LogicalResult function(Operation *op, RuleContext &ctx);
#include "Rules.def"

} // namespace rules

struct Rule {
  LogicalResult (*apply)(Operation *, RuleContext &);
  unsigned sweeps;
  unsigned roots;
};

/// The rules, in the order of `getRules`.
ArrayRef<Rule> getRuleTable();

/// A set of positions in the rule table.
using RuleSet = std::bitset<64>;

/// The kind of root that `op` is; 0 if no rule starts there.
unsigned getRootKind(Operation *op);

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_RULES_H
