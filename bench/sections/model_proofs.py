"""kerf-tv on what --kerf-simplify and --kerf-canonicalize do to the models"""

from __future__ import annotations

import statistics

from harness import Options, Report
from verdicts import MODEL_TIMEOUT, VERDICTS, count, get_worst, validate

MAX_NOT_PROVED = {"kerf-simplify": 2, "kerf-canonicalize": 6}


def run(options: Options, report: Report) -> None:
    files = options.select_models()
    if not files:
        return
    report.header("passes", *VERDICTS, "not proved", "median s")
    others = []
    for passes, limit in MAX_NOT_PROVED.items():
        flags = [f"--passes={passes}", MODEL_TIMEOUT]
        results = [get_worst(file, validate(file, *flags)) for file in files]
        counts = count(results)
        report.require(counts["refuted"] == 0, f"{passes}: {counts['refuted']} refuted")
        report.row(
            passes,
            *(counts[verdict] for verdict in VERDICTS),
            report.at_most(len(results) - counts["proved"], limit, f"{passes}: models not proved"),
            f"{statistics.median(result.seconds for result in results):.2f}",
        )
        others += [f"{passes}: {result}" for result in results if result.verdict != "proved"]
    print(*others, sep="\n")
