"""kerf-tv from tensors to upstream's and Kerf's buffers, on the kernels, hazards and models"""

from __future__ import annotations

import statistics
import tempfile
from pathlib import Path

import models
import upstream
from harness import BENCH, Options, Report
from verdicts import MODEL_TIMEOUT, VERDICTS, Result, count, get_worst, validate

MIN_PROVED_PERCENT = 90
MAX_MEDIAN_SECONDS = 2
KERF = f"kerf-bufferize{{{models.OPTIONS}}}"
PIPELINES = {"kerf-bufferize": KERF, "kerf-simplify,kerf-bufferize": f"kerf-simplify,{KERF}"}


def judge(report: Report, name: str, results: list[Result]) -> None:
    if not results:
        return
    counts = count(results)
    percent = 100 * counts["proved"] / len(results)
    report.require(counts["refuted"] == 0, f"{name}: {counts['refuted']} refuted")
    report.require(percent >= MIN_PROVED_PERCENT, f"{name}: {percent:.1f}% proved")
    median = statistics.median(result.seconds for result in results)
    cell = report.at_most(median, MAX_MEDIAN_SECONDS, f"{name}: median seconds")
    report.row(name, len(results), *(counts[verdict] for verdict in VERDICTS), cell)


def validate_upstream(file: Path, folder: Path) -> list[Result]:
    """No result if upstream fails, gives invalid IR or takes too long."""
    buffers = folder / "buffers.mlir"
    try:
        flags = [f"--one-shot-bufferize={models.OPTIONS}", "--allow-unregistered-dialect"]
        buffers.write_text(upstream.opt(flags, file.read_text()))
    except upstream.ToolError:
        print(f"upstream does not bufferize {file.name}")
        return []
    return [get_worst(file, validate(file, buffers, MODEL_TIMEOUT))]


def run(options: Options, report: Report) -> None:
    small = options.select_files(sorted([*BENCH.glob("kernels/*"), *BENCH.glob("hazards/*")]))
    rows: dict[str, list[Result]] = {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file in small:
            rows.setdefault("upstream, kernels and hazards", []).extend(
                validate_upstream(file, folder)
            )
        for model in options.select_models():
            for form, flags in models.FORMS.items():
                file = folder / f"{model.stem}.{form}.mlir"
                file.write_text(upstream.opt(flags, model.read_text()))
                # Upstream's analysis takes minutes on some models that are not fused.
                if form == "fused":
                    rows.setdefault("upstream, fused models", []).extend(
                        validate_upstream(file, folder)
                    )
                for title, passes in PIPELINES.items():
                    result = get_worst(file, validate(file, f"--passes={passes}", MODEL_TIMEOUT))
                    rows.setdefault(f"{title}, models", []).append(result)
    report.header("bufferizer", "programs", *VERDICTS, "median s", name_width=38)
    for title, results in rows.items():
        judge(report, title, results)
    for title, results in rows.items():
        for result in results:
            if result.verdict != "proved":
                print(f"{title}: {result}")
