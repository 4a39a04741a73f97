"""Small programs that copy more after --kerf-bufferize than after upstream's best tail"""

from __future__ import annotations

import shutil
import subprocess
from collections import Counter
from pathlib import Path

import footprint
import models
import upstream
from harness import BENCH, Options, Report

MAX_PERCENT_WORSE = 1.0
BUFFERIZE = f"kerf-bufferize{{{models.OPTIONS}}}"
PIPELINES = {"alone": BUFFERIZE, "simplified": f"kerf-simplify,{BUFFERIZE}"}


def count_copied(pipeline: str, text: str) -> int | None:
    """Runs Kerf as a plugin, since only mlir-opt has the ops of MLIR's own tests."""
    plugin = Path(shutil.which("kerf-opt") or "").parent.parent / "lib" / "KerfPlugin.so"
    passes = ",".join([pipeline, *(flag.removeprefix("--") for flag in models.AFTER)])
    flags = [f"--load-pass-plugin={plugin}", f"--pass-pipeline=builtin.module({passes})"]
    try:
        return footprint.measure(upstream.opt(flags, text)).copied
    except upstream.Rejected:
        return None


def is_miscompiled(file: Path) -> bool:
    """Whether upstream saves its copy only by giving a wrong result."""
    command = ["kerf-tv", str(file), f"--passes=one-shot-bufferize{{{models.OPTIONS}}}"]
    return subprocess.run(command, capture_output=True, check=False).returncode == 1


def run(options: Options, report: Report) -> None:
    schedules = options.corpus.with_name("schedules")
    folders = [options.corpus, BENCH / "kernels", schedules / "right", schedules / "reordered"]
    files = options.select_files(sorted(f for each in folders for f in each.rglob("*.mlir")))
    counts: dict[str, Counter[str]] = {name: Counter() for name in PIPELINES}
    report.header("files that copy more", "  pipeline", "Kerf", "upstream", "", name_width=60)
    for file in files:
        text = file.read_text()
        if (least := models.least(text)) is None:
            continue
        for name, pipeline in PIPELINES.items():
            ours = count_copied(pipeline, text)
            if ours is None:
                report.require(False, f"{file.name} does not bufferize, {name}")
                outcome = "more"
            elif ours > least.copied:
                outcome = "refuted" if is_miscompiled(file) else "more"
                report.row(file.stem[-60:], name, ours, least.copied, outcome)
            else:
                outcome = "less" if ours < least.copied else "same"
            counts[name][outcome] += 1
    print("'refuted' files copy more too, but kerf-tv shows that upstream's output is wrong.")
    outcomes = ["less", "same", "refuted", "more"]
    report.header("files that upstream bufferizes", *outcomes, "% more", name_width=30)
    for name, count in counts.items():
        percent = 100 * count["more"] / max(count.total(), 1)
        # Upstream's tails fold, so the bufferizer alone has no target.
        share = f"{percent:.2f}"
        if name == "simplified":
            share = report.at_most(percent, MAX_PERCENT_WORSE, "% of files that copy more")
        report.row(name, *(count[each] for each in outcomes), share)
