//===- Solver.h - The one wrapper over Z3 -----------------------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_SMT_SOLVER_H
#define KERF_LIB_VALIDATE_SMT_SOLVER_H

#include "Validate/Smt/Term.h"

#include <memory>

namespace mlir::kerf::validate {

/// The value that a satisfying assignment gives to one integer application.
struct Assignment {
  const Symbol *symbol;
  SmallVector<int64_t> arguments;
  int64_t value;
};
using Model = std::vector<Assignment>;

enum class Answer { Satisfiable, Unsatisfiable, Unknown };

struct SolverOptions {
  /// In Z3's own steps, which do not depend on the load of the machine.
  unsigned resourceLimit = 0;
  /// Takes each query in SMT-LIB.
  raw_ostream *dump = nullptr;
  /// Whether to stop before nonlinear arithmetic, which may take very long.
  bool linearOnly = false;
};

/// Creating one is slow, and a query is quick. Use one for each thread.
class Solver {
public:
  Solver();
  ~Solver();

  /// Stops at the deadline of the formula's arena. `model` is filled in if the
  /// formula is satisfiable, or seems so.
  Answer check(Term formula, const SolverOptions &options,
               Model *model = nullptr);

private:
  struct Context;
  std::unique_ptr<Context> context;
};

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_SMT_SOLVER_H
