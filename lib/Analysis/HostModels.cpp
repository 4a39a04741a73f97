//===- HostModels.cpp - Interface models that a host must have ------------===//

#include "HostModels.h"

#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SubsetOpInterface.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace mlir;
using namespace mlir::kerf;

namespace {
struct Interface {
  TypeID id;
  /// As upstream's functions spell it: `register<name>ExternalModels`.
  StringRef name;
};
} // namespace

static std::string describeModels(StringRef dialect, StringRef interface) {
  static constexpr StringLiteral kUpstream[] = {
      "affine",        "arith",  "cf",         "func", "gpu",
      "linalg",        "memref", "ml_program", "scf",  "shape",
      "sparse_tensor", "tensor", "vector"};
  if (!llvm::is_contained(kUpstream, dialect))
    return ("whatever gives '" + dialect + "' its " + interface).str();
  StringRef scope = dialect == "func" ? "bufferization::func_ext" : dialect;
  return (scope + "::register" + interface + "ExternalModels").str();
}

std::optional<std::string>
kerf::findMissingModels(Operation *root, const BufferizationUse &use) {
  SmallVector<Interface> needed = {
      {bufferization::BufferizableOpInterface::getInterfaceID(),
       "BufferizableOpInterface"}};
  if (use.upstreamAsserts)
    needed.append(
        {{SubsetOpInterface::getInterfaceID(), "SubsetOpInterface"},
         {ValueBoundsOpInterface::getInterfaceID(), "ValueBoundsOpInterface"},
         {ReifyRankedShapedTypeOpInterface::getInterfaceID(),
          "InferTypeOpInterface"}});

  // A dialect promises the models that a host can register for it.
  DenseMap<OperationName, SmallVector<StringRef, 1>> lacking;
  for (RegisteredOperationName name :
       root->getContext()->getRegisteredOperations())
    for (Interface interface : needed)
      if (name.getDialect().hasPromisedInterface(name.getTypeID(),
                                                 interface.id))
        lacking[name].push_back(interface.name);
  if (lacking.empty())
    return std::nullopt;

  DenseSet<OperationName> present;
  llvm::SmallDenseSet<StringRef> added(use.addedDialects.begin(),
                                       use.addedDialects.end());
  root->walk([&](Operation *op) {
    if (use.converts && !use.converts(op))
      return;
    present.insert(op->getName());
    // Upstream converts these by way of linalg ops.
    if (isa<tensor::GenerateOp, tensor::PadOp, tensor::SplatOp>(op))
      added.insert("linalg");
  });
  std::set<std::string> calls;
  for (const auto &[name, interfaces] : lacking)
    if (present.contains(name) || added.contains(name.getDialectNamespace()))
      for (StringRef interface : interfaces)
        calls.insert(describeModels(name.getDialectNamespace(), interface));
  if (calls.empty())
    return std::nullopt;
  return "interface models are missing; on the DialectRegistry, call " +
         llvm::join(calls, ", ");
}
