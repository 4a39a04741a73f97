"""Print linalg ops with random schedules that keep the order of each reduction.

Each part holds a function and its script, for `--split-input-file --passes=transform-interpreter`.
"""

import argparse
import math
import random
from dataclasses import dataclass

ANY = "!transform.any_op"


@dataclass
class Op:
    """A named op. Each operand is spelled by its loops, and `h+r` slides a window."""

    name: str
    operands: str
    parallel: str
    reduced: str = ""
    suffix: str = ""
    vectorizes: bool = True


OPS = [
    Op("matmul", "m,k k,n m,n", "mn", "k"),
    Op("batch_matmul", "b,m,k b,k,n b,m,n", "bmn", "k"),
    Op("matvec", "m,k k m", "m", "k"),
    Op("vecmat", "k k,n n", "n", "k"),
    Op("conv_1d", "w+r r w", "w", "r", vectorizes=False),
    Op("conv_2d", "h+r,w+s r,s h,w", "hw", "rs", vectorizes=False),
    Op("conv_1d_nwc_wcf", "n,w+r,c r,c,f n,w,f", "nwf", "rc", vectorizes=False),
    Op("depthwise_conv_1d_nwc_wc", "n,w+r,c r,c n,w,c", "nwc", "r", vectorizes=False),
    Op("pooling_nwc_max", "n,w+r,c r n,w,c", "nwc", "r", vectorizes=False),
    Op("pooling_nhwc_sum", "n,h+r,w+s,c r,s n,h,w,c", "nhwc", "rs", vectorizes=False),
    Op("add", "m,n m,n m,n", "mn"),
    Op("mul", "b,m,n b,m,n b,m,n", "bmn"),
    Op("copy", "m,n m,n", "mn"),
    Op("transpose", "m,n n,m", "mn", suffix="permutation = [1, 0]"),
    Op("broadcast", "m m,n", "mn", suffix="dimensions = [1]"),
]


