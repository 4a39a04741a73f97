// DEFINE: %{run} = kerf-run %s --load-dialect-plugin=%my_plugin

// RUN: %{run} --function=window --arg='[1, 2, 3, 4]' | FileCheck %s --check-prefix=WINDOW
// WINDOW: result 0 = [3, 4] : tensor<2xi32>
// RUN: %{run} --function=window --arg=1000000000:_ --element=1 | FileCheck %s --check-prefix=ELEMENT
// ELEMENT: result 0 at [1] = {{-?[0-9]+$}}
// Random sizes follow the expansion.
// RUN: %{run} --function=window --max-size=1 | FileCheck %s --check-prefix=DRAWN
// DRAWN: result 0 = [{{.*}}] : tensor<2xi32>
// RUN: not %{run} --function=window --arg='[1]' 2>&1 | FileCheck %s --check-prefix=POISON
// RUN: not %{run} --function=window --arg='[1]' --element=0 2>&1 | FileCheck %s --check-prefix=POISON
func.func @window(%t: tensor<?xi32>) -> tensor<2xi32> {
  // POISON: expansion.mlir:[[@LINE+1]]:8: error: result 0 is poison from 'my.window': offset 2, size 2
  %r = "my.window"(%t) {offset = 2 : index} : (tensor<?xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// RUN: %{run} --function=store --arg='[1, 2, 3, 4]' | FileCheck %s --check-prefix=STORE
// STORE: left in argument 0 = [1, 2, 7, 4]
// RUN: not %{run} --function=store --arg='[1]' 2>&1 | FileCheck %s --check-prefix=VIEW
// VIEW: error: undefined behaviour in 'memref.store': it accesses an invalid view from 'my.window'
func.func @store(%m: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %x = func.call @seven() : () -> i32
  // VIEW: expansion.mlir:[[@LINE+1]]:8: note: see this 'my.window'
  %w = "my.window"(%m) {offset = 2 : index} : (memref<?xi32>) -> memref<2xi32, strided<[1], offset: 2>>
  memref.store %x, %w[%c0] : memref<2xi32, strided<[1], offset: 2>>
  return
}

func.func private @seven() -> i32 {
  %r = "my.macro"() ({
    %x = arith.constant 7 : i32
    "my.yield"(%x) : (i32) -> ()
  }) : () -> i32
  return %r : i32
}

// RUN: (%{run} --function=declined || echo "status $?") 2>&1 | FileCheck %s --check-prefix=DECLINED
func.func @declined(%t: tensor<4xi32>) -> tensor<2xi32> {
  // DECLINED: expansion.mlir:[[@LINE+1]]:8: error: unsupported op 'my.window': it has no expansion in this form
  %r = "my.window"(%t) : (tensor<4xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// DECLINED: status 3

// RUN: not %{run} --function=invalid 2>&1 | FileCheck %s --check-prefix=INVALID --implicit-check-not=error:
func.func @invalid(%x: i32) -> i32 {
  // INVALID: expansion.mlir:[[@LINE+1]]:8: error: unsupported op 'my.macro': its expansion is invalid IR: 'arith.addi' op expected 2 operands
  %r = "my.macro"() ({
    %y = arith.addi %x, %x : i32
    "my.yield"(%y) : (i32) -> ()
  }) {fault = "invalid"} : () -> i32
  return %r : i32
}

// RUN: not %{run} --function=endless --element= 2>&1 | FileCheck %s --check-prefix=ENDLESS
// ENDLESS: its expansion does not end
func.func @endless(%x: i32) -> i32 {
  %r = "my.macro"() ({ "my.yield"(%x) : (i32) -> () }) {fault = "endless"} : () -> i32
  return %r : i32
}

// RUN: not %{run} --function=circular 2>&1 | FileCheck %s --check-prefix=CIRCULAR
// CIRCULAR: its expansion uses a value that is not defined before the op
func.func @circular(%x: i32) -> i32 {
  %r = "my.macro"() ({ "my.yield"(%x) : (i32) -> () }) {fault = "own result"} : () -> i32
  return %r : i32
}

// RUN: not %{run} --function=mistyped 2>&1 | FileCheck %s --check-prefix=MISTYPED
// MISTYPED: its expansion gives no i64 for result 0
func.func @mistyped(%x: i32) -> i64 {
  %r = "my.macro"() ({ "my.yield"(%x) : (i32) -> () }) : () -> i64
  return %r : i64
}

// RUN: not %{run} --function=miscounted 2>&1 | FileCheck %s --check-prefix=MISCOUNTED
// MISCOUNTED: its expansion gives 2 values for 1 results
func.func @miscounted(%x: i32) -> i32 {
  %r = "my.macro"() ({ "my.yield"(%x, %x) : (i32, i32) -> () }) : () -> i32
  return %r : i32
}

// RUN: (kerf-run %s --load-dialect-plugin=%t.missing || echo "status $?") 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING:      kerf-run: error: --load-dialect-plugin: Could not load library '{{.*}}.missing'
// MISSING-NEXT: status 2
