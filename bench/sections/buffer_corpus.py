"""Small programs that copy more after --kerf-bufferize than after upstream's best tail"""

from __future__ import annotations

import subprocess
from contextlib import suppress
from pathlib import Path

import footprint
import models
import traffic
import upstream
from harness import BENCH, Options, Report
from kerf_scripts.tools import plugin_flag

MAX_PERCENT_WORSE = 1.0
KERF = f"kerf-simplify,kerf-bufferize{{{models.OPTIONS}}}"


def count_copied(text: str) -> int | None:
    """Runs Kerf as a plugin, since only mlir-opt has the ops of MLIR's own tests."""
    passes = ",".join([KERF, *(flag.removeprefix("--") for flag in models.AFTER)])
    flags = [plugin_flag(), f"--pass-pipeline=builtin.module({passes})"]
    try:
        return footprint.measure(upstream.opt(flags, text)).copied
    except upstream.Rejected:
        return None


def bufferizes(text: str) -> bool:
    for tail in traffic.TAILS.values():
        with suppress(upstream.Rejected):
            upstream.opt([*tail, f"--one-shot-bufferize={models.OPTIONS}", *models.AFTER], text)
            return True
    return False


def is_miscompiled(file: Path) -> bool:
    """Whether upstream saves its copy only by giving a wrong result."""
    command = ["kerf-tv", str(file), f"--passes=one-shot-bufferize{{{models.OPTIONS}}}"]
    return subprocess.run(command, capture_output=True, check=False).returncode == 1


def run(options: Options, report: Report) -> None:
    schedules = options.corpus.with_name("schedules")
    folders = [options.corpus, BENCH / "kernels", schedules / "right", schedules / "reordered"]
    files = options.select_files(sorted(f for each in folders for f in each.rglob("*.mlir")))
    total = more = refuted = 0
    report.header("files that copy more", "    Kerf", "upstream", "its output", name_width=60)
    for file in files:
        text = file.read_text()
        if not bufferizes(text):
            continue
        total += 1
        ours = count_copied(text)
        report.require(ours is not None, f"{file.name} does not bufferize")
        if ours and (least := models.least(text)) and ours > least.copied:
            is_wrong = is_miscompiled(file)
            report.row(file.stem[-60:], ours, least.copied, "refuted" if is_wrong else "")
            more += 1
            refuted += is_wrong
    print(f"Of {total} files that upstream bufferizes, {more} copy more.",
          f"For {refuted} of those, kerf-tv refutes upstream's output.")
    what = "% that copy more than an output that is not refuted"
    percent = 100 * (more - refuted) / max(total, 1)
    report.row(what, report.at_most(percent, MAX_PERCENT_WORSE, what))
