"""Print IR that is nested to a given depth: nest.py KIND DEPTH."""

import sys

kind, depth = sys.argv[1], int(sys.argv[2])
print("func.func @f(%c: i1) -> i1 {")
if kind == "regions":
    print("scf.if %c {\n" * depth + "%0 = arith.constant {a = [{b}]} true\n" + "}\n" * depth)
elif kind == "arrays":
    print("%0 = arith.constant {a = " + "[" * depth + "]" * depth + "} true")
elif kind == "affine":
    expression = "(" * depth + "1" + ")" * depth
    print(f"%0 = affine.apply affine_map<() -> ({expression})>()")
elif kind == "types":
    print("%0 = ub.poison : " + "tuple<" * depth + ">" * depth)
elif kind == "text":
    # Brackets that open nothing.
    print("// " + "{([<" * depth)
    print('%0 = arith.constant {a = "\\\\", b = "\\"' + "{([<" * depth + '"} true')
    constraints = ", ".join(["d0 <= 9, d0 >= 0"] * depth)
    print(f"%1 = arith.constant {{a = affine_set<(d0) : ({constraints})>}} true")
print("return %c : i1\n}")
