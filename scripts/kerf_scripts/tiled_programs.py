"""Seeded linalg programs with a script that tiles them, and faults to plant in the result."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass

HANDLE = "!transform.any_op"
MAX_SIZE = 14

# A dimension of an operand is the sum of these loops' indices, each times a factor.
Dimension = dict[int, int]


@dataclass(frozen=True)
class Kernel:
    """A sum of products, as a linalg.generic. The last operand is the output."""

    iterators: str
    operands: list[list[Dimension]]


KERNELS = {
    "elementwise": Kernel("pp", [[{0: 1}, {1: 1}]] * 3),
    "transpose": Kernel("pp", [[{1: 1}, {0: 1}], [{1: 1}], [{0: 1}, {1: 1}]]),
    "matvec": Kernel("pr", [[{0: 1}, {1: 1}], [{1: 1}], [{0: 1}]]),
    "matmul": Kernel("ppr", [[{0: 1}, {2: 1}], [{2: 1}, {1: 1}], [{0: 1}, {1: 1}]]),
    "convolution": Kernel("pr", [[{0: 1, 1: 1}], [{1: 1}], [{0: 1}]]),
    "strided convolution": Kernel("pr", [[{0: 2, 1: 1}], [{1: 1}], [{0: 1}]]),
}


@dataclass(frozen=True)
class Program:
    description: str
    is_static: bool
    text: str
    passes: list[str]
    arguments: list[str]


def get_extent(dimension: Dimension, sizes: list[int]) -> int:
    return 1 + sum(factor * (sizes[loop] - 1) for loop, factor in dimension.items())


def emit_literal(rng: random.Random, shape: list[int]) -> str:
    if not shape:
        return str(rng.randint(1, 999))
    return f"[{','.join(emit_literal(rng, shape[1:]) for _ in range(shape[0]))}]"


def emit_function(kernel: Kernel, sizes: list[int], is_static: bool) -> str:
    def extent(dimension: Dimension) -> str:
        return str(get_extent(dimension, sizes)) if is_static else "?"

    def index(dimension: Dimension) -> str:
        return " + ".join(f"d{loop} * {factor}" for loop, factor in dimension.items())

    a, b, c = (f"tensor<{'x'.join(map(extent, each))}xi32>" for each in kernel.operands)
    loops = ", ".join(f"d{loop}" for loop in range(len(sizes)))
    maps = [f"affine_map<({loops}) -> ({', '.join(map(index, each))})>" for each in kernel.operands]
    kinds = ['"parallel"' if kind == "p" else '"reduction"' for kind in kernel.iterators]
    return f"""
func.func @main(%a: {a}, %b: {b}, %c: {c}) -> {c} {{
  %r = linalg.generic {{indexing_maps = [{', '.join(maps)}], iterator_types = [{', '.join(kinds)}]}}
      ins(%a, %b : {a}, {b}) outs(%c : {c}) {{
  ^bb0(%x: i32, %y: i32, %sum: i32):
    %product = arith.muli %x, %y : i32
    %next = arith.addi %sum, %product : i32
    linalg.yield %next : i32
  }} -> {c}
  return %r : {c}
}}"""


def emit_level(rng: random.Random, kernel: Kernel, sizes: list[int], level: int) -> tuple[str, str]:
    """Tiles %op<level> once, and shrinks `sizes` to the tile. Returns a description and the op."""
    style = rng.choice(["for", "for", "forall", "forall", "num_threads"])
    allowed = [i for i, kind in enumerate(kernel.iterators) if style == "for" or kind == "p"]
    entries = [0] * len(sizes)
    for loop in rng.sample(allowed, rng.randint(1, len(allowed))):
        entries[loop] = rng.randint(2, max(2, sizes[loop] - 1))
        tile = -(-sizes[loop] // entries[loop]) if style == "num_threads" else entries[loop]
        sizes[loop] = min(sizes[loop], tile)
    if style == "for":
        count, op = sum(map(bool, entries)), f"tile_using_for %op{level} tile_sizes"
    else:
        keyword = "tile_sizes" if style == "forall" else style
        count, op = 1, f"tile_using_forall %op{level} {keyword}"
    types = f"({HANDLE}) -> ({', '.join([HANDLE] * (count + 1))})"
    results = f"%op{level + 1}, %loops{level}:{count}"
    return f"{style} {entries}", f"{results} = transform.structured.{op} {entries} : {types}"


def generate(seed: int) -> Program:
    """One kernel, tiled one to three times. Every fourth seed has dynamic sizes."""
    rng = random.Random(seed)
    name, kernel = rng.choice(list(KERNELS.items()))
    sizes = [rng.randint(4, MAX_SIZE) for _ in kernel.iterators]
    is_static = seed % 4 != 3
    function = emit_function(kernel, sizes, is_static)
    shapes = [[get_extent(dimension, sizes) for dimension in each] for each in kernel.operands]
    arguments = [emit_literal(rng, shape) for shape in shapes]
    description = f"seed {seed}: {name} {sizes if is_static else 'of dynamic size'}"
    levels = [emit_level(rng, kernel, sizes, level) for level in range(1 + seed % 3)]
    steps = "\n".join(step for _, step in levels)
    script = f"""
module attributes {{transform.with_named_sequence}} {{
  transform.named_sequence @__transform_main(%root: {HANDLE} {{transform.readonly}}) {{
    %op0 = transform.structured.match ops{{["linalg.generic"]}} in %root : ({HANDLE}) -> {HANDLE}
    {steps}
    transform.yield
  }}
}}"""
    cleanup = rng.choice([["--cse"], ["--canonicalize", "--cse"]])
    description = ", ".join([description, *(text for text, _ in levels), *cleanup])
    passes = ["--transform-interpreter", *cleanup]
    return Program(description, is_static, function + script, passes, arguments)


CLAMP = re.compile(r"affine\.min affine_map<.*-> \((?:.*, )?(\d+)(?:, .*)?\)>.*")
SLICE = re.compile(r"_slice [^\[]*\[([^\]]*)\] \[([^\]]*)\]")


def shift_entries(lines: list[str], at: int, entries: re.Match[str], group: int) -> Iterator[str]:
    """The program with one offset (group 1) or one dynamic size (group 2) off by one."""
    anchor = at
    while "parallel_insert_slice" in lines[anchor]:
        anchor -= 1
    values = entries[group].split(", ")
    for i, value in enumerate(values):
        for delta in (-1, 1):
            if value.startswith("%"):
                planted = f"affine.apply affine_map<(d0) -> (d0 + {delta})>({value})"
            elif group == 1:
                planted = f"arith.constant {int(value) + delta} : index"
            else:
                continue  # A static size is part of a type, so the verifier finds this.
            changed = ", ".join([*values[:i], "%planted", *values[i + 1:]])
            line = lines[at][: entries.start(group)] + changed + lines[at][entries.end(group):]
            before = [*lines[:anchor], f"%planted = {planted}", *lines[anchor:at]]
            yield "\n".join([*before, line, *lines[at + 1:]])


def plant_faults(tiled: str) -> Iterator[tuple[str, str]]:
    """Each program that differs from `tiled` by one fault, with the kind of that fault."""
    lines = tiled.splitlines()
    for at, line in enumerate(lines):
        if clamp := CLAMP.search(line):
            unclamped = f"{line[:clamp.start()]}arith.constant {clamp[1]} : index"
            yield "clamp removed", "\n".join([*lines[:at], unclamped, *lines[at + 1:]])
        if entries := SLICE.search(line):
            for kind, group in (("offset off by one", 1), ("size off by one", 2)):
                for text in shift_entries(lines, at, entries, group):
                    yield kind, text
