//===- Solver.cpp - The one wrapper over Z3 -------------------------------===//

#include "Validate/Smt/Solver.h"

#include "Validate/Smt/Lemmas.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <z3.h>

using namespace mlir;
using namespace mlir::kerf::validate;
using Kind = TermNode::Kind;

struct Solver::Context {
  Context() {
    Z3_config config = Z3_mk_config();
    z3 = Z3_mk_context_rc(config);
    Z3_del_config(config);
    if (!z3)
      llvm::report_bad_alloc_error("Z3 has no memory for a context");
    // Errors, such as a lack of memory, are read from return values.
    Z3_set_error_handler(z3, nullptr);
  }
  ~Context() { Z3_del_context(z3); }

  Z3_context z3;
};

namespace {
constexpr unsigned maxMegabytes = 4096;

/// One formula, in one Z3 solver.
class Query {
public:
  /// Unless `exact`, products and quotients of variables are uninterpreted.
  Query(Z3_context z3, Terms &terms, bool exact);
  ~Query();

  void add(Term fact);
  Answer check(const SolverOptions &options);
  Model getModel();

private:
  void noteError();
  Z3_ast keep(Z3_ast ast);
  Z3_sort getSort(Sort sort) { return sorts[int(sort)]; }
  Z3_ast getNumber(const Integer &value);
  Z3_ast call(const Twine &name, ArrayRef<Z3_ast> arguments, Sort sort);
  Z3_ast translate(Term term);
  Z3_ast build(Term term, ArrayRef<Z3_ast> operands);
  Z3_ast buildApplication(Term term, ArrayRef<Z3_ast> operands);
  Z3_ast buildSum(Term term, ArrayRef<Z3_ast> operands);
  Z3_ast buildProduct(ArrayRef<Z3_ast> factors);

  Z3_context z3;
  Terms &terms;
  bool exact;
  Z3_solver solver;
  Z3_ast_vector alive;
  Z3_sort sorts[3];
  DenseMap<const TermNode *, Z3_ast> translated;
  std::vector<Term> integerApplications;
};
} // namespace

Query::Query(Z3_context z3, Terms &terms, bool exact)
    : z3(z3), terms(terms), exact(exact) {
  solver = Z3_mk_simple_solver(z3);
  Z3_solver_inc_ref(z3, solver);
  alive = Z3_mk_ast_vector(z3);
  Z3_ast_vector_inc_ref(z3, alive);
  sorts[int(Sort::Bool)] = Z3_mk_bool_sort(z3);
  sorts[int(Sort::Int)] = Z3_mk_int_sort(z3);
  sorts[int(Sort::Token)] =
      Z3_mk_uninterpreted_sort(z3, Z3_mk_string_symbol(z3, "Token"));
  keep(Z3_sort_to_ast(z3, getSort(Sort::Token)));
}

Query::~Query() {
  Z3_solver_dec_ref(z3, solver);
  Z3_ast_vector_dec_ref(z3, alive);
}

/// Ends the attempt if the last call of Z3 failed.
void Query::noteError() {
  Z3_error_code code = Z3_get_error_code(z3);
  if (code == Z3_MEMOUT_FAIL)
    llvm::report_bad_alloc_error("Z3 ran out of memory");
  if (code != Z3_OK)
    terms.giveUp(Twine("Z3 failed: ") + Z3_get_error_msg(z3, code));
}

Z3_ast Query::keep(Z3_ast ast) {
  if (!ast) {
    noteError();
    ast = Z3_mk_true(z3);
  }
  Z3_ast_vector_push(z3, alive, ast);
  return ast;
}

void Query::add(Term fact) {
  Z3_solver_assert(z3, solver, translate(fact));
  noteError();
}

static std::string toString(const Integer &value) {
  std::string text;
  llvm::raw_string_ostream(text) << value;
  return text;
}

Z3_ast Query::getNumber(const Integer &value) {
  return keep(Z3_mk_numeral(z3, toString(value).c_str(), getSort(Sort::Int)));
}

