// RUN: kerf-opt %s --kerf-check=strict --split-input-file --verify-diagnostics -o /dev/null

// expected-remark @below {{slices: 1 proved safe, 0 not proved, 1 wrong}}
module {
func.func @index_dialect(%x: tensor<10xf32>) {
  %c4 = index.constant 4
  %c10 = index.constant 10
  // expected-note @below {{i is the induction variable}}
  scf.forall (%i) in (10) {
    %end = index.add %i, %c4
    %fits = index.cmp ule(%end, %c10)
    scf.if %fits {
      %a = tensor.extract_slice %x[%i] [4] [1] : tensor<10xf32> to tensor<4xf32>
    } else {
      // expected-error @below {{at i = 7, dimension 0 reads up to 10 of 10}}
      %b = tensor.extract_slice %x[%i] [4] [1] : tensor<10xf32> to tensor<4xf32>
    }
  }
  return
}
}

// -----

// expected-remark @below {{slices: 2 proved safe, 1 not proved, 0 wrong}}
module {
func.func @ranges(%x: tensor<256xf32>, %byte: i8) {
  %thread = gpu.thread_id x upper_bound 253
  %a = tensor.extract_slice %x[%thread] [4] [1] : tensor<256xf32> to tensor<4xf32>
  %code = index.castu %byte : i8 to index
  %b = tensor.extract_slice %x[%code] [1] [1] : tensor<256xf32> to tensor<1xf32>
  // expected-warning @below {{is not proved safe}}
  %c = tensor.extract_slice %x[%code] [2] [1] : tensor<256xf32> to tensor<2xf32>
  return
}
}
