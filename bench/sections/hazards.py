"""Bytes under the plain tail where a tempting rewrite would add a copy"""

from __future__ import annotations

import traffic
import upstream
from harness import BENCH, Options, Report, run_tool


def run(options: Options, report: Report) -> None:
    report.header("hazard", "input", "tempting", "Kerf", "digest", "slices in", "slices out")
    for file in options.select_files(sorted(BENCH.glob("hazards/*.before.mlir"))):
        name = file.name.removesuffix(".before.mlir")
        text = file.read_text()
        simplified = run_tool(["kerf-opt", "--kerf-simplify"], text)
        before, tempting, after = (
            traffic.measure_tail(form, "plain", traffic.index_of(text), timed=False)
            for form in (text, file.with_name(f"{name}.after.mlir").read_text(), simplified)
        )
        if before is None or after is None:
            report.require(False, f"{name}: fails to bufferize")
            continue
        same = after.digest == before.digest
        report.require(same, f"{name}: the result differs from the input's")
        report.row(
            name,
            before.total,
            tempting.total if tempting else "fails",
            report.at_most(after.total, before.total, f"{name}: plain bytes"),
            "same" if same else "*differs",
            upstream.count_slices(text),
            upstream.count_slices(simplified),
        )
