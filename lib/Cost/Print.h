//===- Print.h - What the forms of a cost report share ----------*- C++ -*-===//

#ifndef KERF_LIB_COST_PRINT_H
#define KERF_LIB_COST_PRINT_H

#include "kerf/Cost/Cost.h"
#include "llvm/Support/JSON.h"

namespace mlir::kerf::cost {

StringRef getName(CostItem::Kind kind);

/// Largest first.
SmallVector<const CostBuffer *> getLiveAtPeak(const FunctionCost &function);

/// `text`, with a replacement character for each byte that is not UTF-8.
llvm::json::Value toJsonText(StringRef text);

/// Writes the keys of `report` into an open object. For a page, each size has
/// its text with units, and all buffers are listed.
void writeReport(llvm::json::OStream &json, const CostReport &report,
                 bool isForPage);

} // namespace mlir::kerf::cost

#endif // KERF_LIB_COST_PRINT_H
