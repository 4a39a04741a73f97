"""The passes on the families of growth.py: time over mlir-opt, its growth, and what is left"""

from __future__ import annotations

import math
import resource
import signal
import subprocess
import tempfile
from pathlib import Path

import growth
import upstream
from harness import Options, Report, children_seconds

MAX_OVER_PARSING = 4
MAX_OVER_A_TENTH = 13
MAX_OVER_CANONICALIZE = 2
# The op of which none may be left, and the options that this takes under goal=traffic.
RESOLVED = {
    "batch_positions": ("tensor.extract_slice", ""),
    "symbolic_size": ("tensor.extract_slice", ""),
    "ragged": ("tensor.extract_slice", ""),
    "stack_dynamic": ("tensor.extract_slice", ""),
    "stack_dynamic_computed": ("tensor.concat", " bufferizer=kerf"),
}


def write_family(folder: Path, family: str, n: int) -> Path:
    """The families that nest get a hundredth of `n` levels."""
    nests = family.startswith("nest_") or family == "if_ladder"
    function = growth.Function(seed=1)
    results = growth.FAMILIES[family](function, max(n // 100 if nests else n, 1))
    file = folder / f"{n}.mlir"
    file.write_text("\n".join(function.text(family, results)))
    return file


def time_once(command: list[str], file: Path, limit: int) -> float:
    """CPU seconds, or infinity at the limit. The output goes beside the file."""
    start = children_seconds()
    done = subprocess.run(
        [*command, str(file), "-o", str(file.with_suffix(".out"))],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (limit, limit)),
    )
    if done.returncode == -signal.SIGKILL:
        return math.inf
    if done.returncode != 0:
        shown = " ".join(command)
        raise upstream.Rejected(f"{shown} exited with {done.returncode}: {done.stderr[:1000]}")
    return children_seconds() - start


def time_least(command: list[str], file: Path, options: Options) -> float:
    least = time_once(command, file, options.cpu_limit)
    for _ in range(options.repeat - 1 if least < math.inf else 0):
        least = min(least, time_once(command, file, options.cpu_limit))
    return least


def judge_times(family: str, large: Path, small: Path, options: Options, report: Report) -> None:
    parsing = time_least(["mlir-opt"], large, options)
    if parsing == math.inf:
        report.require(False, f"{family}: mlir-opt does not parse it within --cpu-limit")
        return
    cells = [f"{parsing:.2f}"]
    for flag in [*(f"--kerf-simplify=goal={goal}" for goal in options.goals), "--kerf-check"]:
        seconds, tenth = (time_least(["kerf-opt", flag], file, options) for file in (large, small))
        what = f"{family}, {flag}: time over"
        cells.append(report.at_most(seconds / parsing, MAX_OVER_PARSING, f"{what} parsing"))
        rise = seconds / tenth if seconds < math.inf else seconds
        cells.append(report.at_most(rise, MAX_OVER_A_TENTH, f"{what} a tenth of N"))

    # Upstream takes at least as long as the limit that stops it.
    theirs = min(time_least(["mlir-opt", "--canonicalize"], large, options), options.cpu_limit)
    ours = time_least(["kerf-opt", "--kerf-canonicalize"], large, options)
    limit = round(max(MAX_OVER_CANONICALIZE * theirs / parsing, MAX_OVER_PARSING), 2)
    what = f"{family}, --kerf-canonicalize: time over parsing"
    report.row(family, *cells, report.at_most(ours / parsing, limit, what), f"{limit:.2f}")


def judge_leftovers(family: str, file: Path, options: Options, report: Report) -> None:
    op, extra = RESOLVED[family]
    cells = []
    for goal in options.goals:
        if extra and goal == "ops":
            cells.append("-")
            continue
        command = ["kerf-opt", f"--kerf-simplify=goal={goal}{extra}"]
        left = time_once(command, file, options.cpu_limit)
        if left < math.inf:
            left = file.with_suffix(".out").read_text().count(op)
        cells.append(report.at_most(left, 0, f"{family}, goal={goal}: the count of {op}"))
    report.row(family, *cells)


def run(options: Options, report: Report) -> None:
    print("Times are over mlir-opt's parsing and printing; inf stands for --cpu-limit.")
    titles = [title for name in [*options.goals, "check"] for title in (name, "over N/10")]
    report.header(f"N = {options.n}", "parsing s", *titles, "canonicalize", "its limit")
    tenth = options.n // 10
    with tempfile.TemporaryDirectory() as folder:
        for family in options.select(growth.FAMILIES):
            large, small = (write_family(Path(folder), family, n) for n in (options.n, tenth))
            judge_times(family, large, small, options, report)
        if families := options.select(RESOLVED):
            report.header(f"ops left at N = {tenth}", *options.goals)
        for family in families:
            judge_leftovers(family, write_family(Path(folder), family, tenth), options, report)
