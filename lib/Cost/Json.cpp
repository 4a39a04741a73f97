//===- Json.cpp - A cost report as JSON -----------------------------------===//

#include "Print.h"
#include "Sizes.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::cost;

llvm::json::Value cost::toJsonText(StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

namespace {
struct Writer {
  void write(StringRef key, const CostQuantity &quantity);
  void write(const CostSource &source);
  void write(const std::optional<CostConflict> &conflict);
  void write(StringRef key, const std::optional<CostBox> &box);
  void write(const CostTotals &totals, const CostFootprint &footprint);
  void write(const CostItem &item);
  void write(const CostBuffer &buffer);
  void write(const FunctionCost &function);
  void write(const CostReport &report);

  template <typename Range>
  void writeAll(StringRef key, const Range &objects) {
    json.attributeArray(key, [&] {
      for (const auto &each : objects)
        json.object([&] { write(each); });
    });
  }

  llvm::json::OStream &json;
  bool isForPage;
};
} // namespace

void Writer::write(StringRef key, const CostQuantity &quantity) {
  llvm::json::Value value =
      quantity.number ? llvm::json::Value(*quantity.number) : quantity.text;
  if (isForPage && !quantity.readable.empty())
    value = llvm::json::Object{{"value", std::move(value)},
                               {"text", quantity.readable}};
  json.attribute(key, value);
}

void Writer::write(const CostSource &source) {
  json.attribute("op", toJsonText(source.name.getStringRef()));
  if (FileLineColLoc line = findSourceLine(source.location)) {
    if (!isForPage)
      json.attribute("file", toJsonText(line.getFilename()));
    json.attribute("line", line.getLine());
    json.attribute("column", line.getColumn());
  }
}

void Writer::write(const std::optional<CostConflict> &conflict) {
  if (!conflict)
    return;
  json.attributeObject("write", [&] { write(conflict->write); });
  json.attributeObject("read", [&] { write(conflict->read); });
}

void Writer::write(StringRef key, const std::optional<CostBox> &box) {
  if (!box)
    return;
  auto writeList = [&](StringRef name, ArrayRef<int64_t> entries) {
    json.attributeArray(name, [&] {
      for (int64_t entry : entries)
        json.value(ShapedType::isDynamic(entry) ? llvm::json::Value(nullptr)
                                                : entry);
    });
  };
  json.attributeObject(key, [&] {
    writeList("shape", box->shape);
    writeList("offsets", box->offsets);
    writeList("sizes", box->sizes);
    writeList("strides", box->strides);
  });
}

void Writer::write(const CostTotals &totals, const CostFootprint &footprint) {
  write("allocated", totals.allocated);
  write("copied", totals.copied);
  write("total", totals.total);
  write("filled", footprint.filled);
  write("transposed", footprint.transposed);
  write("broadcast", footprint.broadcast);
  write("traffic", footprint.traffic);
  write("peak", footprint.peak);
}

void Writer::write(const CostItem &item) {
  json.attribute("kind", getName(item.kind));
  write("bytes", item.bytes);
  write("executions", item.executions);
  write(item.source);
  json.attribute("reason", toJsonText(item.reason));
  write(item.conflict);
  json.attribute("remedy", item.remedy);
  write("from", item.from);
  write("to", item.to);
}

void Writer::write(const CostBuffer &buffer) {
  write("bytes", buffer.bytes);
  write(buffer.source);
  std::string type;
  llvm::raw_string_ostream(type) << buffer.type;
  json.attribute("type", toJsonText(type));
  if (!isForPage)
    return;
  json.attribute("first", buffer.first);
  json.attribute("last", buffer.last);
  json.attribute("offset", buffer.offset);
  json.attribute("extent", buffer.extent);
}

void Writer::write(const FunctionCost &function) {
  json.attribute("function", toJsonText(function.name));
  write(function.totals, function.footprint);
  json.attribute("estimated", function.estimated);
  if (function.numUnmeasured)
    json.attribute("unmeasured", function.numUnmeasured);
  writeAll("items", function.items);
  writeAll("moves", function.moves);
  if (isForPage) {
    json.attribute("peakPlace", function.peakPlace);
    return writeAll("buffers", function.buffers);
  }
  SmallVector<const CostBuffer *> live = getLiveAtPeak(function);
  writeAll("live", llvm::make_pointee_range(live));
}

void Writer::write(const CostReport &report) {
  if (!report.failure) {
    write(report.totals, report.footprint);
    return writeAll("functions", report.functions);
  }
  const CostFailure &failure = *report.failure;
  json.attributeObject("failure", [&] {
    json.attribute("kind", failure.kind == CostFailure::Kind::ChainTooLong
                               ? "chain-too-long"
                               : "not-bufferizable");
    write(failure.source);
    json.attribute("message", toJsonText(failure.message));
    write(report.failureConflict);
    if (!report.failureRemedy.empty())
      json.attribute("remedy", report.failureRemedy);
  });
}

void cost::writeReport(llvm::json::OStream &json, const CostReport &report,
                       bool isForPage) {
  Writer{json, isForPage}.write(report);
}

void CostReport::printJson(raw_ostream &os) const {
  llvm::json::OStream json(os);
  json.object([&] { writeReport(json, *this, /*isForPage=*/false); });
  os << "\n";
}
