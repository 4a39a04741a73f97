// RUN: kerf-opt %s --kerf-check --split-input-file --verify-diagnostics=only-expected -o /dev/null
// Notes are ignored, but there is no other error or warning.
// RUN: sed '/expected-/d' %s | not kerf-opt --kerf-check --split-input-file -o /dev/null 2> %t
// RUN: grep -E 'error: |warning: ' %t | count 19

!Tile = memref<?xf32, strided<[1], offset: ?>>

func.func @subviews(%m: memref<?xf32>, %z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %n = memref.dim %m, %c0 : memref<?xf32>
  scf.for %i = %c0 to %n step %c16 {
    %size = affine.min affine_map<(i)[n] -> (n - i, 16)>(%i)[%n]
    %clamped = memref.subview %m[%i] [%size] [1] : memref<?xf32> to !Tile
    %whole = memref.subview %m[%i] [%c16] [1] : memref<?xf32> to !Tile
    %next = arith.addi %i, %c1 : index
    // expected-error @below {{'memref.subview' is out of bounds: at i = 0, dimension 0 reaches up to 1 of 1}}
    %shifted = memref.subview %m[%next] [%size] [1] : memref<?xf32> to !Tile
    // expected-error @below {{'memref.store' is out of bounds: at i = 0, dimension 0 writes up to 1 of 1}}
    memref.store %z, %clamped[%size] : !Tile
    %longer = arith.addi %size, %c1 : index
    %buffer = memref.alloc(%longer) : memref<?xf32>
    // expected-error @below {{'memref.copy' has a source of another size}}
    memref.copy %clamped, %buffer : !Tile to memref<?xf32>
    // expected-error @below {{'linalg.copy' has operands of different sizes}}
    linalg.copy ins(%clamped : !Tile) outs(%buffer : memref<?xf32>)
    // expected-error @below {{'memref.cast' must fail}}
    %one = memref.cast %buffer : memref<?xf32> to memref<1xf32>
  }
  return
}

// -----

func.func @sizes_through_views(%t: tensor<?x4xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %rows = tensor.dim %t, %c0 : tensor<?x4xf32>
  %m = bufferization.to_buffer %t : tensor<?x4xf32> to memref<?x4xf32>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<?x4xf32> into memref<?xf32>
  %count = arith.muli %rows, %c4 : index
  %fine = memref.load %flat[%rows] : memref<?xf32>
  // expected-error @below {{dimension 0 reads up to 4 of 4}}
  %past = memref.load %flat[%count] : memref<?xf32>
  %turned = memref.transpose %m (i, j) -> (j, i) : memref<?x4xf32> to memref<4x?xf32, strided<[1, 4]>>
  // expected-error @below {{dimension 1 reads up to 1 of 1}}
  %beside = memref.load %turned[%c0, %rows] : memref<4x?xf32, strided<[1, 4]>>
  return
}

// -----

func.func @elements(%t: tensor<8xf32>, %m: memref<8xf32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %m[7 - %i] : memref<8xf32>
    // expected-error @below {{'affine.store' is out of bounds: at i = 0, dimension 0 writes down to -1}}
    affine.store %x, %m[%i - 1] : memref<8xf32>
    %j = affine.apply affine_map<(i) -> (2 * i)>(%i)
    // expected-error @below {{'tensor.extract' is out of bounds: at i = 4, dimension 0 reads up to 8 of 8}}
    %y = tensor.extract %t[%j] : tensor<8xf32>
    affine.if affine_set<(i) : (3 - i >= 0)>(%i) {
      %u = tensor.insert %x into %t[%j] : tensor<8xf32>
    }
  }
  return
}

// -----

#turn = affine_map<(i, j) -> (j, i)>

