//===- IntegerSystem.cpp - SymInt constraints in Presburger arithmetic ----===//

#include "kerf/Geometry/IntegerSystem.h"

#include "mlir/Analysis/Presburger/IntegerRelation.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::kerf;
using presburger::IntegerPolyhedron;
using Constraint = IntegerSystem::Constraint;

IntegerSystem::IntegerSystem(const Facts &facts) {
  for (SymInt value : facts.getAssumptions())
    requireNonNegative(value);
}

void IntegerSystem::requireNonNegative(SymInt value, ArrayRef<Extra> extras) {
  constraints.push_back({value, SmallVector<Extra, 2>(extras), false});
}

void IntegerSystem::requireZero(SymInt value, ArrayRef<Extra> extras) {
  constraints.push_back({value, SmallVector<Extra, 2>(extras), true});
}

namespace {
/// Gives each atom and extra variable a column, and searches the cases of the
/// minima for an integer point.
class Solver {
public:
  /// Fails if there are more than `maxVariables`.
  bool assignColumns(ArrayRef<Constraint> constraints, unsigned maxVariables);
  Truth solve(ArrayRef<Constraint> constraints, IntegerSystem::Model *model);

private:
  void add(IntegerPolyhedron &set, const Constraint &constraint);
  void define(IntegerPolyhedron &set, const Atom &atom);
  Truth search(const IntegerPolyhedron &set, IntegerSystem::Model *model);

  unsigned getColumn(const Atom *atom) const {
    return llvm::find(atoms, atom) - atoms.begin();
  }

  llvm::SmallSetVector<const Atom *, 16> atoms;
  unsigned numColumns = 0;
  unsigned casesLeft = 64;
  /// Whether a constraint or a definition had to be left out.
  bool isRelaxed = false;
};
} // namespace

bool Solver::assignColumns(ArrayRef<Constraint> constraints,
                           unsigned maxVariables) {
  auto collect = [&](SymInt value) {
    for (Term term : value.getTerms())
      atoms.insert(term.atom);
  };
  unsigned numExtras = 0;
  for (const Constraint &constraint : constraints) {
    collect(constraint.value);
    for (IntegerSystem::Extra extra : constraint.extras)
      numExtras = std::max(numExtras, extra.variable + 1);
  }
  for (unsigned i = 0; i < atoms.size() && atoms.size() <= maxVariables; ++i) {
    const Atom *atom = atoms[i];
    collect(atom->lower);
    collect(atom->upper);
    llvm::for_each(atom->operands, collect);
  }
  numColumns = atoms.size() + numExtras;
  return numColumns <= maxVariables;
}

void Solver::add(IntegerPolyhedron &set, const Constraint &constraint) {
  if (!constraint.value.isKnown()) {
    isRelaxed = true;
    return;
  }
  SmallVector<int64_t, 16> row(numColumns + 1);
  for (Term term : constraint.value.getTerms())
    row[getColumn(term.atom)] = term.coefficient;
  for (IntegerSystem::Extra extra : constraint.extras)
    row[atoms.size() + extra.variable] = extra.coefficient;
  row.back() = constraint.value.getAddend();
  constraint.isEquality ? set.addEquality(row) : set.addInequality(row);
}

void Solver::define(IntegerPolyhedron &set, const Atom &atom) {
  auto require = [&](SymInt value) { add(set, {value, {}, false}); };
  if (atom.lower.isKnown())
    require(atom.value - atom.lower);
  if (atom.upper.isKnown())
    require(atom.upper - atom.value);

  if (atom.kind == Atom::Kind::Min) {
    for (SymInt operand : atom.operands)
      require(operand - atom.value);
  } else if (atom.kind == Atom::Kind::FloorDiv &&
             atom.operands[1].isConstant()) {
    SymInt remainder = atom.operands[0] - atom.value * atom.operands[1];
    require(remainder);
    require(atom.operands[1] - 1 - remainder);
  } else if (atom.kind != Atom::Kind::Symbol) {
    isRelaxed = true;
  }
}

Truth Solver::search(const IntegerPolyhedron &set,
                     IntegerSystem::Model *model) {
  if (casesLeft == 0)
    return Truth::Unknown;
  --casesLeft;
  std::optional<SmallVector<DynamicAPInt, 8>> point = set.findIntegerSample();
  if (!point)
    return Truth::No;

  // So far a minimum is only bounded above. If the point has one that equals
  // none of its operands, try each operand in turn.
  auto isZero = [&](SymInt value) {
    DynamicAPInt sum(value.getAddend());
    for (Term term : value.getTerms())
      sum += (*point)[getColumn(term.atom)] * term.coefficient;
    return value.isKnown() && sum == 0;
  };
  for (const Atom *atom : atoms) {
    if (atom->kind != Atom::Kind::Min ||
        llvm::any_of(atom->operands, [&](SymInt operand) {
          return isZero(operand - atom->value);
        }))
      continue;
    Truth result = Truth::No;
    for (SymInt operand : atom->operands) {
      IntegerPolyhedron narrowed = set;
      add(narrowed, {operand - atom->value, {}, true});
      Truth found = search(narrowed, model);
      if (found == Truth::Yes)
        return found;
      if (found == Truth::Unknown)
        result = found;
    }
    return result;
  }

  if (isRelaxed || llvm::any_of(*point, [](const DynamicAPInt &value) {
        return abs(value) > INT64_MAX;
      }))
    return Truth::Unknown;
  for (auto [column, atom] : llvm::enumerate(atoms))
    if (model && atom->kind == Atom::Kind::Symbol)
      (*model)[atom] = int64_t((*point)[column]);
  return Truth::Yes;
}

Truth Solver::solve(ArrayRef<Constraint> constraints,
                    IntegerSystem::Model *model) {
  IntegerPolyhedron set(presburger::PresburgerSpace::getSetSpace(numColumns));
  for (const Constraint &constraint : constraints)
    add(set, constraint);
  for (const Atom *atom : atoms)
    define(set, *atom);
  return search(set, model);
}

Truth IntegerSystem::isSatisfiable(Model *model, unsigned maxVariables) const {
  Solver solver;
  if (!solver.assignColumns(constraints, maxVariables))
    return Truth::Unknown;
  return solver.solve(constraints, model);
}
