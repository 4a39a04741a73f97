"""Bytes that the models allocate and copy under one-shot bufferization, after Kerf's rewrites"""

from __future__ import annotations

import json
import subprocess

import footprint
import models
import upstream
from harness import Options, Report

COST = f"--kerf-cost=json output=- trip-count={footprint.UNKNOWN_TRIPS} {models.OPTIONS}"
# Each pipeline of Kerf's, and the one that it must not be above.
PAIRS: list[tuple[list[str], list[str]]] = [
    (["--kerf-simplify"], []),
    (["--kerf-canonicalize", "--cse"], ["--canonicalize", "--cse"]),
]


def count_bytes(passes: list[str], text: str, seconds: int) -> int | None:
    """None if one-shot bufferization fails, or takes too long."""
    command = ["kerf-opt", *passes, COST, "-o", "/dev/null"]
    try:
        done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        return None
    return int(json.loads(done.stdout)["total"]) if done.returncode == 0 else None


def run(options: Options, report: Report) -> None:
    report.header("model", "form", "simplify x", "canonicalize x")
    for model in options.select_models():
        for form, flags in models.FORMS.items():
            text = upstream.opt(flags, model.read_text())
            cells = []
            for passes, others in PAIRS:
                what = f"{model.stem}, {form}, {passes[0]}"
                theirs = count_bytes(others, text, options.cpu_limit)
                if theirs is None:
                    cells.append("no figure")
                    continue
                ours = count_bytes(passes, text, 4 * options.cpu_limit)
                report.require(ours is not None and ours <= theirs, f"{what}: {ours} > {theirs}")
                cells.append("fails" if ours is None else f"{ours / max(theirs, 1):.3f}")
            report.row(model.stem[:22], form, *cells)
