//===- Parser.h - From the text of a dump to its op -------------*- C++ -*-===//

#ifndef KERF_TOOLS_TV_DUMPS_PARSER_H
#define KERF_TOOLS_TV_DUMPS_PARSER_H

#include "Reader.h"
#include "Tool/ModuleLoader.h"

namespace mlir::kerf::tv {

/// The op is not verified, since it may use symbols that the dump lacks. Its
/// locations are in the dump's file. Prints an error and returns null if the
/// text is not one op.
OwningOpRef<Operation *> parseDump(const Dump &dump, ModuleLoader &loader);

/// The start of the heading.
Location getLocation(const Dump &dump, MLIRContext &context);

} // namespace mlir::kerf::tv

#endif // KERF_TOOLS_TV_DUMPS_PARSER_H
