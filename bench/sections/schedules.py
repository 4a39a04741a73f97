"""kerf-tv on right, reordered and wrong schedules, in a folder `schedules` beside the models"""

from __future__ import annotations

import re
import statistics

from harness import Options, Report, children_seconds
from verdicts import VERDICTS, count, get_worst, validate

# For each folder: the flags, the verdict that is wanted, and how many files may get another.
FOLDERS: dict[str, tuple[list[str], str, int]] = {
    "right": ([], "proved", 3),
    "reordered": (["--float=reassociate"], "proved", 3),
    "wrong": ([], "refuted", 0),
}
MAX_MEDIAN_SECONDS = 0.5
MAX_SECONDS = 10
MAX_REAL_OVER_SMALL = 2


def compare_sizes(report: Report, seconds: dict[str, float]) -> None:
    """A file `mm_1024.STEP` is `mm_small.STEP` at a real size."""
    small = {name: re.sub(r"_\d+\.", "_small.", name) for name in seconds}
    ratios = {
        name: seconds[name] / seconds[other]
        for name, other in small.items()
        if other != name and other in seconds
    }
    if not ratios:
        return
    slow = {name: f"{ratio:.1f}" for name, ratio in ratios.items() if ratio > MAX_REAL_OVER_SMALL}
    median = statistics.median(ratios.values())
    print(f"real over small size, {len(ratios)} pairs: median {median:.2f}")
    report.require(not slow, f"more than {MAX_REAL_OVER_SMALL} times as slow as when small: {slow}")


def run(options: Options, report: Report) -> None:
    root = options.models.parent / "schedules"
    if not root.is_dir():
        print(f"skipped: no folder {root}")
        return
    report.header("folder", *VERDICTS, "missed", "median s", "most s")
    seconds: dict[str, float] = {}
    for folder, (flags, wanted, limit) in FOLDERS.items():
        results, times = [], []
        for file in options.select_files(sorted(root.glob(f"{folder}/*.mlir"))):
            original = root / "original" / f"{file.name.split('.')[0]}.mlir"
            start = children_seconds()
            results.append(get_worst(file, validate(original, file, *flags)))
            times.append(children_seconds() - start)
            seconds[f"{folder}/{file.stem}"] = times[-1]
        if not results:
            continue
        counts = count(results)
        opposite = "proved" if wanted == "refuted" else "refuted"
        report.require(counts[opposite] == 0, f"{folder}: {counts[opposite]} {opposite}")
        report.row(
            folder,
            *(counts[verdict] for verdict in VERDICTS),
            report.at_most(len(results) - counts[wanted], limit, f"{folder}: not {wanted}"),
            report.at_most(statistics.median(times), MAX_MEDIAN_SECONDS, f"{folder}: median s"),
            report.at_most(max(times), MAX_SECONDS, f"{folder}: most s"),
        )
    compare_sizes(report, seconds)
