"""--kerf-canonicalize on the largest corpus files, over mlir-opt --canonicalize"""

from __future__ import annotations

from harness import Options, Report, measure

FILES = 20
MAX_TIME_RATIO = 1.15
NAME_WIDTH = 50


def run(options: Options, report: Report) -> None:
    files = sorted(options.corpus.rglob("*.mlir"), key=lambda file: (-file.stat().st_size, file))
    if not files:
        print(f"Skipped: no .mlir files under {options.corpus}; name a folder with --corpus.")
        return
    titles = [f"{goal} x" for goal in options.goals]
    report.header("file", "mlir-opt s", *titles, name_width=NAME_WIDTH)
    for file in options.select_files(files[:FILES]):
        rest = [str(file), "--allow-unregistered-dialect", "-o", "/dev/null"]
        commands = [["mlir-opt", "--canonicalize", *rest]]
        commands += [["kerf-opt", f"--kerf-canonicalize=goal={g}", *rest] for g in options.goals]
        base, *costs = measure(commands, options.repeat)
        what = f"{file.stem}: time with goal"
        ratios = [
            report.at_most(cost.seconds / base.seconds, MAX_TIME_RATIO, f"{what}={goal}")
            for goal, cost in zip(options.goals, costs)
        ]
        report.row(file.stem[-NAME_WIDTH:], f"{base.seconds:.3f}", *ratios)
