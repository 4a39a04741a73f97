"""Usage: long_program.py COUNT [loop]. Prints COUNT ops on tensors, of which one subtracts."""

import sys

count, in_loop = int(sys.argv[1]), len(sys.argv) > 2
WHOLE, PART = "tensor<16xi32>", "tensor<4xi32>"
print("func.func @other(%x: i32) -> i32 {\n  return %x : i32\n}")
print(f"func.func @long(%t: {WHOLE}, %n: index) -> {WHOLE} {{")
if in_loop:
    print("  %c0 = arith.constant 0 : index\n  %c1 = arith.constant 1 : index")
    print(f"  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t0 = %t) -> {WHOLE} {{")
else:
    print(f"  %t0 = arith.addi %t, %t : {WHOLE}")
steps = count // 4
for k in range(steps):
    op = "subi" if k == steps // 3 else "addi"
    print(f"  %a{k} = tensor.extract_slice %t{k}[{k % 13}] [4] [1] : {WHOLE} to {PART}")
    print(f"  %b{k} = tensor.extract_slice %t{k}[{(k + 5) % 13}] [4] [1] : {WHOLE} to {PART}")
    print(f"  %s{k} = arith.{op} %a{k}, %b{k} : {PART}")
    place = f"%t{k}[{k % 13}] [4] [1]"
    print(f"  %t{k + 1} = tensor.insert_slice %s{k} into {place} : {PART} into {WHOLE}")
if in_loop:
    print(f"  scf.yield %t{steps} : {WHOLE}\n  }}")
print(f"  return {'%r' if in_loop else f'%t{steps}'} : {WHOLE}\n}}")
