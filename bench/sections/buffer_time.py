"""The cost of --kerf-bufferize, over that of one-shot bufferization without its analysis"""

from __future__ import annotations

import math
import re
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import generate
import growth
import models
import upstream
from harness import Options, Report, measure

MAX_TIME_RATIO = 2.0
MAX_MEMORY_RATIO = 1.5
NESTS = ("nest_", "if_ladder")
# Each round of `scan` is four ops and an empty tensor.
LARGE = {"400,000 ops": ("scan", 80_000), "100,000 inserts": ("late_cast", 100_000)}


def grow(name: str, n: int) -> str:
    function = growth.Function(1)
    return "\n".join(function.text(name, growth.FAMILIES[name](function, n)))


def inputs(options: Options) -> Iterator[tuple[str, Callable[[], str]]]:
    for file in options.select_models():
        yield file.stem, file.read_text
    for name in options.select(generate.FAMILIES):
        yield name, partial(generate.generate, name, options.n)
    for name in options.select(growth.FAMILIES):
        n = min(options.n, 100) if name.startswith(NESTS) else options.n
        yield name, partial(grow, name, n)
    for name in options.select(LARGE):
        yield name, partial(grow, *LARGE[name])


def run(options: Options, report: Report) -> None:
    report.header(f"N = {options.n}", "mlir-opt s", "time x", "mlir-opt MiB", "memory x")
    for name, make in inputs(options):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "input.mlir")
            text = make()
            # No bufferizer takes arithmetic on tensors.
            if re.search(r"arith\.addf .* : tensor<", text):
                text = upstream.opt(["--convert-elementwise-to-linalg"], text)
            file.write_text(text)
            files = [str(file), "-o", str(file.with_name("output.mlir"))]
            theirs = ["mlir-opt", f"--one-shot-bufferize={models.OPTIONS} copy-before-write"]
            ours = ["kerf-opt", f"--kerf-bufferize={models.OPTIONS}"]
            (cost,) = measure([[*ours, *files]], 1)
            # Upstream's conversion alone takes minutes on some, and that settles the matter.
            limit = ["timeout", str(math.ceil(10 + 4 * cost.seconds))]
            try:
                base, cost = measure([[*limit, *theirs, *files], [*ours, *files]], options.repeat)
            except upstream.Rejected:
                report.row(name[:22], "no result", f"{cost.seconds:.2f} s", "", "")
                continue
        report.row(
            name[:22],
            f"{base.seconds:.2f}",
            report.at_most(cost.seconds / base.seconds, MAX_TIME_RATIO, f"{name}: time"),
            f"{base.mebibytes:.0f}",
            report.at_most(cost.mebibytes / base.mebibytes, MAX_MEMORY_RATIO, f"{name}: memory"),
        )
