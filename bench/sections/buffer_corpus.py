"""Small programs that copy more after --kerf-bufferize than after upstream's best tail"""

from __future__ import annotations

import subprocess
from pathlib import Path

import footprint
import models
import upstream
from harness import BENCH, Options, Report, run_tool

MAX_PERCENT_WORSE = 1.0
KERF = ["kerf-opt", "--allow-unregistered-dialect", "--kerf-simplify"]
KERF += [f"--kerf-bufferize={models.OPTIONS}"]


def is_miscompiled(file: Path) -> bool:
    """Whether upstream saves its copy only by giving a wrong result."""
    command = ["kerf-tv", str(file), f"--passes=one-shot-bufferize{{{models.OPTIONS}}}"]
    return subprocess.run(command, capture_output=True, check=False).returncode == 1


def run(options: Options, report: Report) -> None:
    schedules = options.corpus.with_name("schedules")
    folders = [options.corpus, BENCH / "kernels", schedules / "right", schedules / "reordered"]
    files = options.select_files(sorted(f for each in folders for f in each.rglob("*.mlir")))
    fewer = same = more = wrong = 0
    report.header("files that copy more", "Kerf", "upstream", name_width=70)
    for file in files:
        text = file.read_text()
        try:
            ours = footprint.measure(upstream.opt(models.AFTER, run_tool(KERF, text))).copied
        except upstream.Rejected:
            ours = None
        least = models.least(text)
        if least is None:
            continue
        if ours is None:
            report.require(False, f"{file.name} does not bufferize")
        elif ours > least.copied:
            refuted = is_miscompiled(file)
            report.row(file.stem[-70:], ours, least.copied, "refuted" if refuted else "")
            wrong += refuted
        more += ours is None or ours > least.copied
        same += ours == least.copied
        fewer += ours is not None and ours < least.copied
    total = fewer + same + more
    print(f"Of {total} files that upstream bufferizes, {fewer} copy less and {same} the same.")
    print(f"{more} copy more. For {wrong} of those, kerf-tv refutes upstream's output.")
    what = "% of files that copy more than a right output"
    report.row(what, report.at_most(100 * (more - wrong) / max(total, 1), MAX_PERCENT_WORSE, what))
