//===- ExpandOpInterface.cpp - What a downstream op means -----------------===//

#include "kerf/Interfaces/ExpandOpInterface.h"

#include "kerf/Interfaces/ExpandOpInterface.cpp.inc"
