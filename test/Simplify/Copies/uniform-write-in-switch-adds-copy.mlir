// A write in a switch stays, where its copy would move.
// RUN: kerf-opt %s --kerf-simplify --kerf-cost='output=- arguments=_,0,0,_' -o /dev/null | FileCheck %s
// CHECK: total: 0 bytes

func.func @nested_switch(%t: tensor<1024xf32>, %c: i1, %k: index, %v: f32) -> tensor<1024xf32> {
  %r = scf.if %c -> tensor<1024xf32> {
    %q = scf.index_switch %k -> tensor<1024xf32>
    case 1 {
      %f = tensor.splat %v : tensor<1024xf32>
      %w = tensor.insert_slice %f into %f[0] [1024] [1] : tensor<1024xf32> into tensor<1024xf32>
      scf.yield %w : tensor<1024xf32>
    }
    default {
      scf.yield %t : tensor<1024xf32>
    }
    scf.yield %q : tensor<1024xf32>
  } else {
    scf.yield %t : tensor<1024xf32>
  }
  return %r : tensor<1024xf32>
}
