//===- LifeStates.cpp - Which buffers are alive, in any run ---------------===//

#include "Validate/Buffers/LifeStates.h"

#include "mlir/IR/Value.h"

namespace mlir::kerf::validate {

std::optional<int> LifeState::get(Value value) const {
  auto found = values.find(value.getAsOpaquePointer());
  return found == values.end() ? std::nullopt : std::optional(found->second);
}

void LifeState::set(Value value, std::optional<int> held) {
  if (held)
    values[value.getAsOpaquePointer()] = *held;
  else
    values.erase(value.getAsOpaquePointer());
}

int LifeState::addBuffer(Life life) {
  lives.push_back(life);
  return int(lives.size()) - 1;
}

void LifeState::normalize() {
  std::vector<Life> old = std::exchange(lives, {});
  std::vector<int> numbers(old.size(), -1);
  for (auto &[value, held] : values) {
    if (isFlag(Value::getFromOpaquePointer(value)))
      continue;
    if (numbers[held] < 0)
      numbers[held] = addBuffer(old[held]);
    held = numbers[held];
  }
}

void LifeStates::add(LifeState state) {
  state.normalize();
  states.insert(std::move(state));
}

LifeStates LifeStates::add(const LifeStates &more) {
  LifeStates added;
  for (const LifeState &state : more.states)
    if (states.insert(state).second)
      added.states.insert(state);
  return added;
}

void LifeStates::change(function_ref<void(LifeState &)> update) {
  for (std::set<LifeState> old = std::exchange(states, {}); !old.empty();) {
    LifeState state = std::move(old.extract(old.begin()).value());
    update(state);
    add(std::move(state));
  }
}

LifeStates LifeStates::assume(Value flag, bool value) const {
  LifeStates kept;
  for (LifeState state : states) {
    if (state.get(flag) == int(!value))
      continue;
    state.set(flag, value);
    kept.add(std::move(state));
  }
  return kept;
}

void LifeStates::decide(Value flag) {
  LifeStates both = assume(flag, true);
  both.add(assume(flag, false));
  *this = std::move(both);
}

void LifeStates::pass(ValueRange from, ValueRange to) {
  change([&](LifeState &state) {
    auto held = llvm::map_to_vector(
        from, [&](Value value) { return state.get(value); });
    for (auto [target, own] : llvm::zip_equal(to, held))
      state.set(target, own);
  });
}

void LifeStates::forget(ValueRange values) {
  if (!values.empty())
    change([&](LifeState &state) {
      for (Value value : values)
        state.set(value, std::nullopt);
    });
}

} // namespace mlir::kerf::validate
