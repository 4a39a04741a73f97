"""Compare the bytes that --kerf-cost reports before and after a pipeline, on a folder of files.

Fails if a function of a file that bufferizes gains bytes, or if the file stops bufferizing.
Assumed sizes may contradict a function, as when it casts an argument to another size. So a rise is
measured again, on inputs for which kerf-run finds the function defined.
"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

TIMEOUT_SECONDS = 300
ASSUMPTIONS = "index=4 dynamic-size=16 trip-count=3"
SEEDS_TO_TRY = 20
SIZES_TO_TRY = 8
DEFINED_INPUTS = 5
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


def sketch(literal: str, kind: str) -> str:
    """An argument that kerf-run printed, as x4x8 for a shape, 3 for an integer, or else _."""
    if sizes := re.match(r"tensor<(\d+(?:x\d+)*)x", kind):
        return "x" + sizes[1]
    if re.fullmatch(r"index|i\d+", kind):
        return {"true": "1", "false": "0"}.get(literal, literal)
    return "_"


def run(file: Path, function: str, flags: list[str]) -> tuple[bool, list[str]]:
    """Whether the function is defined on an input, and the arguments that were drawn for it."""
    command = ["kerf-run", f"--function={function}", *flags, "--max-steps=20000000"]
    command += ["--allow-unregistered-dialect", "--", str(file)]
    done = subprocess.run(command, capture_output=True, errors="replace")
    printed = re.findall(r"^argument \d+ = (.*?) : (.*)$", done.stdout, re.MULTILINE)
    return done.returncode == 0, [sketch(literal, kind) for literal, kind in printed]


def with_size(samples: tuple[str, ...], size: str) -> str:
    """An argument like the samples, with `size` for each number that differs among them."""
    columns = zip(*(sample.split("x") for sample in samples))
    return "x".join(column[0] if len(set(column)) == 1 else size for column in columns)


def defined_inputs(file: Path, function: str) -> Iterator[list[str]]:
    drawn = []
    for seed in range(SEEDS_TO_TRY):
        defined, arguments = run(file, function, [f"--seed={seed}", f"--max-size={seed + 4}"])
        drawn.append(arguments)
        if defined:
            yield arguments
    # Chance seldom meets a sum of sizes. So try a size that the file names, with no offsets.
    named = re.findall(r"(?<=[<x])\d+(?=x)", file.read_text(errors="replace"))
    for size, _ in Counter(named).most_common(SIZES_TO_TRY):
        columns = list(zip(*drawn))
        is_shape = [column[0].startswith("x") for column in columns]
        arguments = [with_size(c, size if shape else "0") for c, shape in zip(columns, is_shape)]
        literals = [f"{a[1:]}:1" if shape else a for a, shape in zip(arguments, is_shape)]
        if run(file, function, [f"--arg={literal}" for literal in literals])[0]:
            yield arguments


def rise_stands(file: Path, function: str, passes: str, assumptions: str) -> bool:
    """Whether the bytes rise on an input that suits the function, or no such input is found."""
    rises = []
    for arguments in islice(defined_inputs(file, function), DEFINED_INPUTS):
        listed = ",".join(argument.removeprefix("x") for argument in arguments)
        given = f"{assumptions} arguments={listed or '_'}"
        rises.append(measure(file, [passes], given)[function] > measure(file, [], given)[function])
    return not rises or any(rises)


def compare(passes: str, assumptions: str, file: Path) -> Comparison:
    try:
        before = measure(file, [], assumptions)
    except NoFigures as reason:
        return Comparison("skipped", str(reason))
    try:
        after = measure(file, [passes], assumptions)
        risen = [name for name in after - before if rise_stands(file, name, passes, assumptions)]
    except NoFigures as reason:
        return Comparison("broken", str(reason))
    if risen:
        detail = ", ".join(f"@{name}: {before[name]} -> {after[name]}" for name in risen)
        return Comparison("more", detail, before.total(), after.total())
    # Where a rise did not stand, the figures are those of an impossible input.
    was, now = before.total(), (after & before).total()
    return Comparison("fewer" if now < was else "equal", f"{was} -> {now}", was, now)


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
