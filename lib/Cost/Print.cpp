//===- Print.cpp - A cost report as text ----------------------------------===//

#include "Print.h"

#include "Sizes.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::kerf;

static constexpr size_t kMaxListedBuffers = 8;

StringRef cost::getName(CostItem::Kind kind) {
  static constexpr StringRef names[] = {"allocation", "copy", "fill",
                                        "transpose", "broadcast"};
  return names[size_t(kind)];
}

SmallVector<const CostBuffer *>
cost::getLiveAtPeak(const FunctionCost &function) {
  SmallVector<const CostBuffer *> live;
  for (const CostBuffer &buffer : function.buffers)
    if (buffer.first <= function.peakPlace && function.peakPlace <= buffer.last)
      live.push_back(&buffer);
  llvm::sort(live, [](const CostBuffer *lhs, const CostBuffer *rhs) {
    return std::tie(rhs->extent, lhs) < std::tie(lhs->extent, rhs);
  });
  return live;
}

static std::string describe(const CostSource &source) {
  std::string text;
  llvm::raw_string_ostream os(text);
  os << source.name << " at ";
  if (FileLineColLoc line = cost::findSourceLine(source.location))
    os << line.getFilename().getValue() << ":" << line.getLine() << ":"
       << line.getColumn();
  else
    os << source.location;
  return text;
}

/// A report that was not made by `computeCost` may have no units.
static std::string describe(const CostQuantity &bytes) {
  return bytes.readable.empty() ? bytes.text + " bytes" : bytes.readable;
}

/// For a figure that follows one whose unit is named.
static std::string abbreviate(const CostQuantity &bytes) {
  return describe(bytes) == bytes.text + " bytes" ? bytes.text : bytes.readable;
}

static void printTotals(raw_ostream &os, const CostTotals &totals) {
  if (totals.total.number >= 1024)
    os << totals.total.text << " bytes = ";
  os << describe(totals.total) << " (allocated " << abbreviate(totals.allocated)
     << ", copied " << abbreviate(totals.copied) << ")";
}

static void printWork(raw_ostream &os, const CostFootprint &footprint) {
  os << "  read and written: " << describe(footprint.traffic) << " (filled "
     << abbreviate(footprint.filled) << ", transposed "
     << abbreviate(footprint.transposed) << ", broadcast "
     << abbreviate(footprint.broadcast) << ")\n";
}

static void printConflict(raw_ostream &os,
                          const std::optional<CostConflict> &conflict) {
  if (conflict)
    os << "    write: " << describe(conflict->write) << "\n"
       << "    read: " << describe(conflict->read) << "\n";
}

static void printItem(raw_ostream &os, const CostItem &item) {
  os << "  " << cost::getName(item.kind) << " of " << describe(item.bytes);
  if (item.executions.number != 1)
    os << " over " << item.executions.text << " runs";
  os << ": " << describe(item.source) << "\n    " << item.reason << "\n";
  printConflict(os, item.conflict);
  os << "    remedy: " << item.remedy << "\n";
}

static void printFunction(raw_ostream &os, const FunctionCost &function) {
  if (function.name.empty())
    os << "outside functions";
  else
    llvm::printEscapedString(function.name, os << "@");
  os << ": ";
  if (function.numUnmeasured)
    os << "not measured, since " << function.numUnmeasured
       << " of its ops stay on tensors; the others have ";
  printTotals(os, function.totals);
  os << (function.estimated ? ", estimated\n" : "\n");
  for (const CostItem &item :
       llvm::concat<const CostItem>(function.items, function.moves))
    printItem(os, item);
  printWork(os, function.footprint);
  os << "  peak: " << describe(function.footprint.peak) << "\n";
  SmallVector<const CostBuffer *> live = cost::getLiveAtPeak(function);
  for (const CostBuffer *buffer : ArrayRef(live).take_front(kMaxListedBuffers))
    os << "    " << describe(buffer->bytes)
       << " live: " << describe(buffer->source) << "\n";
  if (live.size() > kMaxListedBuffers)
    os << "    and " << live.size() - kMaxListedBuffers
       << " more, none larger\n";
}

void CostReport::printText(raw_ostream &os) const {
  if (failure) {
    os << "no figures: " << describe(failure->source) << ": "
       << failure->message << "\n";
    printConflict(os, failureConflict);
    if (!failureRemedy.empty())
      os << "    remedy: " << failureRemedy << "\n";
    return;
  }
  for (const FunctionCost &function : functions)
    printFunction(os, function);
  printTotals(os << "total: ", totals);
  os << ", peak " << describe(footprint.peak);
  bool isPartial =
      llvm::any_of(functions, std::mem_fn(&FunctionCost::numUnmeasured));
  os << (isPartial ? ", without what is not measured\n" : "\n");
}
