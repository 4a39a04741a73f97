// An access is undefined on an invalid view or at a position that has no value, even if its result
// is not used. With --invalid-access=poison it is harmless.

// DEFINE: %{name} =
// DEFINE: %{run} = kerf-run %s --function=%{name}
// DEFINE: %{expect} = 2>&1 | FileCheck %s -DOP=%{name} --check-prefix
// DEFINE: %{on_view} = %{run} --arg='[1]' --arg=0 --arg=1 --arg=poison && \
// DEFINE:   not %{run} --arg=poison --arg=0 --arg=0 --arg=0 %{expect}=VIEW && \
// DEFINE:   %{run} --arg=poison --arg=0 --arg=0 --arg=0 --invalid-access=poison
// DEFINE: %{at_position} = not %{run} --arg='[1]' --arg=poison --arg=1 --arg=0 %{expect}=POISON && \
// DEFINE:   not %{run} --arg='[1]' --arg='?' --arg=1 --arg=0 %{expect}=UNSPECIFIED && \
// DEFINE:   not %{run} --arg='[1]' --arg=-1 --arg=1 --arg=0 %{expect}=NEGATIVE && \
// DEFINE:   %{run} --arg='[1]' --arg=poison --arg=1 --arg=0 --invalid-access=poison && \
// DEFINE:   %{run} --arg='[1]' --arg=-1 --arg=1 --arg=0 --invalid-access=poison
// VIEW: undefined behaviour in '{{.*}}.[[OP]]': it accesses an invalid view
// POISON: undefined behaviour in '{{.*}}.[[OP]]': a position or size is poison
// UNSPECIFIED: undefined behaviour in '{{.*}}.[[OP]]': a position, size or mask is unspecified
// NEGATIVE: undefined behaviour in '{{.*}}.[[OP]]'

!T = tensor<?xi8>

// REDEFINE: %{name} = insert_slice
// RUN: %{on_view}
// RUN: %{at_position}
func.func @insert_slice(%t: !T, %i: index, %n: index, %x: i8) {
  %r = tensor.insert_slice %t into %t[%i] [%n] [1] : !T into !T
  return
}

// REDEFINE: %{name} = extract
// RUN: %{on_view}
// RUN: %{at_position}
func.func @extract(%t: !T, %i: index, %n: index, %x: i8) {
  %r = tensor.extract %t[%i] : !T
  return
}

// REDEFINE: %{name} = insert
// RUN: %{on_view}
// RUN: %{at_position}
func.func @insert(%t: !T, %i: index, %n: index, %x: i8) {
  %r = tensor.insert %x into %t[%i] : !T
  return
}

// REDEFINE: %{name} = pad
// RUN: %{on_view}
// RUN: %{at_position}
func.func @pad(%t: !T, %i: index, %n: index, %x: i8) {
  %r = tensor.pad %t low[%i] high[0] {
  ^bb0(%j: index):
    tensor.yield %x : i8
  } : !T to !T
  return
}

// REDEFINE: %{name} = transfer_read
// RUN: %{on_view}
// RUN: %{at_position}
func.func @transfer_read(%t: !T, %i: index, %n: index, %x: i8) {
  %r = vector.transfer_read %t[%i], %x : !T, vector<1xi8>
  return
}

// REDEFINE: %{name} = concat
// RUN: %{on_view}
func.func @concat(%t: !T, %i: index, %n: index, %x: i8) {
  %r = tensor.concat dim(0) %t, %t : (!T, !T) -> !T
  return
}

// REDEFINE: %{name} = addi
// RUN: %{on_view}
func.func @addi(%t: !T, %i: index, %n: index, %x: i8) {
  %r = arith.addi %t, %t : !T
  return
}

// REDEFINE: %{name} = fill
// RUN: %{on_view}
func.func @fill(%t: !T, %i: index, %n: index, %x: i8) {
  %r = linalg.fill ins(%x : i8) outs(%t : !T) -> !T
  return
}

// REDEFINE: %{name} = alloc_tensor
// RUN: %{on_view}
func.func @alloc_tensor(%t: !T, %i: index, %n: index, %x: i8) {
  %r = bufferization.alloc_tensor() copy(%t) : !T
  return
}

// RUN: kerf-run %s --function=elements --arg='[1, 2]' | FileCheck %s --check-prefix=ELEMENTS
// ELEMENTS:      print [poison, 1, 2, poison]
// ELEMENTS-NEXT: result 0 = [2, 4]
// ELEMENTS-NEXT: result 1 = [0.0, 0.0]
#sparse = #sparse_tensor.encoding<{map = (d) -> (d : compressed)}>
func.func @elements(%t: tensor<2xi8>) -> (tensor<2xi8>, tensor<2xf32, #sparse>) {
  %c0 = arith.constant 0 : index
  %x = ub.poison : i8
  %all = ub.poison : tensor<4xi8>
  %w = tensor.insert_slice %t into %all[1] [2] [1] : tensor<2xi8> into tensor<4xi8>
  %v = vector.transfer_read %w[%c0], %x : tensor<4xi8>, vector<4xi8>
  vector.print %v : vector<4xi8>
  %sum = arith.addi %w, %w : tensor<4xi8>
  %middle = tensor.extract_slice %sum[1] [2] [1] : tensor<4xi8> to tensor<2xi8>
  %zeros = tensor.empty() : tensor<2xf32, #sparse>
  return %middle, %zeros : tensor<2xi8>, tensor<2xf32, #sparse>
}

// If the view were valid, the region might trap. So it is undefined under both readings.
// REDEFINE: %{name} = pad
// RUN: not kerf-run %s --function=region_traps --arg=poison --arg=1 --invalid-access=poison %{expect}=VIEW
func.func @region_traps(%t: tensor<?xindex>, %n: index) {
  %r = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    %x = affine.apply affine_map<(i)[n] -> (i floordiv n)>(%i)[%n]
    tensor.yield %x : index
  } : tensor<?xindex> to tensor<?xindex>
  return
}
