"""Bytes that the models copy, move and hold after --kerf-bufferize, over upstream's least"""

from __future__ import annotations

import csv
from dataclasses import astuple
from pathlib import Path
from statistics import fmean, geometric_mean

import footprint
import models
import upstream
from harness import Options, Report, run_tool

KERF = ["kerf-opt", "--kerf-simplify", f"--kerf-bufferize={models.OPTIONS}"]
FIGURES = ["copied", "traffic", "peak"]
MAX_RATIOS = [1.0, 1.01, 1.05]
MAX_MEAN_COPIED = 0.20
MAX_MEAN_PEAK = 0.85
# A program that holds nothing would make any geometric mean 0.
LEAST_RATIO = 0.1

Figures = tuple[int, ...]


def read_baseline(folder: Path) -> dict[tuple[str, str], Figures | None]:
    """What models.py printed for the folder, if that was kept: upstream takes many minutes."""
    if not (folder / "baseline.tsv").exists():
        return {}
    rows = list(csv.reader((folder / "baseline.tsv").read_text().splitlines(), delimiter="\t"))
    return {(m, form): None if "-" in r else tuple(map(int, r)) for m, form, *r in rows[1:]}


def measure_upstream(text: str) -> Figures | None:
    least = models.least(text)
    return astuple(least) if least else None


def run(options: Options, report: Report) -> None:
    files, baseline = options.select_models(), read_baseline(options.models)
    ratios: list[list[float]] = [[], [], []]
    report.header("model", "form", "bytes copied", "upstream's", *(f"{f} x" for f in FIGURES))
    for file in files:
        for form, flags in models.FORMS.items():
            text = upstream.opt(flags, file.read_text())
            ours = astuple(footprint.measure(run_tool(KERF, text)))
            key = (file.stem, form)
            theirs = baseline[key] if key in baseline else measure_upstream(text)
            cells = []
            for k, least in enumerate(theirs or []):
                what = f"{file.stem}, {form}: {FIGURES[k]}"
                if least:
                    ratios[k].append(ours[k] / least)
                    cells.append(report.at_most(ours[k] / least, MAX_RATIOS[k], what))
                else:
                    cells.append(report.at_most(ours[k], 0, what))
            report.row(file.stem[:22], form, ours[0], theirs[0] if theirs else "fails", *cells)
    if all(ratios):
        traffic, peak = (geometric_mean(max(r, LEAST_RATIO) for r in each) for each in ratios[1:])
        copied = report.at_most(fmean(ratios[0]), MAX_MEAN_COPIED, "the mean of bytes copied")
        held = report.at_most(peak, MAX_MEAN_PEAK, "the mean peak")
        report.row("mean", "", "", "", copied, f"{traffic:.2f}", held)
