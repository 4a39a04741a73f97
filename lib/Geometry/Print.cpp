//===- Print.cpp - Symbolic integers and boxes as text --------------------===//

#include "kerf/Geometry/Box.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Compiler.h"
#include "llvm/Support/raw_ostream.h"

using namespace mlir;
using namespace mlir::kerf;

static void printAtom(raw_ostream &os, const Atom &atom) {
  switch (atom.kind) {
  case Atom::Kind::Symbol:
    os << 's' << atom.id;
    return;
  case Atom::Kind::Product:
    return llvm::interleave(atom.operands, os, "*");
  case Atom::Kind::Min:
  case Atom::Kind::FloorDiv:
    os << (atom.kind == Atom::Kind::Min ? "min(" : "floordiv(");
    llvm::interleaveComma(atom.operands, os);
    os << ')';
  }
}

void SymInt::print(raw_ostream &os) const {
  if (!isKnown()) {
    os << '?';
    return;
  }
  bool isFirst = true;
  auto printSign = [&](int64_t number) {
    if (!isFirst)
      os << (number < 0 ? " - " : " + ");
    else if (number < 0)
      os << '-';
    isFirst = false;
    return number < 0 ? -uint64_t(number) : uint64_t(number);
  };
  for (Term term : getTerms()) {
    if (uint64_t factor = printSign(term.coefficient); factor != 1)
      os << factor << '*';
    printAtom(os, *term.atom);
  }
  if (isFirst || constant != 0) {
    uint64_t magnitude = printSign(constant);
    os << magnitude;
  }
}

raw_ostream &kerf::operator<<(raw_ostream &os, BoxRef box) {
  for (SymInt Span::*field : {&Span::offset, &Span::size, &Span::stride}) {
    os << (field == &Span::offset ? "[" : " [");
    llvm::interleaveComma(box, os, [&](Span span) { os << span.*field; });
    os << ']';
  }
  return os;
}

raw_ostream &kerf::operator<<(raw_ostream &os, const Span &span) {
  return os << BoxRef(span);
}

LLVM_DUMP_METHOD void SymInt::dump() const { llvm::errs() << *this << '\n'; }
LLVM_DUMP_METHOD void Span::dump() const { llvm::errs() << *this << '\n'; }
LLVM_DUMP_METHOD void kerf::dump(BoxRef box) { llvm::errs() << box << '\n'; }
