//===- Interpreter.cpp - Run a function on concrete values ----------------===//

#include "kerf/Interpreter/Interpreter.h"

#include "Frame.h"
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

/// Whether `value` can stand for a `type`. Encodings and static sizes that it
/// was made with do not matter.
static bool fits(const RuntimeValue &value, Type type) {
  Type own = value.getType();
  return own && hasElements(own) == hasElements(type) &&
         getScalarType(own) == getScalarType(type) &&
         getLaneShape(own) == getLaneShape(type) &&
         (value.isPoison() || admitsShape(type, value.getShape()));
}

/// Why `function` cannot be run on `arguments`, if it cannot.
static std::optional<Outcome> refuse(FunctionOpInterface function,
                                     ArrayRef<RuntimeValue> arguments) {
  auto refusal = [&](Outcome::Kind kind, std::string reason) {
    return Outcome{kind, {}, {}, function, std::move(reason)};
  };
  if (function.isExternal())
    return refusal(Outcome::Kind::Unsupported, "it has no body");
  if (!function->hasTrait<OpTrait::IsIsolatedFromAbove>())
    return refusal(Outcome::Kind::Unsupported, "it may use outside values");
  auto types = function.getFunctionBody().getArgumentTypes();
  if (types.size() != arguments.size())
    return refusal(Outcome::Kind::InvalidArguments,
                   llvm::formatv("expected {0} arguments, but got {1}",
                                 types.size(), arguments.size()));
  for (auto [number, type] : llvm::enumerate(types))
    if (!fits(arguments[number], type))
      return refusal(Outcome::Kind::InvalidArguments,
                     llvm::formatv("argument {0} is no {1}", number, type));
  return std::nullopt;
}

Interpreter::Interpreter(FunctionOpInterface function)
    : function(function), program(std::make_unique<Program>()) {}
Interpreter::Interpreter(Interpreter &&) noexcept = default;
Interpreter &Interpreter::operator=(Interpreter &&) noexcept = default;
Interpreter::~Interpreter() = default;

Outcome Interpreter::run(ArrayRef<RuntimeValue> arguments,
                         const RunOptions &options) {
  if (std::optional<Outcome> refusal = refuse(function, arguments))
    return std::move(*refusal);
  Values values(arguments);
  Run state{*program, options};
  Frame frame(state, program->getRoutine(function));
  for (auto [value, argument] : llvm::zip(values, function.getArguments())) {
    frame.set(argument, std::move(value));
    value = frame.get(argument);
  }
  if (!frame.stopped())
    callFunction(state, function, values);
  if (state.outcome.kind == Outcome::Kind::Returned)
    state.outcome.results = std::move(values);
  return std::move(state.outcome);
}
