// UNSUPPORTED: mlir-21
// RUN: kerf-run %s --function=loops --arg=7 --arg=3 | FileCheck %s
// RUN: not kerf-run %s --function=loops --arg=7 --arg=0 2>&1 | FileCheck %s --check-prefix=STEP
// RUN: not kerf-run %s --function=loops --arg=poison --arg=1 2>&1 | FileCheck %s --check-prefix=POISON
// RUN: not kerf-run %s --function=loops --arg='?' --arg=1 2>&1 | FileCheck %s --check-prefix=OPEN
// STEP: undefined behaviour in 'scf.for': a step below 1
// POISON: undefined behaviour in 'scf.for': poison decides control flow
// OPEN: indeterminate at 'scf.for': an unspecified element decides what it does
func.func @loops(%n: index, %step: index) -> (index, index, index, index, i8, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // CHECK: result 0 = 9
  %for = scf.for %i = %c0 to %n step %step iter_args(%sum = %c0) -> index {
    %next = arith.addi %sum, %i : index
    scf.yield %next : index
  }
  // CHECK-NEXT: result 1 = 9
  %while = scf.while (%x = %c1) : (index) -> index {
    %goesOn = arith.cmpi slt, %x, %n : index
    scf.condition(%goesOn) %x : index
  } do {
  ^bb0(%x: index):
    %next = arith.muli %x, %step : index
    scf.yield %next : index
  }
  // CHECK-NEXT: result 2 = 63
  %parallel = scf.parallel (%i, %j) = (%c0, %c0) to (%n, %step) step (%c1, %c1) init(%c0) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  // The last of 3, 5 and 7 that is below 6.
  // CHECK-NEXT: result 3 = 5
  %affine = affine.for %i = max affine_map<()[s] -> (1, s)>()[%step]
      to min affine_map<()[s] -> (s + 1, 99)>()[%n] step 2 iter_args(%last = %c0) -> index {
    %kept = affine.if affine_set<(i) : (5 - i >= 0)>(%i) -> index {
      affine.yield %i : index
    } else {
      affine.yield %last : index
    }
    affine.yield %kept : index
  }
  // 70 and 140.
  // CHECK-NEXT: result 4 = -116
  %seventy = arith.constant 70 : i8
  %top = arith.constant 200 : i8
  %unsigned = scf.for unsigned %i = %seventy to %top step %seventy iter_args(%last = %top) -> i8 : i8 {
    scf.yield %i : i8
  }
  // CHECK-NEXT: result 5 = 7
  %switch = scf.index_switch %step -> index
  case 2 { scf.yield %c0 : index }
  case 3 { scf.yield %n : index }
  default { scf.yield %c1 : index }
  return %for, %while, %parallel, %affine, %unsigned, %switch : index, index, index, index, i8, index
}

// RUN: kerf-run %s --function=blocks --arg='[0, 0, 0]' --arg=1 | FileCheck %s --check-prefix=BLOCKS
// RUN: not kerf-run %s --function=blocks --arg=0 --arg=2 2>&1 | FileCheck %s --check-prefix=UNREACHABLE
// BLOCKS: result 0 = [0, 1, 2]
// UNREACHABLE: undefined behaviour in 'ub.unreachable'
func.func @blocks(%t: tensor<3xindex>, %flag: i32) -> tensor<3xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  cf.switch %flag : i32, [default: ^never, 1: ^loop(%c0, %t : index, tensor<3xindex>)]
^loop(%i: index, %a: tensor<3xindex>):
  %w = scf.execute_region -> tensor<3xindex> {
    cf.br ^write
  ^write:
    %b = tensor.insert %i into %a[%i] : tensor<3xindex>
    scf.yield %b : tensor<3xindex>
  }
  %next = arith.addi %i, %c1 : index
  %done = arith.cmpi eq, %next, %c3 : index
  cf.cond_br %done, ^exit, ^loop(%next, %w : index, tensor<3xindex>)
^exit:
  return %w : tensor<3xindex>
^never:
  ub.unreachable
}

// RUN: kerf-run %s --function=effects --arg=true --arg=5 | FileCheck %s --check-prefixes=EFFECTS,DONE
// RUN: not kerf-run %s --function=effects --arg=false --arg=5 | FileCheck %s --check-prefixes=EFFECTS,ABORT
// RUN: kerf-run %s --function=effects --arg=true --arg=poison | FileCheck %s --check-prefix=PASSED
// EFFECTS:      print "two\0Alines"
// EFFECTS-NEXT: call @outside 5 : i32
// EFFECTS-NEXT: print [[INVENTED:[0-9]+]] : i32
// DONE-NEXT:    result 0 = [[INVENTED]] : i32
// ABORT-NEXT:   abort "it fails"
// ABORT-NOT:    result
// PASSED: call @outside poison : i32
func.func private @outside(i32) -> i32
func.func @effects(%holds: i1, %x: i32) -> i32 {
  vector.print str "two\nlines"
  %y = func.call @outside(%x) : (i32) -> i32
  vector.print %y : i32
  cf.assert %holds, "it fails"
  return %y : i32
}

// RUN: kerf-run %s --function=counter --arg=100 | FileCheck %s --check-prefix=FITS
// RUN: not kerf-run %s --function=counter --arg=120 2>&1 | FileCheck %s --check-prefix=WRAPS
// FITS: result 0 = 0
// WRAPS: undefined behaviour in 'scf.for': its counter wraps after the last trip
func.func @counter(%end: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %step = arith.constant 100 : i8
  %r = scf.for %i = %zero to %end step %step iter_args(%last = %end) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %r : i8
}
