//===- Page.cpp - A cost report as one HTML file --------------------------===//

#include "Page.h"

#include "Print.h"
#include "Sizes.h"
#include "mlir/IR/AsmState.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::cost;

/// Longer lines are mostly weights.
static constexpr size_t kMaxLineLength = 600;

static constexpr StringLiteral kTemplate = ""
#include "Page.inc"
    ;

/// The file that all ops were parsed from, if their locations say so. A page is
/// passed around, so no other file that a location names may get into it.
static std::unique_ptr<llvm::MemoryBuffer> readSource(ModuleOp module) {
  StringAttr name;
  WalkResult walk = module.walk([&](Operation *op) {
    FileLineColLoc line = findSourceLine(op->getLoc());
    // The parser gives the bodies of named ops no lines.
    if (!line && llvm::none_of(op->getResultTypes(),
                               llvm::IsaPred<TensorType, BaseMemRefType>))
      return WalkResult::advance();
    if (!line || (name && line.getFilename() != name))
      return WalkResult::interrupt();
    name = line.getFilename();
    return WalkResult::advance();
  });
  if (walk.wasInterrupted() || !name || !name.getValue().ends_with(".mlir") ||
      !llvm::sys::fs::is_regular_file(name.getValue()))
    return nullptr;
  auto file = llvm::MemoryBuffer::getFile(name.getValue());
  return file ? std::move(*file) : nullptr;
}

Listing cost::findListing(ModuleOp module) {
  if (std::unique_ptr<llvm::MemoryBuffer> file = readSource(module))
    return {llvm::sys::path::filename(file->getBufferIdentifier()).str(),
            file->getBuffer().str(), nullptr};
  Listing listing{"printed IR", "", module.clone()};
  AsmState::LocationMap places;
  AsmState state(
      *listing.relocated,
      OpPrintingFlags().elideLargeElementsAttrs().elideLargeResourceString(),
      &places);
  llvm::raw_string_ostream os(listing.text);
  listing.relocated.get()->print(os, state);
  for (auto [op, place] : places)
    op->setLoc(FileLineColLoc::get(module.getContext(), listing.name,
                                   place.first, place.second));
  return listing;
}

void cost::printPage(raw_ostream &os, const Listing &listing,
                     ArrayRef<NamedReport> reports) {
  std::string data;
  llvm::raw_string_ostream stream(data);
  llvm::json::OStream json(stream);
  json.object([&] {
    json.attribute("name", toJsonText(listing.name));
    json.attributeArray("lines", [&] {
      StringRef text = listing.text;
      text.consume_front("\xEF\xBB\xBF");
      for (StringRef line : llvm::split(text, '\n'))
        json.value(toJsonText(line.rtrim('\r').take_front(kMaxLineLength)));
    });
    json.attributeArray("reports", [&] {
      for (const NamedReport &report : reports)
        json.object([&] {
          json.attribute("bufferizer", report.first);
          writeReport(json, report.second, /*isForPage=*/true);
        });
    });
  });
  auto [before, after] = kTemplate.split("KERF_REPORT");
  os << before;
  // Inside a script, only `<` can begin markup.
  llvm::interleave(llvm::split(data, '<'), os, "\\u003c");
  os << after;
}