Z3_ast Query::call(const Twine &name, ArrayRef<Z3_ast> arguments, Sort sort) {
  // Names come from the input, and must stay names in a dump.
  std::string text = name.str();
  for (char &c : text)
    if (!llvm::isAlnum(c) && c != '.' && c != '-')
      c = '_';
  SmallVector<Z3_sort> domain;
  for (Z3_ast argument : arguments)
    domain.push_back(Z3_get_sort(z3, argument));
  Z3_func_decl function =
      Z3_mk_func_decl(z3, Z3_mk_string_symbol(z3, text.c_str()), domain.size(),
                      domain.data(), getSort(sort));
  keep(Z3_func_decl_to_ast(z3, function));
  return keep(Z3_mk_app(z3, function, arguments.size(), arguments.data()));
}

Z3_ast Query::buildApplication(Term term, ArrayRef<Z3_ast> operands) {
  const Symbol &symbol = *term->symbol;
  Z3_ast result =
      call(symbol.name + "." + Twine(symbol.id), operands, term->sort);
  if (term->sort != Sort::Int)
    return result;
  integerApplications.push_back(term);
  // A definition may leave the range at positions that a tensor does not have.
  if (symbol.definition && !symbol.costly)
    return result;
  if (const auto &min = symbol.range.min)
    Z3_solver_assert(z3, solver, keep(Z3_mk_ge(z3, result, getNumber(*min))));
  if (const auto &max = symbol.range.max)
    Z3_solver_assert(z3, solver, keep(Z3_mk_le(z3, result, getNumber(*max))));
  return result;
}

Z3_ast Query::buildSum(Term term, ArrayRef<Z3_ast> operands) {
  SmallVector<Z3_ast> parts = {getNumber(term->constant)};
  for (auto [factor, operand] : llvm::zip(term->coefficients, operands)) {
    Z3_ast pair[] = {getNumber(factor), operand};
    parts.push_back(factor == 1 ? operand : keep(Z3_mk_mul(z3, 2, pair)));
  }
  return Z3_mk_add(z3, parts.size(), parts.data());
}

Z3_ast Query::buildProduct(ArrayRef<Z3_ast> factors) {
  // Without normal forms, it takes Z3 to multiply sums out.
  if (exact || !terms.normalizes)
    return Z3_mk_mul(z3, factors.size(), factors.data());
  Z3_ast product = factors[0];
  for (Z3_ast factor : factors.drop_front()) {
    Z3_ast swapped = call("times", {factor, product}, Sort::Int);
    product = call("times", {product, factor}, Sort::Int);
    Z3_solver_assert(z3, solver, keep(Z3_mk_eq(z3, product, swapped)));
  }
  return product;
}

Z3_ast Query::build(Term term, ArrayRef<Z3_ast> operands) {
  switch (term->kind) {
  case Kind::Constant:
    if (term->sort == Sort::Token)
      return call("bits" + toString(term->constant), {}, Sort::Token);
    if (term->sort == Sort::Int)
      return getNumber(term->constant);
    return term.isTrue() ? Z3_mk_true(z3) : Z3_mk_false(z3);
  case Kind::Apply:
    return buildApplication(term, operands);
  case Kind::Not:
    return Z3_mk_not(z3, operands[0]);
  case Kind::And:
    return Z3_mk_and(z3, 2, operands.data());
  case Kind::Ite:
    return Z3_mk_ite(z3, operands[0], operands[1], operands[2]);
  case Kind::Equal:
    return Z3_mk_eq(z3, operands[0], operands[1]);
  case Kind::IsZero:
    return Z3_mk_eq(z3, operands[0], getNumber(Integer(0)));
  case Kind::IsNotNegative:
    return Z3_mk_ge(z3, operands[0], getNumber(Integer(0)));
  case Kind::Sum:
    return buildSum(term, operands);
  case Kind::Product:
    return buildProduct(operands);
  case Kind::Quotient:
    // A lemma defines the quotient by a variable.
    if (term->operands[1].isConstant() && !term->operands[1].is(0))
      return Z3_mk_div(z3, operands[0], operands[1]);
    return call("quotient", operands, Sort::Int);
  case Kind::Fold:
    return call("fold." + Twine(term->operands[2]->id) + "." +
                    Twine(term->operands[3]->id),
                operands, term->sort);
  }
  llvm_unreachable("every kind is handled");
}

