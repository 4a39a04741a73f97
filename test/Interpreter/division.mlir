// A division is undefined wherever its lowering may trap.

// DEFINE: %{name} =
// DEFINE: %{divide} = kerf-run %s --function=%{name}
// DEFINE: %{expect} = 2>&1 | FileCheck %s --check-prefix
// DEFINE: %{signed} = not %{divide} --arg=1 --arg=0 %{expect}=ZERO && \
// DEFINE:   not %{divide} --arg='?' --arg=0 %{expect}=ZERO && \
// DEFINE:   not %{divide} --arg=-128 --arg=-1 %{expect}=LEAST && \
// DEFINE:   not %{divide} --arg=1 --arg=poison %{expect}=POISON && \
// DEFINE:   not %{divide} --arg=1 --arg='?' %{expect}=UNSPECIFIED && \
// DEFINE:   not %{divide} --arg=poison --arg=-1 %{expect}=MAY-BE-LEAST && \
// DEFINE:   not %{divide} --arg='?' --arg=-1 %{expect}=MAY-BE-LEAST && \
// DEFINE:   not %{divide} --arg=poison --arg=2 %{expect}=SPREADS
// ZERO: undefined behaviour in {{.*}}: division by zero
// LEAST: undefined behaviour in {{.*}}: signed division overflows
// POISON: undefined behaviour in {{.*}}: division by poison
// UNSPECIFIED: undefined behaviour in {{.*}}: division by an unspecified element
// MAY-BE-LEAST: undefined behaviour in {{.*}}: division by -1 of what may be the least integer
// SPREADS: result 0 is poison from an argument

// REDEFINE: %{name} = quotient
// RUN: %{signed}
func.func @quotient(%a: i8, %b: i8) -> i8 {
  %q = arith.floordivsi %a, %b : i8
  return %q : i8
}

// REDEFINE: %{name} = remainder
// RUN: %{signed}
func.func @remainder(%a: vector<2xi8>, %b: vector<2xi8>) -> vector<2xi8> {
  %r = arith.remsi %a, %b : vector<2xi8>
  return %r : vector<2xi8>
}

// REDEFINE: %{name} = unused
// RUN: not %{divide} --arg=-9223372036854775808 --arg=-1 %{expect}=LEAST
func.func @unused(%a: index, %b: index) {
  %r = index.rems %a, %b
  return
}

// REDEFINE: %{name} = tensors
// RUN: not %{divide} --arg=poison --arg='[1, 0]' --invalid-access=poison %{expect}=ZERO
// RUN: not %{divide} --arg=1 --arg=poison --invalid-access=poison %{expect}=POISON
// RUN: not %{divide} --arg=poison --arg=1 --invalid-access=poison %{expect}=SPREADS
func.func @tensors(%a: tensor<2xi8>, %b: tensor<2xi8>) -> tensor<2xi8> {
  %q = arith.divui %a, %b : tensor<2xi8>
  return %q : tensor<2xi8>
}

// REDEFINE: %{name} = affine
// RUN: not %{divide} --arg=7 --arg=0 %{expect}=AFFINE
// RUN: not %{divide} --arg=poison --arg=-1 %{expect}=AFFINE
// RUN: not %{divide} --arg=7 --arg='?' %{expect}=AFFINE
// RUN: not %{divide} --arg=poison --arg=2 %{expect}=SPREADS
// AFFINE: undefined behaviour in 'affine.apply': an affine map {{.*}} by less than 1
func.func @affine(%a: index, %b: index) -> index {
  %r = affine.apply affine_map<(d)[s] -> (d mod s + 1)>(%a)[%b]
  return %r : index
}

// REDEFINE: %{name} = basis
// RUN: not %{divide} --arg=poison --arg=0 %{expect}=BASIS
// RUN: not %{divide} --arg=7 --arg=poison %{expect}=BASIS
// RUN: not %{divide} --arg=poison --arg=2 %{expect}=SPREADS
// BASIS: undefined behaviour in 'affine.delinearize_index': a size
func.func @basis(%a: index, %b: index) -> index {
  %r:2 = affine.delinearize_index %a into (%b) : index, index
  return %r#0 : index
}

// REDEFINE: %{name} = power
// RUN: not %{divide} --arg=0 --arg=-1 %{expect}=POWER
// POWER: undefined behaviour in 'math.ipowi'
func.func @power(%a: i8, %b: i8) -> i8 {
  %r = math.ipowi %a, %b : i8
  return %r : i8
}
