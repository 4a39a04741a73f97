// A size that does not fit 64 bits stays out of the types. This one would wrap to the marker of a
// dynamic size.

// RUN: kerf-opt %s %bufferize | FileCheck %s

// CHECK: %[[SIZE:.*]] = arith.addi
// CHECK: memref.alloc(%[[SIZE]])
func.func @pad(%t: tensor<9223372036854775807xi8>, %value: i8) -> tensor<?xi8> {
  %c1 = arith.constant 1 : index
  %r = tensor.pad %t low[%c1] high[0] {
  ^bb0(%i: index):
    tensor.yield %value : i8
  } : tensor<9223372036854775807xi8> to tensor<?xi8>
  return %r : tensor<?xi8>
}
