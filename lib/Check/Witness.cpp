//===- Witness.cpp - The numbers that a diagnostic shows ------------------===//

#include "Witness.h"

#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::check;

/// The loop of which `value` is an induction variable, or null.
static Operation *getLoopOf(Value value) {
  auto loop =
      dyn_cast<LoopLikeOpInterface>(value.getParentBlock()->getParentOp());
  auto variables = loop ? loop.getLoopInductionVars() : std::nullopt;
  return variables && llvm::is_contained(*variables, value) ? loop : nullptr;
}

std::string Witness::showTranslated(ArrayRef<SymInt> forms) {
  return llvm::join(llvm::map_range(forms,
                                    [&](SymInt form) {
                                      std::optional<int64_t> value =
                                          valuation(form);
                                      return value ? std::to_string(*value)
                                                   : "beyond 64 bits";
                                    }),
                    ", ");
}

std::string Witness::show(SymInt form) {
  dependOn(form);
  return showTranslated(visit(form));
}

void Witness::dependOn(SymInt form, Operation *ignored) {
  // The range of an inner loop may hang on an outer one, which is then named.
  for (bool throughBounds : {false, true}) {
    SymbolSet symbols(throughBounds);
    symbols.add(form);
    for (const Atom *symbol : symbols.getSymbols()) {
      Value origin = indices.getOrigin(symbol).value;
      if (!origin || (ignored && ignored->isAncestor(
                                     origin.getParentBlock()->getParentOp())))
        continue;
      if (getLoopOf(origin) && symbol->upper.isKnown())
        variables.insert(symbol);
      else if (!throughBounds)
        unknowns.insert(symbol);
    }
  }
}

/// The parser keeps no SSA names, so variables are i, j, k and so on unless
/// their location names them.
static std::string getVariableName(Value variable, size_t number) {
  if (auto named = dyn_cast<NameLoc>(variable.getLoc()))
    return named.getName().str();
  constexpr size_t kNumLetters = 6;
  return number < kNumLetters ? std::string(1, char('i' + number))
                              : "i" + std::to_string(number);
}

Diagnostic Witness::describe(Operation *op, DiagnosticSeverity severity,
                             const Twine &problem, const Twine &details) {
  Diagnostic diagnostic(op->getLoc(), severity);
  diagnostic << "'" << op->getName() << "' " << problem << ": ";

  auto loopVariables = llvm::map_to_vector(variables, [&](const Atom *symbol) {
    return cast<BlockArgument>(indices.getOrigin(symbol).value);
  });
  // The loops are nested in each other, so this order is total.
  llvm::sort(loopVariables, [](BlockArgument lhs, BlockArgument rhs) {
    if (lhs.getOwner() == rhs.getOwner())
      return lhs.getArgNumber() < rhs.getArgNumber();
    return lhs.getParentRegion()->isProperAncestor(rhs.getParentRegion());
  });
  for (auto [number, variable] : llvm::enumerate(loopVariables)) {
    std::string name = getVariableName(variable, number);
    diagnostic << (number == 0 ? "at " : "") << name << " = "
               << showTranslated(visit(indices.getValue(variable))) << ", ";
    Operation *loop = getLoopOf(variable);
    Diagnostic &note = diagnostic.attachNote(loop->getLoc()) << name << " is ";
    if (cast<LoopLikeOpInterface>(loop).getSingleInductionVar())
      note << "the induction variable of this loop";
    else
      note << "induction variable " << variable.getArgNumber()
           << " of this loop";
  }
  diagnostic << details;

  for (const Atom *symbol : unknowns) {
    auto [value, dim] = indices.getOrigin(symbol);
    Diagnostic &note = diagnostic.attachNote(value.getLoc());
    if (dim)
      note << "taking size " << *dim << " of this "
           << (isa<TensorType>(value.getType()) ? "tensor" : "memref")
           << " to be ";
    else
      note << "taking this value to be ";
    note << showTranslated(visit(symbol->value))
         << "; no other avoids the fault";
  }
  return diagnostic;
}
