//===- Print.cpp - A cost report as text and as JSON ----------------------===//

#include "Sizes.h"
#include "kerf/Cost/Cost.h"
#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace mlir::kerf;
using llvm::json::OStream;

static StringRef getName(CostItem::Kind kind) {
  return kind == CostItem::Kind::Copy ? "copy" : "allocation";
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

static std::string describe(const CostTotals &totals) {
  return totals.total.text + " bytes (allocated " + totals.allocated.text +
         ", copied " + totals.copied.text + ")";
}

static void printItem(raw_ostream &os, const CostItem &item) {
  os << "  " << getName(item.kind) << " of " << item.bytes.text << " bytes";
  if (item.executions.number != 1)
    os << " over " << item.executions.text << " runs";
  os << ": " << describe(item.source) << "\n    " << item.reason << "\n";
  if (item.conflict)
    os << "    write: " << describe(item.conflict->write) << "\n"
       << "    read: " << describe(item.conflict->read) << "\n";
}

void CostReport::printText(raw_ostream &os) const {
  if (failure) {
    os << "no figures: " << describe(failure->source) << ": "
       << failure->message << "\n";
    return;
  }
  for (const FunctionCost &function : functions) {
    if (function.name.empty())
      os << "outside functions";
    else
      llvm::printEscapedString(function.name, os << "@");
    os << ": " << describe(function.totals)
       << (function.estimated ? ", estimated\n" : "\n");
    for (const CostItem &item : function.items)
      printItem(os, item);
  }
  os << "total: " << describe(totals) << "\n";
}

static void writeText(OStream &json, StringRef key, StringRef text) {
  json.attribute(key, llvm::json::isUTF8(text) ? text.str()
                                               : llvm::json::fixUTF8(text));
}

static void write(OStream &json, StringRef key, const CostQuantity &quantity) {
  if (quantity.number)
    json.attribute(key, *quantity.number);
  else
    json.attribute(key, quantity.text);
}

static void write(OStream &json, const CostSource &source) {
  writeText(json, "op", source.name.getStringRef());
  if (FileLineColLoc line = cost::findSourceLine(source.location)) {
    writeText(json, "file", line.getFilename());
    json.attribute("line", line.getLine());
    json.attribute("column", line.getColumn());
  }
}

static void write(OStream &json, const CostTotals &totals) {
  write(json, "allocated", totals.allocated);
  write(json, "copied", totals.copied);
  write(json, "total", totals.total);
}

static void write(OStream &json, const CostItem &item) {
  json.attribute("kind", getName(item.kind));
  write(json, "bytes", item.bytes);
  write(json, "executions", item.executions);
  write(json, item.source);
  json.attribute("reason", item.reason);
  if (!item.conflict)
    return;
  json.attributeObject("write", [&] { write(json, item.conflict->write); });
  json.attributeObject("read", [&] { write(json, item.conflict->read); });
}

static void write(OStream &json, const FunctionCost &function) {
  writeText(json, "function", function.name);
  write(json, function.totals);
  json.attribute("estimated", function.estimated);
  json.attributeArray("items", [&] {
    for (const CostItem &item : function.items)
      json.object([&] { write(json, item); });
  });
}

static void write(OStream &json, const CostFailure &failure) {
  json.attribute("kind", failure.kind == CostFailure::Kind::ChainTooLong
                             ? "chain-too-long"
                             : "not-bufferizable");
  write(json, failure.source);
  writeText(json, "message", failure.message);
}

void CostReport::printJson(raw_ostream &os) const {
  OStream json(os);
  json.object([&] {
    if (failure)
      return json.attributeObject("failure", [&] { write(json, *failure); });
    write(json, totals);
    json.attributeArray("functions", [&] {
      for (const FunctionCost &function : functions)
        json.object([&] { write(json, function); });
    });
  });
  os << "\n";
}
