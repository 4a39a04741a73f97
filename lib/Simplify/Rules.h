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
enum Root : uint64_t {
  Extract = 1 << 0,
  Insert = 1 << 1,
  ParallelInsert = 1 << 2,
  /// Accesses that are no slices: of elements, of vectors, and downstream ones.
  OtherRead = 1 << 3,
  OtherWrite = 1 << 4,
  Cast = 1 << 5,
  Dim = 1 << 6,
  /// `tensor.empty` and `tensor.splat`.
  Empty = 1 << 7,
  Pad = 1 << 8,
  Concat = 1 << 9,
  Reshape = 1 << 10,
  Linalg = 1 << 11,
  /// A downstream op with `TilingInterface`.
  Tileable = 1 << 12,
  For = 1 << 13,
  Forall = 1 << 14,
  If = 1 << 15,

  AnySlice = Extract | Insert | ParallelInsert,
  AnyRead = Extract | OtherRead,
  AnyWrite = Insert | ParallelInsert | OtherWrite,
  AnyAccess = AnyRead | AnyWrite,
};

/// The roots that are reads with a site, whose origin is made by an op of one
/// of the `kinds`. By default it may be made by any op.
constexpr uint64_t readOf(uint32_t kinds = ~0U) {
  return uint64_t(kinds) << 32;
}

/// When a rule runs.
enum Role : uint8_t {
  /// Always. It is local, and moves no work.
  Identity,
  /// If placement is asked for.
  Placement,
  /// The same, but only for the sake of bytes.
  SavesBytes,
  /// The same, but only where those bytes are due to one-shot analysis.
  HelpsOneShot,
};

/// A rule either succeeds, having made its changes through
/// `RuleContext::rewrite`, or changes nothing and fails.
#define KERF_RULE(name, function, ...)                                         \
  LogicalResult function(Operation *op, RuleContext &ctx);
#include "Rules.def" // NOLINT(readability-redundant-declaration)

} // namespace rules

struct Rule {
  LogicalResult (*apply)(Operation *, RuleContext &);
  rules::Role role;
  unsigned sweeps;
  uint64_t roots;
};

/// The rules, in the order of `getRules`.
ArrayRef<Rule> getRuleTable();

/// A set of positions in the rule table.
using RuleSet = std::bitset<64>;

/// The rules that run under `options`. A name that is no rule's is ignored.
RuleSet selectRules(const SimplifyOptions &options);

/// The kind of root that `op` is; 0 if no rule starts there.
unsigned getRootKind(Operation *op);

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_RULES_H
