"""Slices left in the corpus by --kerf-canonicalize=goal=ops and --cse, beside upstream's best"""

from __future__ import annotations

from collections.abc import Sequence

import upstream
from harness import Options, Report, run_tool

MAX_PERCENT_WORSE = 2.0
MAX_PERCENT_OF_UPSTREAM = 97.0
KERF = ["kerf-opt", *["--kerf-canonicalize=goal=ops", "--cse"] * 2]
BEST = ["mlir-opt", *upstream.PIPELINES["best"]]
BATCH_SIZE = 25
MARKER = "// kerf-bench: next file"
FLAGS = ["--allow-unregistered-dialect", "--mlir-disable-threading"]
FLAGS += [f"--split-input-file={MARKER}", f"--output-split-marker={MARKER}"]


def count(command: Sequence[str], texts: Sequence[str]) -> list[int | None]:
    """The slices that the command leaves in each text, or None where it fails."""
    if len(texts) <= BATCH_SIZE:
        try:
            output = run_tool([*command, *FLAGS], f"\n{MARKER}\n".join(texts))
            return [upstream.count_slices(part) for part in output.split(MARKER)]
        except upstream.Rejected:
            if len(texts) == 1:
                return [None]
    half = len(texts) // 2
    return count(command, texts[:half]) + count(command, texts[half:])


def run(options: Options, report: Report) -> None:
    files = options.select_files(sorted(options.corpus.rglob("*.mlir")))
    texts = [file.read_text() for file in files]
    counts = zip(files, count(KERF, texts), count(BEST, texts), strict=True) if files else []
    rows = [(f, ours, best) for f, ours, best in counts if ours is not None and best is not None]
    if not rows:
        print(f"Skipped: no input under {options.corpus}; name a folder with --corpus.")
        return
    worse = [(file, ours, best) for file, ours, best in rows if ours > best]
    report.header("files with more slices", "Kerf", "upstream", name_width=70)
    for file, ours, best in worse:
        report.row(file.stem[-70:], ours, best)
    ours, best = sum(row[1] for row in rows), sum(row[2] for row in rows)
    report.row(f"all {len(rows)} of {len(files)} files on which both succeed", ours, best)
    figures = [
        ("% of files with more slices", 100 * len(worse) / len(rows), MAX_PERCENT_WORSE),
        ("% of upstream's slices", 100 * ours / max(best, 1), MAX_PERCENT_OF_UPSTREAM),
    ]
    for what, figure, limit in figures:
        report.row(what, report.at_most(figure, limit, what))