Z3_ast Query::translate(Term term) {
  if (Z3_ast known = translated.lookup(term.get()))
    return known;
  SmallVector<Z3_ast, 3> operands;
  for (Term operand : term->getFreeOperands())
    operands.push_back(translate(operand));
  Z3_ast result = keep(build(term, operands));
  return translated[term.get()] = result;
}

Answer Query::check(const SolverOptions &options) {
  if (terms.hasGivenUp())
    return Answer::Unknown;
  int64_t left = std::chrono::duration_cast<std::chrono::milliseconds>(
                     terms.getDeadline() - Clock::now())
                     .count();
  Z3_params params = Z3_mk_params(z3);
  Z3_params_inc_ref(z3, params);
  auto set = [&](const char *name, unsigned value) {
    Z3_params_set_uint(z3, params, Z3_mk_string_symbol(z3, name), value);
  };
  set("timeout", std::clamp<int64_t>(left, 1, UINT_MAX));
  set("rlimit", options.resourceLimit);
  set("max_memory", maxMegabytes);
  // Z3 would take over the handler of interrupts.
  Z3_params_set_bool(z3, params, Z3_mk_string_symbol(z3, "ctrl_c"), false);
  if (!terms.normalizes)
    Z3_params_set_bool(z3, params, Z3_mk_string_symbol(z3, "arith.nl"), exact);
  Z3_solver_set_params(z3, solver, params);
  Z3_params_dec_ref(z3, params);

  if (options.dump)
    *options.dump << Z3_solver_to_string(z3, solver) << "(check-sat)\n";
  Z3_lbool found = Z3_solver_check(z3, solver);
  noteError();
  if (options.dump)
    *options.dump << "; "
                  << (found == Z3_L_UNDEF  ? "unknown"
                      : found == Z3_L_TRUE ? "sat"
                                           : "unsat")
                  << "\n(reset)\n";
  if (found == Z3_L_UNDEF)
    return Answer::Unknown;
  return found == Z3_L_TRUE ? Answer::Satisfiable : Answer::Unsatisfiable;
}

Model Query::getModel() {
  Z3_model found = Z3_solver_get_model(z3, solver);
  if (!found)
    return {};
  Z3_model_inc_ref(z3, found);
  auto read = [&](Term term, int64_t &number) {
    Z3_ast value = nullptr;
    return term->sort == Sort::Int &&
           Z3_model_eval(z3, found, translate(term), true, &value) &&
           Z3_is_numeral_ast(z3, keep(value)) &&
           Z3_get_numeral_int64(z3, value, &number);
  };
  Model model;
  for (Term term : integerApplications) {
    Assignment assignment{term->symbol, {}, 0};
    if (read(term, assignment.value) &&
        llvm::all_of(term->operands, [&](Term operand) {
          return read(operand, assignment.arguments.emplace_back());
        }))
      model.push_back(std::move(assignment));
  }
  Z3_model_dec_ref(z3, found);
  return model;
}

Solver::Solver() = default;
Solver::~Solver() = default;

Answer Solver::check(Term formula, const SolverOptions &options, Model *model) {
  if (!context)
    context = std::make_unique<Context>();
  Terms &terms = *formula->terms;
  for (bool exact : {false, true}) {
    Lemmas lemmas = collectLemmas(formula, exact);
    if (Clock::now() > terms.getDeadline())
      terms.giveUp("the time limit was reached");
    if (terms.hasGivenUp())
      break;
    if (exact && options.linearOnly && lemmas.nonlinear)
      break;
    Query query(context->z3, terms, exact);
    query.add(formula);
    for (Term fact : lemmas.facts)
      query.add(fact);
    Answer answer = query.check(options);
    if (answer == Answer::Satisfiable && model)
      *model = query.getModel();
    if (exact || answer == Answer::Unsatisfiable ||
        (!lemmas.nonlinear && !lemmas.abstracted))
      return answer;
  }
  return Answer::Unknown;
}
