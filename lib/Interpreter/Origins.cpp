//===- Origins.cpp - From an expanded copy back to the user's IR ----------===//

#include "Origins.h"

#include "Storage.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

namespace {
/// Tells our opaque locations from a host's.
struct OriginTag {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OriginTag)
};
} // namespace

Location interpreter::getLocationOfCopy(Operation *origin) {
  return OpaqueLoc::get(llvm::bit_cast<uintptr_t>(origin),
                        TypeID::get<OriginTag>(), origin->getLoc());
}

Operation *interpreter::getOrigin(Operation *op) {
  auto link = op ? dyn_cast<OpaqueLoc>(op->getLoc()) : OpaqueLoc();
  return link && link.getUnderlyingTypeID() == TypeID::get<OriginTag>()
             ? llvm::bit_cast<Operation *>(link.getUnderlyingLocation())
             : op;
}

void interpreter::restoreOrigins(RuntimeValue &value) {
  if (!value.getType() || isDeferred(value))
    return;
  if (value.isPoison()) {
    value = RuntimeValue::getPoison(value.getType(),
                                    getOrigin(value.getPoisonOrigin()),
                                    value.getPoisonReason());
    return;
  }
  for (int64_t number : llvm::seq(value.getNumElements())) {
    Element element = value.getElement(number);
    if (!element.writer)
      continue;
    element.writer = getOrigin(element.writer);
    value.setElement(number, element);
  }
}

void interpreter::restoreOrigins(Outcome &outcome) {
  for (Operation **op : {&outcome.op, &outcome.cause, &outcome.memory.race})
    *op = getOrigin(*op);
  for (Leak &leak : outcome.memory.leaks)
    leak.allocation = getOrigin(leak.allocation);
  for (Effect &effect : outcome.effects) {
    effect.op = getOrigin(effect.op);
    for (RuntimeValue &operand : effect.operands)
      restoreOrigins(operand);
  }
  for (RuntimeValue &result : outcome.results)
    restoreOrigins(result);
  for (RuntimeValue &argument : outcome.arguments)
    restoreOrigins(argument);
  for (GlobalContents &global : outcome.globals)
    restoreOrigins(global.value);
}
