kerf_add_library(KerfCanonicalize
  Canonicalize.cpp
  CanonicalizePass.cpp
  Folding.cpp
  Guards.cpp
  Leftovers.cpp
  Overrides.cpp
  PackGuards.cpp
  ScalarGuards.cpp
  Structured.cpp
  Trial.cpp

  LINK
  KerfSimplify

  MLIR
  MLIRRewrite
)
kerf_tablegen(KerfCanonicalize Canonicalize/Passes.td Canonicalize/Passes.h.inc
  -gen-pass-decls -name Canonicalize)
