"""Bytes allocated plus copied by each kernel after --kerf-simplify, beside upstream's best"""

from __future__ import annotations

import csv
import statistics
from dataclasses import dataclass

import baseline
import traffic
import upstream
from harness import BENCH, Options, Report, run_tool

SLACK_BYTES = 4096
MAX_MEAN_RATIO = 0.80
MAX_SLICES = {"kv_decode": 30}
# Run times closer than this are ties.
NOISE = 1.3


@dataclass(frozen=True)
class Kernel:
    """A kernel, its row of baseline.tsv and what becomes of it."""

    name: str
    recorded: dict[str, str]
    text: str
    simplified: str
    after_cse: str
    runs: baseline.Runs
    """By tail, and by `cse/tail`."""


def load(recorded: dict[str, str]) -> Kernel:
    text = (BENCH / "kernels" / f"{recorded['kernel']}.mlir").read_text()
    index = traffic.index_of(text)
    simplified = run_tool(["kerf-opt", "--kerf-simplify"], text)
    after_cse = upstream.opt(["--cse"], simplified)
    runs = traffic.measure(simplified, index)
    runs |= {f"cse/{tail}": run for tail, run in traffic.measure(after_cse, index).items()}
    return Kernel(recorded["kernel"], recorded, text, simplified, after_cse, runs)


def print_tails(kernels: list[Kernel], report: Report) -> None:
    report.header("bytes by tail", *kernels[0].runs, "digest")
    for kernel in kernels:
        runs = kernel.runs.values()
        same = {run.digest for run in runs if run} == {kernel.recorded["digest"]}
        report.require(same, f"{kernel.name}: the result differs from the input's")
        totals = [run.total if run else "fails" for run in runs]
        report.row(kernel.name, *totals, "same" if same else "*differs")


def judge_bytes(kernels: list[Kernel], report: Report) -> None:
    titles = ["input", "plain", "at most", "least", "at most", "upstream", "least/upstream"]
    report.header("bytes", *titles)
    ratios = []
    for kernel in kernels:
        plain = kernel.runs["plain"]
        report.require(plain is not None, f"{kernel.name}: fails to bufferize")
        if plain is None:
            continue
        least = baseline.least(kernel.runs)[0]
        theirs = int(kernel.recorded["upstream_least"])
        plain_limit = int(kernel.recorded["reference_plain"])
        least_limit = min(theirs, int(kernel.recorded["reference_least"])) + SLACK_BYTES
        if theirs:
            # One byte for none, which would make the mean 0 whatever the others do.
            ratios.append(max(least, 1) / theirs)
        report.row(
            kernel.name,
            kernel.recorded["input_plain"],
            report.at_most(plain.total, plain_limit, f"{kernel.name}: plain bytes"),
            plain_limit,
            report.at_most(least, least_limit, f"{kernel.name}: least bytes"),
            least_limit,
            theirs,
            f"{least / theirs:.2f}" if theirs else "-",
        )
    if ratios:
        mean = statistics.geometric_mean(ratios)
        cell = report.at_most(mean, MAX_MEAN_RATIO, "geometric mean of bytes over upstream's")
        report.row("geometric mean", *[""] * (len(titles) - 1), cell)


def print_slices(kernels: list[Kernel], report: Report) -> None:
    report.header("slice ops", "input", "Kerf", "with cse", "upstream best")
    for kernel in kernels:
        forms = [kernel.text, kernel.simplified, kernel.after_cse]
        counts = [upstream.count_slices(form) for form in forms]
        if kernel.name in MAX_SLICES:
            report.at_most(counts[1], MAX_SLICES[kernel.name], f"{kernel.name}: slice count")
        report.row(kernel.name, *counts, upstream.count_slices(upstream.run("best", kernel.text)))


def micros(kernel: Kernel, form: str, tail: str) -> float:
    run = traffic.measure_tail(form, tail, traffic.index_of(kernel.text), timed=True)
    if run is None or run.micros is None:
        raise upstream.Rejected(f"{kernel.name} fails to bufferize under the tail {tail}")
    return max(run.micros, 1.0)


def judge_times(kernels: list[Kernel], report: Report) -> None:
    """Times the plain tail, and for Kerf and upstream the forms that move the least bytes."""
    report.header("microseconds", "input", "plain", "plain/input", "least", "upstream")
    for kernel in kernels:
        before = micros(kernel, kernel.text, "plain")
        plain = micros(kernel, kernel.simplified, "plain")
        cse, _, tail = baseline.least(kernel.runs)[1].rpartition("/")
        least = micros(kernel, kernel.after_cse if cse else kernel.simplified, tail)
        pipeline, tail = kernel.recorded["upstream_name"].split("/")
        theirs = micros(kernel, upstream.run(pipeline, kernel.text), tail)
        ratio = report.at_most(plain / before, NOISE, f"{kernel.name}: run time over the input's")
        report.row(kernel.name, round(before), round(plain), ratio, round(least), round(theirs))


def run(options: Options, report: Report) -> None:
    with open(BENCH / "baseline.tsv", newline="") as file:
        rows = {row["kernel"]: row for row in csv.DictReader(file, delimiter="\t")}
    kernels = [load(rows[name]) for name in options.select(rows)]
    for table in (print_tails, judge_bytes, print_slices, judge_times) if kernels else ():
        table(kernels, report)
        print()
