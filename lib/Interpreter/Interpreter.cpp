//===- Interpreter.cpp - Run a function on concrete values ----------------===//

#include "kerf/Interpreter/Interpreter.h"

#include "Caller.h"
#include "Expansion.h"
#include "Origins.h"
#include "Program.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

static StringRef getPhrase(Outcome::Kind kind) {
  switch (kind) {
  case Outcome::Kind::Returned:
    return "returned";
  case Outcome::Kind::Aborted:
    return "aborted by";
  case Outcome::Kind::UndefinedBehavior:
    return "undefined behaviour in";
  case Outcome::Kind::Unsupported:
    return "unsupported op";
  case Outcome::Kind::LimitReached:
    return "limit reached in";
  case Outcome::Kind::IndexOverflow:
    return "index overflow in";
  case Outcome::Kind::Indeterminate:
    return "indeterminate at";
  case Outcome::Kind::InvalidArguments:
    return "invalid arguments for";
  }
  llvm_unreachable("unknown kind of outcome");
}

std::string Outcome::describe() const {
  if (!op)
    return getPhrase(kind).str();
  return llvm::formatv("{0} '{1}': {2}", getPhrase(kind),
                       op->getName().getStringRef(), reason);
}

Interpreter::Interpreter(FunctionOpInterface function)
    : expansion(std::make_unique<Expansion>(function)),
      program(std::make_unique<Program>()) {}
Interpreter::Interpreter(Interpreter &&) noexcept = default;
Interpreter &Interpreter::operator=(Interpreter &&) noexcept = default;
Interpreter::~Interpreter() = default;

Outcome Interpreter::run(ArrayRef<RuntimeValue> arguments,
                         const RunOptions &options) {
  if (expansion->fault)
    return *expansion->fault;
  Outcome outcome =
      runFunction(*program, expansion->getFunction(), arguments, options);
  if (*expansion)
    restoreOrigins(outcome);
  return outcome;
}
