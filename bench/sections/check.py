"""--kerf-check on the families of generate.py, over mlir-opt parsing and printing"""

from __future__ import annotations

import generate
from harness import Options, Report, family_file, measure

MAX_TIME_RATIO = 1.5


def run(options: Options, report: Report) -> None:
    report.header(f"N = {options.n}", "mlir-opt s", "time x", "mlir-opt MiB", "memory x")
    for family in options.select(generate.FAMILIES):
        with family_file(family, options.n) as file:
            files = [str(file), "-o", str(file.with_name("printed"))]
            commands = [["mlir-opt", *files], ["kerf-opt", "--kerf-check", *files]]
            base, cost = measure(commands, options.repeat)
        report.row(
            family,
            f"{base.seconds:.2f}",
            report.at_most(cost.seconds / base.seconds, MAX_TIME_RATIO, f"{family}: check time"),
            f"{base.mebibytes:.0f}",
            f"{cost.mebibytes / base.mebibytes:.2f}",
        )