func.func @transfers(%t: tensor<100xf32>, %m: memref<4x6xf32>, %any: vector<32xi1>, %z: f32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %c32 = arith.constant 32 : index
  %c100 = arith.constant 100 : index
  %before = arith.constant -1 : index
  scf.for %i = %c0 to %c100 step %c32 {
    %padded = vector.transfer_read %t[%i], %z : tensor<100xf32>, vector<32xf32>
    // expected-error @below {{'vector.transfer_write' is out of bounds: at i = 96, dimension 0 writes up to 127 of 100}}
    %claimed = vector.transfer_write %padded, %t[%i] {in_bounds = [true]} : vector<32xf32>, tensor<100xf32>
    %unknown = vector.transfer_read %t[%i], %z, %any {in_bounds = [true]} : tensor<100xf32>, vector<32xf32>
    %left = arith.subi %c100, %i : index
    %tail = vector.create_mask %left : vector<32xi1>
    %masked = vector.mask %tail {
      vector.transfer_read %t[%i], %z {in_bounds = [true]} : tensor<100xf32>, vector<32xf32>
    } : vector<32xi1> -> vector<32xf32>
    %five = vector.constant_mask [5] : vector<32xi1>
    // expected-error @below {{at i = 96, dimension 0 reads up to 100 of 100}}
    %wide = vector.transfer_read %t[%i], %z, %five {in_bounds = [true]} : tensor<100xf32>, vector<32xf32>
  }
  // expected-error @below {{dimension 0 reads down to -1}}
  %early = vector.transfer_read %t[%before], %z : tensor<100xf32>, vector<32xf32>
  %none = vector.create_mask %c0 : vector<32xi1>
  %idle = vector.transfer_read %t[%before], %z, %none : tensor<100xf32>, vector<32xf32>
  // expected-error @below {{dimension 0 reads up to 4 of 4}}
  %row = vector.transfer_read %m[%c4, %c0], %z : memref<4x6xf32>, vector<6xf32>
  %turned = vector.transfer_read %m[%c0, %c0], %z {in_bounds = [true, true], permutation_map = #turn}
      : memref<4x6xf32>, vector<6x4xf32>
  // expected-error @below {{dimension 0 reads up to 5 of 4}}
  %unturned = vector.transfer_read %m[%c0, %c0], %z {in_bounds = [true, true], permutation_map = #turn}
      : memref<4x6xf32>, vector<4x6xf32>
  // A mask has the order of the memref.
  %corner = vector.create_mask %c4, %c6 : vector<8x8xi1>
  %inside = vector.transfer_read %m[%c0, %c0], %z, %corner {in_bounds = [true, true], permutation_map = #turn}
      : memref<4x6xf32>, vector<8x8xf32>
  return
}

// -----

func.func @integers(%t: tensor<?xf32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %big = arith.constant 65536 : i32
  %one = arith.constant 1 : i32
  %zero = arith.muli %big, %big : i32
  %minus = arith.subi %zero, %one : i32
  %signed = arith.index_cast %minus : i32 to index
  // expected-error @below {{dimension 0 reads down to -1}}
  %a = tensor.extract %t[%signed] : tensor<?xf32>
  %unsigned = arith.index_castui %minus : i32 to index
  %b = tensor.extract %t[%unsigned] : tensor<?xf32>
  %half = arith.shrui %minus, %one : i32
  %halved = arith.index_cast %half : i32 to index
  %c = tensor.extract %t[%halved] : tensor<?xf32>

  // A cast to 64 bits keeps a size, and one to 32 may not.
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %wide = arith.index_cast %n : index to i64
  %same = arith.index_cast %wide : i64 to index
  // expected-error @below {{dimension 0 reads up to 1 of 1}}
  %d = tensor.extract %t[%same] : tensor<?xf32>
  %narrow = arith.index_cast %n : index to i32
  %other = arith.index_cast %narrow : i32 to index
  %e = tensor.extract %t[%other] : tensor<?xf32>
  return
}

// -----

func.func private @outside(index)
func.func private @returns(%i: index) {
  return
}
func.func private @forwards(%i: index) {
  call @outside(%i) : (index) -> ()
  return
}

func.func @calls(%t: tensor<8xf32>) {
  affine.for %i = 0 to 9 {
    affine.if affine_set<(i) : (i - 8 >= 0)>(%i) {
      func.call @outside(%i) : (index) -> ()
    }
    %x = tensor.extract %t[%i] : tensor<8xf32>
  }
  affine.for %i = 0 to 9 {
    func.call @forwards(%i) : (index) -> ()
    // expected-warning @below {{is out of bounds if the calls in its loop return: at i = 8}}
    %x = tensor.extract %t[%i] : tensor<8xf32>
    %j = affine.apply affine_map<(i) -> (i - 1)>(%i)
    // expected-error @below {{is out of bounds: at i = 0, dimension 0 reads down to -1}}
    %y = tensor.extract %t[%j] : tensor<8xf32>
    affine.for %k = 0 to 9 {
      func.call @returns(%k) : (index) -> ()
      // expected-error @below {{is out of bounds: at i = 8}}
      %z = tensor.extract %t[%k] : tensor<8xf32>
    }
  }
  return
}
