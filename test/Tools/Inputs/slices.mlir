// Größe: reads back what it wrote.
func.func @"größe"(%t: tensor<8xi32>, %v: tensor<2xi32>) -> tensor<2xi32> {
  %0 = tensor.insert_slice %v into %t[2] [2] [1] : tensor<2xi32> into tensor<8xi32>
  %1 = tensor.extract_slice %0[2] [2] [1] : tensor<8xi32> to tensor<2xi32> loc("modèle.py":3:7)
  return %1 : tensor<2xi32>
}
