"""--kerf-simplify on the families of generate.py, over mlir-opt parsing and printing"""

from __future__ import annotations

import generate
from harness import Options, Report, family_file, measure

MAX_TIME_RATIO = 1.3
MAX_MEMORY_RATIO = 1.3


def run_family(family: str, options: Options, report: Report) -> None:
    ideal = generate.FAMILIES[family].ideal(options.n)
    with family_file(family, options.n) as file:
        outputs = {goal: file.with_name(goal) for goal in options.goals}
        commands = [["mlir-opt", str(file), "-o", str(file.with_name("printed"))]]
        for goal, output in outputs.items():
            flag = f"--kerf-simplify=goal={goal}"
            commands.append(["kerf-opt", flag, str(file), "-o", str(output)])
        base, *costs = measure(commands, options.repeat)
        for (goal, output), cost in zip(outputs.items(), costs):
            what = f"{family}, goal={goal}:"
            left = generate.remaining(family, output.read_text())
            report.row(
                family,
                goal,
                ideal,
                report.at_most(left, ideal, f"{what} op count"),
                f"{base.seconds:.2f}",
                report.at_most(cost.seconds / base.seconds, MAX_TIME_RATIO, f"{what} time"),
                f"{base.mebibytes:.0f}",
                report.at_most(cost.mebibytes / base.mebibytes, MAX_MEMORY_RATIO, f"{what} memory"),
            )


def run(options: Options, report: Report) -> None:
    titles = ["goal", "ideal", "ops left", "mlir-opt s", "time x", "mlir-opt MiB", "memory x"]
    report.header(f"N = {options.n}", *titles)
    for family in options.select(generate.FAMILIES):
        run_family(family, options, report)
