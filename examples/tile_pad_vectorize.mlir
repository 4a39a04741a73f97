// Tiles a matmul unevenly, pads the tiles, simplifies and checks the slices, and
// then vectorizes through a handle that was taken before simplifying.
//
//   scripts/run examples/tile_pad_vectorize.mlir --transform-interpreter

func.func @matmul(%a: tensor<10x12xf32>, %b: tensor<12x16xf32>,
                  %c: tensor<10x16xf32>) -> tensor<10x16xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x12xf32>, tensor<12x16xf32>)
                     outs(%c : tensor<10x16xf32>) -> tensor<10x16xf32>
  return %r : tensor<10x16xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %function
      : (!transform.any_op) -> !transform.any_op

    %tile, %rows, %columns, %reduction = transform.structured.tile_using_for %matmul
      tile_sizes [4, 8, 4]
      : (!transform.any_op)
      -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %padded, %pads, %copies = transform.structured.pad %tile {
      padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32],
      padding_dimensions = [0, 1, 2],
      copy_back_op = "none"
    } : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)

    // This rebuilds the reduction loop, so that it carries the padded tile.
    transform.kerf.simplify %function : !transform.any_op
    transform.kerf.check %function : !transform.any_op

    transform.structured.vectorize %padded : !transform.any_op
    transform.annotate %reduction "reduction_loop" : !transform.any_op
    transform.yield
  }
}
