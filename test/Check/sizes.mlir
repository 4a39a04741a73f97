// RUN: kerf-opt %s --kerf-check --split-input-file --verify-diagnostics -o /dev/null

func.func @source_size(%d: tensor<4x?xf32>, %other: tensor<?xf32>,
    // expected-note @below {{taking this value to be 0}}
    %n: index) {
  %more = affine.apply affine_map<()[n] -> (n + 1)>()[%n]
  // expected-note @below {{the source is defined here}}
  %x = tensor.empty(%n) : tensor<?xf32>
  // expected-error @below {{dimension 1 has size 1, but dimension 0 of the source has size 0}}
  %a = tensor.insert_slice %x into %d[0, 0] [1, %more] [1, 1] : tensor<?xf32> into tensor<4x?xf32>
  %b = tensor.insert_slice %x into %d[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<4x?xf32>
  %c = tensor.insert_slice %other into %d[0, 0] [1, %more] [1, 1] : tensor<?xf32> into tensor<4x?xf32>
  return
}

// -----

func.func @last_tile(%x: tensor<10xf32>) {
  // expected-note @below {{i is the induction variable}}
  affine.for %i = 0 to 10 step 4 {
    %size = affine.min affine_map<(i) -> (10 - i, 4)>(%i)
    // expected-note @below {{that operand is defined here}}
    %tile = tensor.extract_slice %x[%i] [%size] [1] : tensor<10xf32> to tensor<?xf32>
    // expected-error @below {{'tensor.cast' must fail: at i = 8, dimension 0 of its operand has size 2, not 4}}
    %full = tensor.cast %tile : tensor<?xf32> to tensor<4xf32>
    %rest = affine.apply affine_map<(i) -> (6 - i)>(%i)
    // expected-error @below {{has a negative size: at i = 8, dimension 0 has size -2}}
    %tail = tensor.extract_slice %x[%i] [%rest] [1] : tensor<10xf32> to tensor<?xf32>
  }
  return
}

// -----

// expected-note @below {{that operand is defined here}}
func.func @through_unranked(%x: tensor<3xf32>) {
  %any = tensor.cast %x : tensor<3xf32> to tensor<*xf32>
  // expected-error @below {{its operand has rank 1, not 2}}
  %a = tensor.cast %any : tensor<*xf32> to tensor<?x?xf32>
  // expected-error @below {{has size 3, not 4}}
  %b = tensor.cast %any : tensor<*xf32> to tensor<4xf32>
  %c = tensor.cast %any : tensor<*xf32> to tensor<3xf32>
  return
}

// -----

func.func @zero_stride(%one: tensor<1xf32>, %two: tensor<2xf32>, %d: tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %a = tensor.insert_slice %one into %d[1] [1] [%c0] : tensor<1xf32> into tensor<4xf32>
  // expected-error @below {{has stride 0: dimension 0 writes 2 elements to position 1}}
  %b = tensor.insert_slice %two into %d[1] [2] [%c0] : tensor<2xf32> into tensor<4xf32>
  %m1 = arith.constant -1 : index
  // expected-error @below {{'tensor.empty' has a negative size: dimension 1 has size -1}}
  %c = tensor.empty(%m1) : tensor<2x?xf32>
  return
}

// -----

// expected-note @below {{that operand is defined here}}
func.func @pads(%x: tensor<4xf32>, %v: f32, %n: index) {
  %c1 = arith.constant 1 : index
  // expected-error @below {{contradicts its result type: dimension 0 is padded to size 5, not 6}}
  %a = tensor.pad %x low[%c1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<6xf32>
  // expected-warning @below {{has negative padding: dimension 0 is padded by -1 at its low end}}
  %b = tensor.pad %x low[-1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<3xf32>
  %c = tensor.pad %x low[%n] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @concats(%x: tensor<2x3xf32>, %y: tensor<2x4xf32>, %any: tensor<?x?xf32>) {
  // expected-note @below {{that operand is defined here}}
  %hidden = tensor.cast %y : tensor<2x4xf32> to tensor<?x?xf32>
  // expected-error @below {{dimension 1 of operand 1 has size 4, not 3}}
  %a = tensor.concat dim(0) %x, %hidden : (tensor<2x3xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  // expected-error @below {{dimension 1 adds up to size 7, not 8}}
  %b = tensor.concat dim(1) %x, %hidden : (tensor<2x3xf32>, tensor<?x?xf32>) -> tensor<2x8xf32>
  %c = tensor.concat dim(1) %x, %any : (tensor<2x3xf32>, tensor<?x?xf32>) -> tensor<2x8xf32>
  return
}

// -----

func.func @tiles(%x: tensor<8xf32>,
    // expected-note @below {{operand 1 is defined here}}
    %out: tensor<4xf32>, %filter: tensor<2xf32>) {
  %c3 = arith.constant 3 : index
  // expected-note @below {{operand 0 is defined here}}
  %short = tensor.extract_slice %x[0] [%c3] [1] : tensor<8xf32> to tensor<?xf32>
  // expected-error @below {{dimension 0 of operand 0 has size 3, but dimension 0 of operand 1 has size 4}}
  %a = linalg.copy ins(%short : tensor<?xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
  // expected-error @below {{dimension 0 of operand 0 is used up to 4 of 3}}
  %b = linalg.conv_1d ins(%short, %filter : tensor<?xf32>, tensor<2xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @encodings(%x: tensor<8xf32, "banked">, %d: tensor<8xf32>) {
  // expected-warning @below {{'tensor.extract_slice' drops the encoding "banked" of its source}}
  %a = tensor.extract_slice %x[0] [4] [1] : tensor<8xf32, "banked"> to tensor<4xf32>
  %b = tensor.extract_slice %x[0] [4] [1] : tensor<8xf32, "banked"> to tensor<4xf32, "banked">
  // expected-warning @below {{'tensor.insert_slice' drops the encoding}}
  %c = tensor.insert_slice %b into %d[0] [4] [1] : tensor<4xf32, "banked"> into tensor<8xf32>
  return
}
