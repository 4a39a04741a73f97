//===- Signatures.h - Identify ops by their structure -----------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_ENCODE_SIGNATURES_H
#define KERF_LIB_VALIDATE_ENCODE_SIGNATURES_H

#include "Validate/Smt/Term.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::kerf::validate {

/// Two ops have the same signature only if they are alike but for their
/// operands and locations, and so are the symbols that they refer to.
class Signatures {
public:
  explicit Signatures(Terms &terms) : terms(terms) {}

  /// Leaves out what the regions hold.
  const void *getShallow(Operation *op);
  /// Covers the regions. `captured` takes the values that they use from
  /// outside, in an order that equal signatures share.
  const void *getDeep(Operation *op, SetVector<Value> &captured);
  /// Like `getDeep`, of the regions alone.
  const void *getRegions(Operation *op, SetVector<Value> &captured);
  /// Resources count by their data, since loading two files renames them.
  const void *get(Attribute attribute);

  Operation *lookup(Operation *from, SymbolRefAttr name);

  /// Whether a constant was seen whose data is left out, without and with a
  /// name.
  bool hasElided = false, hasResourceWithoutData = false;

private:
  void addHeader(Key &key, Operation *op, SetVector<Operation *> &symbols);
  void addRegions(Key &key, Operation *op, SetVector<Value> &captured,
                  SetVector<Operation *> &symbols);
  const void *finish(Key &key, SetVector<Operation *> &symbols);

  Terms &terms;
  SymbolTableCollection symbolTables;
  DenseMap<Attribute, const void *> resources;
  DenseMap<StringRef, const void *> blobs;
};

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_ENCODE_SIGNATURES_H
