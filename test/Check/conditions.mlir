// RUN: kerf-opt %s --kerf-check --split-input-file --verify-diagnostics \
// RUN:   --allow-unregistered-dialect -o /dev/null

func.func @guarded(%x: tensor<10xf32>) {
  %c6 = arith.constant 6 : index
  %c7 = arith.constant 7 : index
  // expected-note @below {{i is the induction variable}}
  scf.forall (%i) in (10) {
    %fits = arith.cmpi sle, %i, %c6 : index
    scf.if %fits {
      %a = tensor.extract_slice %x[%i] [4] [1] : tensor<10xf32> to tensor<4xf32>
    } else {
      // expected-error @below {{at i = 7, dimension 0 reads up to 10 of 10}}
      %b = tensor.extract_slice %x[%i] [4] [1] : tensor<10xf32> to tensor<4xf32>
    }
    %low = arith.cmpi ult, %i, %c7 : index
    %other = arith.cmpi ne, %i, %c7 : index
    %either = arith.ori %low, %other : i1
    scf.if %either {
      // expected-error @below {{at i = 8, dimension 0 reads up to 11 of 10}}
      %c = tensor.extract_slice %x[%i] [4] [1] : tensor<10xf32> to tensor<4xf32>
    }
    %true = arith.constant true
    %high = arith.xori %low, %true : i1
    %never = arith.andi %high, %fits : i1
    scf.if %never {
      %d = tensor.extract_slice %x[%c7] [4] [1] : tensor<10xf32> to tensor<4xf32>
    }
  }
  return
}

// -----

func.func @other_branches(%x: tensor<4xf32>) {
  // expected-note @below {{i is the induction variable}}
  affine.for %i = 0 to 8 {
    affine.if affine_set<(i) : (3 - i >= 0)>(%i) {
      %a = tensor.extract_slice %x[%i] [1] [1] : tensor<4xf32> to tensor<1xf32>
    } else {
      // expected-error @below {{at i = 4,}}
      %b = tensor.extract_slice %x[%i] [1] [1] : tensor<4xf32> to tensor<1xf32>
    }
    scf.index_switch %i
    case 2 {
      %c = tensor.extract_slice %x[%i] [1] [1] : tensor<4xf32> to tensor<1xf32>
      scf.yield
    }
    case 4 {
      scf.yield
    }
    default {
      // expected-error @below {{at i = 5,}}
      %d = tensor.extract_slice %x[%i] [1] [1] : tensor<4xf32> to tensor<1xf32>
    }
  }
  return
}

// -----

// What cannot be read may exclude an iteration, unless it is the same in all.
func.func @unreadable(%x: tensor<10xf32>, %mask: tensor<10xi1>, %go: i1, %n: index) {
  %c9 = arith.constant 9 : index
  // expected-note @below {{i is the induction variable}}
  scf.forall (%i) in (10) {
    %chosen = tensor.extract %mask[%i] : tensor<10xi1>
    scf.if %chosen {
      %a = tensor.extract_slice %x[%i] [4] [1] : tensor<10xf32> to tensor<4xf32>
      // expected-error @below {{is out of bounds: dimension 0 reads up to 12 of 10}}
      %b = tensor.extract_slice %x[%c9] [4] [1] : tensor<10xf32> to tensor<4xf32>
    }
    %early = arith.cmpi slt, %i, %n : index
    scf.if %early {
      %c = tensor.extract_slice %x[%i] [4] [1] : tensor<10xf32> to tensor<4xf32>
    }
    "some.region"() ({
      %d = tensor.extract_slice %x[%i] [4] [1] : tensor<10xf32> to tensor<4xf32>
    }) : () -> ()
    %shift = "some.index"() : () -> index
    %at = arith.addi %i, %shift : index
    %e = tensor.extract_slice %x[%at] [4] [1] : tensor<10xf32> to tensor<4xf32>
    scf.if %go {
      // expected-error @below {{at i = 7, dimension 0 reads up to 10 of 10}}
      %f = tensor.extract_slice %x[%i] [4] [1] : tensor<10xf32> to tensor<4xf32>
    }
  }
  return
}

// -----

func.func @assertions(%x: tensor<?xf32>, %y: tensor<10xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c20 = arith.constant 20 : index
  scf.for %i = %c0 to %c20 step %c1 {
    %a = tensor.extract_slice %y[%i] [1] [1] : tensor<10xf32> to tensor<1xf32>
    %early = arith.cmpi slt, %i, %c5 : index
    cf.assert %early, "stops the loop"
  }
  %never = arith.cmpi slt, %c5, %c0 : index
  cf.assert %never, "stops the function"
  %b = tensor.extract_slice %y[%c20] [1] [1] : tensor<10xf32> to tensor<1xf32>
  return
}

// -----

// Values may depend on themselves in these two places.
func.func @unreachable(%x: tensor<4xf32>) {
  return
^dead:
  %at = arith.addi %next, %next : index
  %next = arith.addi %at, %at : index
  %a = tensor.extract_slice %x[%at] [5] [1] : tensor<4xf32> to tensor<5xf32>
  return
}

%graph = tensor.extract_slice %graph[0] [%size] [1] : tensor<?xf32> to tensor<?xf32>
%size = arith.addi %size, %size : index