class Program:
    def __init__(self, seed, max_size):
        self.seed = seed
        self.random = random.Random(seed)
        self.op = self.random.choice(OPS)
        self.element = self.random.choice(["f32", "f32", "i32"])
        self.loops = self.op.parallel + self.op.reduced
        self.max_size = max_size
        self.sizes = {loop: self.draw_size(loop) for loop in self.loops}
        self.lines = []

    def draw_size(self, loop):
        """None if it is dynamic."""
        if loop in "rs":
            return self.random.randint(1, 3)
        return self.random.choice([None, 1] + [self.random.randint(2, self.max_size)] * 4)

    def type_of(self, operand):
        def size(axis):
            parts = [self.sizes[loop] for loop in axis.split("+")]
            return "?" if None in parts else sum(parts) - len(parts) + 1

        return f"tensor<{''.join(f'{size(axis)}x' for axis in operand.split(','))}{self.element}>"

    def function(self):
        """A producer of the first operand, the op, and a consumer."""
        *ins, out = types = [self.type_of(operand) for operand in self.op.operands.split()]
        names = ", ".join(["%first", "%a1"][: len(ins)])
        arguments = ", ".join(f"%a{i}: {type}" for i, type in enumerate(types))
        end = self.op.suffix or f"-> {out}"
        return f"""func.func @seed_{self.seed}({arguments}) -> {out} {{
  %first = linalg.add ins(%a0, %a0 : {ins[0]}, {ins[0]}) outs(%a0 : {ins[0]}) -> {ins[0]}
  %root = linalg.{self.op.name} ins({names} : {", ".join(ins)}) outs(%a{len(ins)} : {out}) {end}
  %last = linalg.sub ins(%root, %a{len(ins)} : {out}, {out}) outs(%root : {out}) -> {out}
  return %last : {out}
}}"""

    def apply(self, text, results):
        """Adds a transform op, and returns its handles."""
        handles = [f"%h{len(self.lines)}_{i}" for i in range(results)]
        types = ANY if results == 1 else f"({', '.join([ANY] * results)})"
        self.lines.append(f"{', '.join(handles)} = transform.{text} : ({ANY}) -> {types}")
        return handles

    def draw_tiles(self, loops, most):
        """For `loops`, and 0 for the others. At least one is tiled."""
        sure = self.random.choice(loops)
        return [
            self.random.randint(1, most)
            if loop == sure or (loop in loops and self.random.random() < 0.6)
            else 0
            for loop in self.loops
        ]

    def limit_threads(self, loop, count):
        """Upstream gives a thread without work an empty slice past the end, which is invalid."""
        size = self.sizes[loop]
        return min(count, math.isqrt(size) if size else 2)

    def tile(self, target, tiles):
        order = list(range(len(tiles)))
        self.random.shuffle(order)
        text = f"structured.tile_using_for {target} tile_sizes {tiles} interchange = {order}"
        return self.apply(text, 1 + sum(map(bool, tiles)))

    def schedule(self):
        parent = self.apply('structured.match ops{["func.return"]} in %module', 1)[0]
        last = self.apply(f"get_producer_of_operand {parent}[0]", 1)[0]
        root = self.apply(f"get_producer_of_operand {last}[0]", 1)[0]
        most = min(max(self.max_size // 2, 2), 96)
        # Tiling an inner reduction loop would change the order.
        ordered = self.op.parallel + self.op.reduced[:1]
        kinds = ["for", "levels", "forall", "threads", "fuse", "peel", "interchange", "units"]
        kind = self.random.choice(kinds + ["vectorize"] * self.op.vectorizes)
        if kind in ("forall", "threads"):
            what = "tile_sizes" if kind == "forall" else "num_threads"
            tiles = self.draw_tiles(self.op.parallel, most)
            if kind == "threads":
                tiles = [self.limit_threads(*pair) for pair in zip(self.loops, tiles)]
            root = self.apply(f"structured.tile_using_forall {root} {what} {tiles}", 2)[0]
        if kind in ("for", "levels", "peel"):
            root, *loops = self.tile(root, self.draw_tiles(ordered, most))
        if kind in ("levels", "forall"):
            self.tile(root, self.draw_tiles(ordered, max(most // 2, 2)))
        if kind == "peel":
            loop = '!transform.op<"scf.for">'
            self.lines += [
                f"%loop = transform.cast {self.random.choice(loops)} : {ANY} to {loop}",
                f"%main, %rest = transform.loop.peel %loop : ({loop}) -> ({ANY}, {ANY})",
            ]
        if kind == "fuse":
            tiles = self.draw_tiles(self.op.parallel, most)[: len(self.op.parallel)]
            self.apply(f"structured.fuse {last} tile_sizes {tiles}", 1 + sum(map(bool, tiles)))
        if kind in ("interchange", "units"):
            root = self.apply(f"structured.generalize {root}", 1)[0]
        if kind == "interchange":
            order = list(range(len(self.op.parallel)))
            self.random.shuffle(order)
            place = self.random.randint(0, len(order))
            order[place:place] = range(len(order), len(self.loops))
            self.apply(f"structured.interchange {root} iterator_interchange = {order}", 1)
        if kind == "units":
            function = self.apply(f"get_parent_op {root}", 1)[0]
            patterns = "transform.apply_patterns.linalg.fold_unit_extent_dims_via_" + (
                self.random.choice(["reshapes", "slices"])
            )
            self.lines.append(f"transform.apply_patterns to {function} {{ {patterns} }} : {ANY}")
        if kind == "vectorize":
            tiles = [self.random.choice([2, 4, 8]) for _ in self.loops]
            root = self.tile(root, tiles)[0]
            self.lines.append(f"transform.structured.vectorize {root} vector_sizes {tiles} : {ANY}")
        steps = "\n      ".join(self.lines)
        return f"""module attributes {{transform.with_named_sequence}} {{
  transform.named_sequence @__transform_main(%top: {ANY} {{transform.readonly}}) {{
    transform.sequence %top : {ANY} failures(suppress) {{
    ^{kind}(%module: {ANY}):
      {steps}
    }}
    transform.yield
  }}
}}"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=1)
    parser.add_argument("--max-size", type=int, default=4096)
    args = parser.parse_args()
    programs = [Program(args.seed + i, args.max_size) for i in range(args.count)]
    print("\n// -----\n".join(f"{each.function()}\n{each.schedule()}" for each in programs))


if __name__ == "__main__":
    main()
