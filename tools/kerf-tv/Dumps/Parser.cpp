//===- Parser.cpp - From the text of a dump to its op ---------------------===//

#include "Parser.h"

#include "Tool/Nesting.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::tv;

/// The file that the parser is told it reads.
static constexpr StringLiteral kSourceName = "<dump>";

Location tv::getLocation(const Dump &dump, MLIRContext &context) {
  return FileLineColLoc::get(&context, dump.file, dump.line, 1);
}

/// Locations that the dump spells out stay as they are.
static Location moveIntoFile(Location location, const Dump &dump) {
  auto place = dyn_cast<FileLineColLoc>(location);
  if (!place || place.getFilename() != kSourceName)
    return location;
  return FileLineColLoc::get(location.getContext(), dump.file,
                             dump.line + place.getLine(), place.getColumn());
}

/// A module that holds the ops of `dump`, or null.
static OwningOpRef<ModuleOp> parseOps(const Dump &dump, MLIRContext &context) {
  FallbackAsmResourceMap foreign;
  ParserConfig config(&context, /*verifyAfterParse=*/false, &foreign);
  OwningOpRef<ModuleOp> holder = ModuleOp::create(UnknownLoc::get(&context));
  if (failed(
          parseSourceString(dump.text, holder->getBody(), config, kSourceName)))
    return nullptr;
  return holder;
}

OwningOpRef<Operation *> tv::parseDump(const Dump &dump, ModuleLoader &loader) {
  MLIRContext &context = loader.getContext();
  if (failed(checkNesting({dump.text, "the dump at " + dump.getPlace()},
                          context.getDialectRegistry())))
    return nullptr;
  Location place = getLocation(dump, context);
  if (dump.pass == Dump::kDamaged) {
    emitError(place) << "the heading of this dump is damaged";
    return nullptr;
  }
  std::string problem;
  OwningOpRef<ModuleOp> holder;
  {
    ScopedDiagnosticHandler capture(&context, [&](Diagnostic &report) {
      if (!problem.empty())
        return;
      place = moveIntoFile(report.getLocation(), dump);
      problem = report.str();
    });
    holder = parseOps(dump, context);
  }
  if (!holder || !llvm::hasSingleElement(*holder->getBody())) {
    emitError(place) << "cannot read the dump of pass '" << dump.pass
                     << "': " << (holder ? "it does not hold one op" : problem);
    return nullptr;
  }

  loader.getResourceNames().unify(
      *holder, [&](MLIRContext &fresh) { return parseOps(dump, fresh); });
  holder->walk(
      [&](Operation *op) { op->setLoc(moveIntoFile(op->getLoc(), dump)); });
  Operation *op = &holder->getBody()->front();
  op->remove();
  return op;
}
