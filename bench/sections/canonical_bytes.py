"""Bytes moved by each kernel after --kerf-canonicalize --cse, beside --canonicalize --cse"""

from __future__ import annotations

import traffic
import upstream
from harness import BENCH, Options, Report, run_tool


def run(options: Options, report: Report) -> None:
    report.header("bytes by tail", "Kerf", "upstream", name_width=50)
    for file in options.select_files(sorted(BENCH.glob("kernels/*.mlir"))):
        text = file.read_text()
        index = traffic.index_of(text)
        ours = traffic.measure(run_tool(["kerf-opt", "--kerf-canonicalize", "--cse"], text), index)
        for tail, theirs in traffic.measure(upstream.opt(upstream.CLEAN, text), index).items():
            if theirs is None:
                continue
            what, mine = f"{file.stem}, {tail}", ours[tail]
            report.require(mine is not None, f"{what}: fails to bufferize")
            if mine is not None:
                report.require(mine.digest == theirs.digest, f"{what}: the results differ")
                report.row(what, report.at_most(mine.total, theirs.total, what), theirs.total)
