"""Compare the bytes that --kerf-cost reports before and after a pipeline, on a folder of files.

Fails if a function of a file that bufferizes gains bytes, or if the file stops bufferizing.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

TIMEOUT_SECONDS = 300
ASSUMPTIONS = "index=4 dynamic-size=16 trip-count=3"
FAULTS = ["more", "broken"]


class NoFigures(Exception):
    """Why a file has no byte count."""


@dataclass(frozen=True)
class Comparison:
    verdict: str
    detail: str = ""
    before: int = 0
    after: int = 0


def measure(file: Path, passes: list[str], assumptions: str) -> Counter[str]:
    """The bytes of each function after the passes. Functions of one name are summed."""
    pipeline = ",".join([*passes, f"kerf-cost{{json output=- {assumptions}}}"])
    command = ["kerf-opt", f"--pass-pipeline=builtin.module({pipeline})", "-o", "/dev/null"]
    command += ["--allow-unregistered-dialect", "--mlir-disable-threading", "--", str(file)]
    try:
        done = subprocess.run(command, capture_output=True, timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        raise NoFigures(f"takes more than {TIMEOUT_SECONDS} s") from None
    if done.returncode < 0:
        raise NoFigures(f"crashes with signal {-done.returncode}")
    if done.returncode != 0:
        lines = done.stderr.decode(errors="replace").splitlines()
        raise NoFigures(next((line for line in lines if "error:" in line), "fails")[:300])
    totals: Counter[str] = Counter()
    for function in json.loads(done.stdout)["functions"]:
        if not isinstance(function["total"], int):
            raise NoFigures(f"@{function['function']} moves {function['total']} bytes")
        totals[function["function"]] += function["total"]
    return totals


def compare(passes: str, assumptions: str, file: Path) -> Comparison:
    try:
        before = measure(file, [], assumptions)
    except NoFigures as reason:
        return Comparison("skipped", str(reason))
    try:
        after = measure(file, [passes], assumptions)
    except NoFigures as reason:
        return Comparison("broken", str(reason))
    rises = [f"@{name}: {before[name]} -> {after[name]}" for name in after - before]
    if rises:
        return Comparison("more", ", ".join(rises), before.total(), after.total())
    verdict = "fewer" if after.total() < before.total() else "equal"
    return Comparison(verdict, f"{before.total()} -> {after.total()}", before.total(), after.total())


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bytes", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--passes", default="kerf-simplify", help="default: %(default)s")
    parser.add_argument(
        "--assume", default=ASSUMPTIONS, help="options for --kerf-cost (default: %(default)s)"
    )
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--verbose", action="store_true", help="list every file, not only faults")
    args = parser.parse_args()
    files = sorted(file for file in args.folder.rglob("*.mlir") if file.is_file())
    if not files:
        parser.error(f"no .mlir files under {args.folder}")

    results = []
    with ThreadPoolExecutor(args.jobs) as pool:
        for file, result in zip(files, pool.map(partial(compare, args.passes, args.assume), files)):
            results.append(result)
            if args.verbose or result.verdict in FAULTS:
                print(f"{file}: {result.verdict}: {result.detail}", flush=True)
    counts = Counter(result.verdict for result in results)
    print(
        f"{len(files)} files: {counts['fewer']} with fewer bytes, {counts['equal']} equal, "
        f"{counts['more']} with more, {counts['broken']} broken, "
        f"{counts['skipped']} without figures before"
    )
    before, after = sum(r.before for r in results), sum(r.after for r in results)
    print(f"bytes: {before} before, {after} after")
    if counts["skipped"] == len(files):
        sys.exit(f"{parser.prog}: nothing to compare: {results[0].detail}")
    return 1 if any(counts[fault] for fault in FAULTS) else 0


if __name__ == "__main__":
    sys.exit(main())
