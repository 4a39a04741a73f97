// Every layer writes into one padded buffer, so only the input is copied.
// RUN: kerf-opt %s --kerf-simplify --kerf-cost='output=-' -o /dev/null | FileCheck %s
// CHECK: total: {{.*}} copied 588 KiB)

#id = affine_map<(a,b,c,d)->(a,b,c,d)>
func.func @dense(%x: tensor<1x224x224x3xf32>, %w0: tensor<3x3x3x64xf32>, %w1: tensor<3x3x64x32xf32>, %w2: tensor<3x3x96x32xf32>, %w3: tensor<3x3x128x64xf32>) -> tensor<1x224x224x64xf32> {
  %z = arith.constant 0.0 : f32
  %l0p = tensor.pad %x low[0,1,1,0] high[0,1,1,0] {
  ^bb0(%a: index, %b: index, %c: index, %d: index):
    tensor.yield %z : f32
  } : tensor<1x224x224x3xf32> to tensor<1x226x226x3xf32>
  %l0e = tensor.empty() : tensor<1x224x224x64xf32>
  %l0f = linalg.fill ins(%z : f32) outs(%l0e : tensor<1x224x224x64xf32>) -> tensor<1x224x224x64xf32>
  %l0c = linalg.conv_2d_nhwc_hwcf ins(%l0p, %w0 : tensor<1x226x226x3xf32>, tensor<3x3x3x64xf32>) outs(%l0f : tensor<1x224x224x64xf32>) -> tensor<1x224x224x64xf32>
  %l0 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel","parallel","parallel","parallel"]} ins(%l0c : tensor<1x224x224x64xf32>) outs(%l0e : tensor<1x224x224x64xf32>) {
  ^bb0(%a: f32, %b: f32):
    %m = arith.maximumf %a, %z : f32
    linalg.yield %m : f32
  } -> tensor<1x224x224x64xf32>
  %l1p = tensor.pad %l0 low[0,1,1,0] high[0,1,1,0] {
  ^bb0(%a: index, %b: index, %c: index, %d: index):
    tensor.yield %z : f32
  } : tensor<1x224x224x64xf32> to tensor<1x226x226x64xf32>
  %l1e = tensor.empty() : tensor<1x224x224x32xf32>
  %l1f = linalg.fill ins(%z : f32) outs(%l1e : tensor<1x224x224x32xf32>) -> tensor<1x224x224x32xf32>
  %l1c = linalg.conv_2d_nhwc_hwcf ins(%l1p, %w1 : tensor<1x226x226x64xf32>, tensor<3x3x64x32xf32>) outs(%l1f : tensor<1x224x224x32xf32>) -> tensor<1x224x224x32xf32>
  %l1 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel","parallel","parallel","parallel"]} ins(%l1c : tensor<1x224x224x32xf32>) outs(%l1e : tensor<1x224x224x32xf32>) {
  ^bb0(%a: f32, %b: f32):
    %m = arith.maximumf %a, %z : f32
    linalg.yield %m : f32
  } -> tensor<1x224x224x32xf32>
  %c1 = tensor.concat dim(3) %l0, %l1 : (tensor<1x224x224x64xf32>, tensor<1x224x224x32xf32>) -> tensor<1x224x224x96xf32>
  %l2p = tensor.pad %c1 low[0,1,1,0] high[0,1,1,0] {
  ^bb0(%a: index, %b: index, %c: index, %d: index):
    tensor.yield %z : f32
  } : tensor<1x224x224x96xf32> to tensor<1x226x226x96xf32>
  %l2e = tensor.empty() : tensor<1x224x224x32xf32>
  %l2f = linalg.fill ins(%z : f32) outs(%l2e : tensor<1x224x224x32xf32>) -> tensor<1x224x224x32xf32>
  %l2c = linalg.conv_2d_nhwc_hwcf ins(%l2p, %w2 : tensor<1x226x226x96xf32>, tensor<3x3x96x32xf32>) outs(%l2f : tensor<1x224x224x32xf32>) -> tensor<1x224x224x32xf32>
  %l2 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel","parallel","parallel","parallel"]} ins(%l2c : tensor<1x224x224x32xf32>) outs(%l2e : tensor<1x224x224x32xf32>) {
  ^bb0(%a: f32, %b: f32):
    %m = arith.maximumf %a, %z : f32
    linalg.yield %m : f32
  } -> tensor<1x224x224x32xf32>
  %c2 = tensor.concat dim(3) %c1, %l2 : (tensor<1x224x224x96xf32>, tensor<1x224x224x32xf32>) -> tensor<1x224x224x128xf32>
  %l3p = tensor.pad %c2 low[0,1,1,0] high[0,1,1,0] {
  ^bb0(%a: index, %b: index, %c: index, %d: index):
    tensor.yield %z : f32
  } : tensor<1x224x224x128xf32> to tensor<1x226x226x128xf32>
  %l3e = tensor.empty() : tensor<1x224x224x64xf32>
  %l3f = linalg.fill ins(%z : f32) outs(%l3e : tensor<1x224x224x64xf32>) -> tensor<1x224x224x64xf32>
  %l3c = linalg.conv_2d_nhwc_hwcf ins(%l3p, %w3 : tensor<1x226x226x128xf32>, tensor<3x3x128x64xf32>) outs(%l3f : tensor<1x224x224x64xf32>) -> tensor<1x224x224x64xf32>
  %l3 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel","parallel","parallel","parallel"]} ins(%l3c : tensor<1x224x224x64xf32>) outs(%l3e : tensor<1x224x224x64xf32>) {
  ^bb0(%a: f32, %b: f32):
    %m = arith.maximumf %a, %z : f32
    linalg.yield %m : f32
  } -> tensor<1x224x224x64xf32>
  return %l3 : tensor<1x224x224x64xf32>
}
