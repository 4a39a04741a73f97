//===- Flags.cpp - kerf-tv's command line ---------------------------------===//

#include "Flags.h"

#include "mlir/Support/ToolUtilities.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::tv;

StringRef Flags::getSplitMarker() const {
  if (split.getNumOccurrences() == 0)
    return "";
  // What would switch a flag on or off is no marker.
  StringRef marker = split;
  if (marker == "0" || marker.equals_insensitive("false"))
    return "";
  if (marker.empty() || marker == "1" || marker.equals_insensitive("true"))
    return kDefaultSplitMarker;
  return marker;
}

ValidationOptions Flags::getValidationOptions() const {
  ValidationOptions options;
  options.solverOnly = solverOnly;
  options.timeout = timeout;
  options.resourceLimit = resourceLimit;
  options.unrolledTrips = unroll;
  options.seed = seed;
  options.invalidAccess = invalidAccess;
  options.normalize = !noNormalize;
  options.floatOrder = floatOrder;
  return options;
}
