//===- Resources.cpp - Resources without data, across files ---------------===//

#include "Tool/Resources.h"

using namespace mlir;
using namespace mlir::kerf;

void kerf::forEachResource(
    Operation *root, function_ref<void(DenseResourceElementsAttr)> visit) {
  AttrTypeWalker walker;
  walker.addWalk([&](DenseResourceElementsAttr resource) { visit(resource); });
  root->walk([&](Operation *op) { walker.walk(op->getAttrDictionary()); });
}

bool kerf::isElided(DenseResourceElementsAttr resource) {
  return !resource.getRawHandle().getBlob() &&
         resource.getRawHandle().getKey().starts_with("__elided__");
}

/// The resource to use for `own`, which was written as `name`.
DenseResourceElementsHandle
ResourceNames::choose(StringRef name, DenseResourceElementsHandle own) {
  DenseResourceElementsHandle &known =
      byWrittenName.try_emplace(name, own).first->second;
  AsmResourceBlob *blob = own.getBlob();
  if (!blob)
    return known;
  if (!known.getBlob())
    known.getResource()->setBlob(UnmanagedAsmResourceBlob::allocateWithAlign(
        blob->getData(), blob->getDataAlignment()));
  return known = own;
}

void ResourceNames::unify(
    ModuleOp module, function_ref<OwningOpRef<ModuleOp>(MLIRContext &)> parse) {
  auto findNamed = [&](ModuleOp root) {
    SmallVector<DenseResourceElementsAttr> found;
    forEachResource(root, [&](DenseResourceElementsAttr resource) {
      if (!isElided(resource) &&
          (sharesData || !resource.getRawHandle().getBlob()))
        found.push_back(resource);
    });
    return found;
  };
  SmallVector<DenseResourceElementsAttr> resources = findNamed(module);
  if (resources.empty())
    return;
  // Only a context that has seen no name shows those that were written.
  MLIRContext fresh(module.getContext()->getDialectRegistry(),
                    MLIRContext::Threading::DISABLED);
  fresh.allowUnregisteredDialects();
  OwningOpRef<ModuleOp> written = parse(fresh);

  DenseMap<Attribute, Attribute> unified;
  for (auto [resource, twin] : llvm::zip_equal(resources, findNamed(*written)))
    unified[resource] = DenseResourceElementsAttr::get(
        resource.getType(),
        choose(twin.getRawHandle().getKey(), resource.getRawHandle()));
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](DenseResourceElementsAttr resource) {
    return std::pair(unified.lookup_or(resource, resource), WalkResult::skip());
  });
  replacer.recursivelyReplaceElementsIn(module);
}
