"""Small programs that copy more after --kerf-bufferize than after upstream's best tail"""

from __future__ import annotations

import footprint
import models
import upstream
from harness import BENCH, Options, Report, run_tool

MAX_PERCENT_WORSE = 1.0
KERF = ["kerf-opt", "--allow-unregistered-dialect", "--kerf-simplify"]
KERF += [f"--kerf-bufferize={models.OPTIONS}"]


def run(options: Options, report: Report) -> None:
    schedules = options.corpus.with_name("schedules")
    folders = [options.corpus, BENCH / "kernels", schedules / "right", schedules / "reordered"]
    files = options.select_files(sorted(f for each in folders for f in each.rglob("*.mlir")))
    fewer = same = more = 0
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
            report.row(file.stem[-70:], ours, least.copied)
        more += ours is None or ours > least.copied
        same += ours == least.copied
        fewer += ours is not None and ours < least.copied
    total = fewer + same + more
    print(f"Of {total} files that upstream bufferizes, {fewer} copy less and {same} the same.")
    what = "% of files that copy more"
    report.row(what, report.at_most(100 * more / max(total, 1), MAX_PERCENT_WORSE, what))
