//===- Page.h - A cost report as one HTML file ------------------*- C++ -*-===//

#ifndef KERF_LIB_COST_PAGE_H
#define KERF_LIB_COST_PAGE_H

#include "kerf/Cost/Cost.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::kerf::cost {

/// The text that the lines of a page refer to.
struct Listing {
  std::string name, text;
  /// Set if the module was not read from a file that is at hand. It is then a
  /// clone whose locations are in `text`, and is what the page must report on.
  OwningOpRef<ModuleOp> relocated;
};

Listing findListing(ModuleOp module);

/// A report, and the name of its bufferizer.
using NamedReport = std::pair<StringRef, CostReport>;

void printPage(raw_ostream &os, const Listing &listing,
               ArrayRef<NamedReport> reports);

} // namespace mlir::kerf::cost

#endif // KERF_LIB_COST_PAGE_H
