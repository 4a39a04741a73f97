"""kerf-tv on the corpus: verdicts on the functions that a pass changes, and the median time"""

from __future__ import annotations

import statistics

from harness import Options, Report
from verdicts import VERDICTS, Result, count, validate

MIN_PROVED_PERCENT = 95
MIN_DECIDED_PERCENT = 85
MAX_MEDIAN_MS = 50


def judge(report: Report, passes: str, changed: list[Result]) -> None:
    """Kerf's own rewrites must be proved. Upstream's need only get an answer.

    A vacuous function has nothing to prove, so the target is about the others.
    """
    counts = count(changed)
    if passes.startswith("kerf-"):
        report.require(counts["refuted"] == 0, f"{passes}: {counts['refuted']} refuted")
        good, needed = counts["proved"], MIN_PROVED_PERCENT
    else:
        good = counts["proved"] + counts["bounded"] + counts["refuted"]
        needed = MIN_DECIDED_PERCENT
    others = len(changed) - counts["vacuous"]
    percent = 100 * good / max(others, 1)
    report.require(
        others == 0 or percent >= needed,
        f"{passes}: {percent:.1f}% of the functions that are not vacuous, below {needed}%",
    )
    median = 1000 * statistics.median(result.seconds for result in changed)
    report.row(
        passes,
        len(changed),
        *(counts[verdict] for verdict in VERDICTS),
        f"{100 * good / len(changed):.1f}",
        f"{percent:.1f}",
        report.at_most(median, MAX_MEDIAN_MS, f"{passes}: median ms"),
    )


def run(options: Options, report: Report) -> None:
    files = sorted(options.corpus.rglob("*.mlir"))
    if not files:
        print(f"skipped: no corpus in {options.corpus}")
        return
    pipelines = [*(f"kerf-simplify{{goal={goal}}}" for goal in options.goals), "canonicalize"]
    columns = ["changed", *VERDICTS, "% of all", "% not vacuous", "median ms"]
    report.header("passes", *columns, name_width=28)
    others = []
    for passes in options.select(pipelines):
        results = (result for file in files for result in validate(file, f"--passes={passes}"))
        changed = [result for result in results if result.changed]
        report.require(bool(changed), f"{passes} changes nothing")
        if changed:
            judge(report, passes, changed)
        others += [f"{passes}: {result}" for result in changed if result.verdict != "proved"]
    print(*sorted(others), sep="\n")
