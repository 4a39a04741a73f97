//===- Resources.cpp - Resources without data, across files ---------------===//

#include "Tool/Resources.h"

using namespace mlir;
using namespace mlir::kerf;

static SmallVector<DenseResourceElementsAttr> findWithoutData(ModuleOp module) {
  SmallVector<DenseResourceElementsAttr> found;
  AttrTypeWalker walker;
  walker.addWalk([&](DenseResourceElementsAttr resource) {
    if (!resource.getRawHandle().getBlob())
      found.push_back(resource);
  });
  module.walk([&](Operation *op) { walker.walk(op->getAttrDictionary()); });
  return found;
}

void ResourceNames::unify(
    ModuleOp module, function_ref<OwningOpRef<ModuleOp>(MLIRContext &)> parse) {
  SmallVector<DenseResourceElementsAttr> resources = findWithoutData(module);
  if (resources.empty())
    return;
  // Only a context that has seen no name shows those that were written.
  MLIRContext fresh(module.getContext()->getDialectRegistry(),
                    MLIRContext::Threading::DISABLED);
  fresh.allowUnregisteredDialects();
  OwningOpRef<ModuleOp> written = parse(fresh);

  DenseMap<Attribute, Attribute> unified;
  for (auto [resource, twin] :
       llvm::zip_equal(resources, findWithoutData(*written))) {
    auto first = byWrittenName.try_emplace(twin.getRawHandle().getKey(),
                                           resource.getRawHandle());
    unified[resource] =
        DenseResourceElementsAttr::get(resource.getType(), first.first->second);
  }
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](DenseResourceElementsAttr resource) {
    return std::pair(unified.lookup_or(resource, resource), WalkResult::skip());
  });
  replacer.recursivelyReplaceElementsIn(module);
}
