//===- IndexOpCache.h - One SSA value for one number ------------*- C++ -*-===//

#ifndef KERF_LIB_SIMPLIFY_INDEXOPCACHE_H
#define KERF_LIB_SIMPLIFY_INDEXOPCACHE_H

#include "kerf/Analysis/OpOrder.h"

#include <map>

namespace mlir::kerf {

/// The latest `tensor.dim` or index op for each key, so that rules which need
/// one number get one SSA value.
class IndexOpCache {
public:
  /// An op like the one described that is available at `anchor`.
  Value find(TypeID kind, Attribute detail, ValueRange operands,
             Operation *anchor, OpOrder &order);
  void add(Operation *op, Attribute detail, ValueRange operands);
  void forget(Operation *op);

private:
  using Key = SmallVector<const void *, 4>;
  static Key getKey(TypeID kind, Attribute detail, ValueRange operands);

  std::map<Key, Operation *> ops;
  DenseMap<Operation *, Key> keys;
};

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_INDEXOPCACHE_H
