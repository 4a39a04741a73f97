"""kerf-tv on the hazards, the kernels and long chains of writes"""

from __future__ import annotations

import tempfile
from pathlib import Path

from harness import BENCH, Options, Report, children_seconds, family_file
from verdicts import validate

CHAIN_LENGTH = 1000
MAX_CHAIN_SECONDS = 5


def chain(size: str, order: list[int]) -> str:
    """Write i goes to base + i * size, in the given order. The size is "4" or "%size"."""
    whole = "tensor<?xf32>"
    part, step = ("tensor<4xf32>", "%four") if size == "4" else (whole, size)
    numbers = range(CHAIN_LENGTH)
    values = ", ".join(f"%v{i}: {part}" for i in numbers)
    lines = [
        f"func.func @chain(%t0: {whole}, %o0: index, %size: index, {values}) -> {whole} {{",
        "  %four = arith.constant 4 : index",
        *(f"  %o{i + 1} = arith.addi %o{i}, {step} : index" for i in numbers),
    ]
    lines += [
        f"  %t{n + 1} = tensor.insert_slice %v{i} into %t{n}[%o{i}] [{size}] [1]"
        f" : {part} into {whole}"
        for n, i in enumerate(order)
    ]
    return "\n".join([*lines, f"  return %t{len(order)} : {whole}", "}"])


def prove(report: Report, name: str, *arguments: str | Path, limit: float = float("inf")) -> None:
    start = children_seconds()
    [result] = validate(*arguments)
    seconds = children_seconds() - start
    report.require(result.verdict == "proved", f"{name} is {result.verdict}")
    report.row(name, result.verdict, report.at_most(seconds, limit, f"{name}: seconds"))


def run(options: Options, report: Report) -> None:
    report.header("pair", "verdict", "CPU s", name_width=34)
    for file in options.select_files(sorted(BENCH.glob("hazards/*.before.mlir"))):
        name = file.name.removesuffix(".before.mlir")
        prove(report, name, file, file.with_name(f"{name}.after.mlir"))
    for file in options.select_files(sorted(BENCH.glob("kernels/*.mlir"))):
        prove(report, file.stem, file, BENCH / "reference" / file.name)

    forward = list(range(CHAIN_LENGTH))
    chains = {
        "chain_reversed": (chain("4", forward), chain("4", forward[::-1])),
        "chain_dead_write": (chain("%size", [forward[-1], *forward]), chain("%size", forward)),
    }
    for name in options.select(chains):
        with tempfile.TemporaryDirectory() as folder:
            before, after = Path(folder, "before.mlir"), Path(folder, "after.mlir")
            before.write_text(chains[name][0])
            after.write_text(chains[name][1])
            prove(report, name, before, after, limit=MAX_CHAIN_SECONDS)
    for family in options.select(["disjoint_symbolic"]):
        with family_file(family, CHAIN_LENGTH) as file:
            prove(report, family, file, "--passes=kerf-simplify", limit=MAX_CHAIN_SECONDS)
