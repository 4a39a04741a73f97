// Whatever the sizes, a run ends at once and in little memory.

// DEFINE: %{most} = 9223372036854775807
// DEFINE: %{gives-up} = sh -c '"$@" 2>&1; test $? = 3' - kerf-run %s

// RUN: %{gives-up} --function=empty --arg=%{most} --arg=%{most} | FileCheck %s --check-prefix=ELEMENTS
// ELEMENTS: limit reached in 'tensor.empty': more than 67108864 elements at once
// RUN: kerf-run %s --function=empty --arg=%{most} --arg=0 | FileCheck %s --check-prefix=NO-ELEMENTS
// NO-ELEMENTS: result 0 = 9223372036854775807x0:[]
func.func @empty(%m: index, %n: index) -> tensor<?x?xf32> {
  %e = tensor.empty(%m, %n) : tensor<?x?xf32>
  %s = tensor.extract_slice %e[0, 0] [%m, %n] [1, %m] : tensor<?x?xf32> to tensor<?x?xf32>
  return %s : tensor<?x?xf32>
}

// RUN: %{gives-up} --function=constant | FileCheck %s --check-prefix=CONSTANT
// CONSTANT: limit reached in 'arith.constant'
func.func @constant() -> tensor<4611686018427387904xf32> {
  %c = arith.constant dense<1.0> : tensor<4611686018427387904xf32>
  return %c : tensor<4611686018427387904xf32>
}

// RUN: not kerf-run %s --function=slice --arg='[1, 2]' --arg=%{most} --arg=%{most} 2>&1 \
// RUN:   | FileCheck %s --check-prefix=STRIDE
// STRIDE: result 0 is poison
// RUN: kerf-run %s --function=slice --arg='[1, 2]' --arg=1 --arg=%{most} | FileCheck %s --check-prefix=ONE
// ONE: result 0 = [2]
// RUN: %{gives-up} --function=slice --arg='[1, 2]' --arg=%{most} --arg=0 | FileCheck %s --check-prefix=REPEAT
// REPEAT: limit reached in 'tensor.extract_slice'
func.func @slice(%t: tensor<?xi8>, %size: index, %stride: index) -> tensor<?xi8> {
  %s = tensor.extract_slice %t[1] [%size] [%stride] : tensor<?xi8> to tensor<?xi8>
  return %s : tensor<?xi8>
}

// RUN: %{gives-up} --function=overflow --arg=%{most} --arg=0 --arg=0 | FileCheck %s -DOP=arith.addi
// RUN: %{gives-up} --function=overflow --arg=0 --arg=%{most} --arg=0 | FileCheck %s -DOP=affine.apply
// RUN: %{gives-up} --function=overflow --arg=0 --arg=0 --arg=%{most} | FileCheck %s -DOP=tensor.pad
// CHECK: index overflow in '[[OP]]'
func.func @overflow(%a: index, %b: index, %c: index) {
  %0 = arith.addi %a, %a : index
  %1 = affine.apply affine_map<(i) -> (i * 2)>(%b)
  %t = tensor.from_elements %a : tensor<1xindex>
  %2 = tensor.pad %t low[%c] high[0] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<1xindex> to tensor<?xindex>
  return
}

// RUN: %{gives-up} --function=long --arg=%{most} | FileCheck %s --check-prefix=TRIPS
// TRIPS: limit reached in 'scf.forall': more than 1000000000 steps
func.func @long(%n: index) {
  scf.forall (%i, %j) in (%n, %n) {
  }
  return
}

// RUN: %{gives-up} --function=endless --max-steps=1000 | FileCheck %s --check-prefix=ENDLESS
// ENDLESS: limit reached in 'cf.br': more than 1000 steps
func.func @endless() {
  cf.br ^again
^again:
  cf.br ^again
}

// RUN: %{gives-up} --function=chatter --max-elements=1000 | FileCheck %s --check-prefix=TRACE
// TRACE: limit reached in 'vector.print': more than 1000 elements at once
func.func @chatter() {
  cf.br ^again
^again:
  vector.print str "more"
  cf.br ^again
}

// RUN: %{gives-up} --function=recursive | FileCheck %s --check-prefix=CALLS
// CALLS: limit reached in 'func.call': more than 200 nested calls
// RUN: %{gives-up} --function=recursive --max-call-depth=1000000 | FileCheck %s --check-prefix=STACK
// STACK: more than 1200 nested regions and calls
func.func @recursive() {
  scf.forall (%i) in (1) {
    func.call @recursive() : () -> ()
  }
  return
}

// With the limit lifted, too many elements are still an error and no crash.
// DEFINE: %{unlimited} = not kerf-run %s --max-elements=18446744073709551615 \
// DEFINE:   --max-steps=18446744073709551615
// RUN: %{unlimited} --function=huge 2>&1 | FileCheck %s --check-prefix=HUGE
// RUN: %{unlimited} --function=huge --arg=0 2>&1 | FileCheck %s --check-prefix=HUGE
// RUN: %{unlimited} --function=empty --arg=%{most} --arg=1 2>&1 | FileCheck %s --check-prefix=HUGE
// HUGE: error: {{.*}}more than 72057594037927936 elements
// RUN: %{unlimited} --function=empty --arg=1125899906842624 --arg=1 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MEMORY
// MEMORY: kerf-run: error: out of memory
func.func @huge(%t: tensor<9223372036854775807xf32>) {
  return
}
