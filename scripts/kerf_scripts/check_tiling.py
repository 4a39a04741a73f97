"""Run --kerf-check on what upstream's tiling makes, as it is and with one planted fault.

Fails if a tiled program gets an error, if one with static sizes is not proved safe, if a planted
fault that changes no result gets an error, or if under 95% of those that do change one get one.
kerf-run says which do. It also shows that some tilings by num_threads are wrong as upstream makes
them, since a spare thread slices beyond the end; with static sizes, that must be reported.
"""

from __future__ import annotations

import argparse
import random
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

from .tiled_programs import Program, generate, plant_faults

TIMEOUT_SECONDS = 300
MIN_SHARE_FOUND = 0.95
KINDS = ["clamp removed", "offset off by one", "size off by one"]


@dataclass
class Outcome:
    counts: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)
    misses: list[str] = field(default_factory=list)


def run(command: list[str], text: str) -> subprocess.CompletedProcess[str]:
    """Runs a tool on `text`. Exit status 1 is a finding; anything worse stops the experiment."""
    done = subprocess.run(
        [*command, "-"], input=text, capture_output=True, text=True, timeout=TIMEOUT_SECONDS
    )
    if done.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)} ended with status {done.returncode}:\n{done.stderr}\n{text}")
    return done


def check(text: str, options: str = "") -> subprocess.CompletedProcess[str]:
    return run(["kerf-opt", "--mlir-disable-threading", f"--kerf-check={options}"], text)


def interpret(text: str, arguments: list[str]) -> str:
    """What the function returns, or nothing if the run is undefined."""
    return run(["kerf-run", *(f"--arg={each}" for each in arguments)], text).stdout


def tile(program: Program) -> str:
    done = run(["mlir-opt", "--mlir-print-local-scope", *program.passes], program.text)
    if done.returncode != 0:
        sys.exit(f"{program.description} does not tile:\n{done.stderr}")
    return done.stdout


def try_faults(program: Program, tiled: str, expected: str, count: int, outcome: Outcome) -> None:
    rng = random.Random(program.description)
    faults = list(plant_faults(tiled))
    for kind in KINDS:
        texts = [text for each, text in faults if each == kind]
        for text in rng.sample(texts, min(count, len(texts))):
            is_wrong = interpret(text, program.arguments) != expected
            report = check(text)
            outcome.counts[f"{kind}: planted"] += 1
            outcome.counts[f"{kind}: wrong"] += is_wrong
            outcome.counts[f"{kind}: found"] += is_wrong and report.returncode == 1
            if is_wrong and report.returncode == 0:
                outcome.misses.append(text)
            if not is_wrong and report.returncode == 1:
                outcome.failures.append(f"a harmless fault gets an error:\n{report.stderr}{text}")


def try_program(faults: int, seed: int) -> Outcome:
    program, outcome = generate(seed), Outcome()
    tiled = tile(program)
    report = check(tiled, "strict")
    totals = re.search(r"slices: (\d+) proved safe, (\d+) not proved", report.stderr)
    expected = interpret(program.text, program.arguments)
    is_right = interpret(tiled, program.arguments) == expected
    if not is_right and "num_threads" in program.text:
        outcome.counts["spare"] += 1
        outcome.counts["spare: error"] += report.returncode
        if program.is_static and not re.search("beyond the end|error:", report.stderr):
            outcome.failures.append(f"{program.description}: wrong, but not reported")
    elif not is_right or report.returncode != 0 or not totals:
        outcome.failures.append(f"{program.description}: wrong, or an error:\n{report.stderr}")
    elif not program.is_static:
        outcome.counts["dynamic"] += 1
    elif int(totals[2]) > 0:
        outcome.failures.append(f"{program.description}: not proved safe:\n{report.stderr}")
    else:
        outcome.counts["proved"] += 1
        outcome.counts["slices"] += int(totals[1])
        try_faults(program, tiled, expected, faults, outcome)
    return outcome


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="the seed of the first program")
    parser.add_argument("--count", type=int, default=240, help="how many programs to tile")
    parser.add_argument("--faults", type=int, default=2, help="faults of each kind in a program")
    parser.add_argument("--show-misses", action="store_true", help="print faults not found")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()

    counts: Counter[str] = Counter()
    failures = 0
    with ThreadPoolExecutor(args.jobs) as pool:
        seeds = range(args.seed, args.seed + args.count)
        for outcome in pool.map(partial(try_program, args.faults), seeds):
            counts += outcome.counts
            failures += len(outcome.failures)
            for text in outcome.failures + (outcome.misses if args.show_misses else []):
                print(text, flush=True)

    print(f"{args.count} programs tiled")
    print(f"{counts['spare']} are wrong through spare threads; {counts['spare: error']} get errors")
    print(f"{counts['dynamic']} dynamic ones get no error")
    print(f"{counts['proved']} static ones proved safe, with {counts['slices']} slices")
    for kind in KINDS:
        print(", ".join(f"{counts[f'{kind}: {n}']} {n}" for n in ("planted", "wrong", "found")),
              f"({kind})")
    wrong, found = (sum(counts[f"{kind}: {n}"] for kind in KINDS) for n in ("wrong", "found"))
    print(f"{found} of {wrong} wrong programs get an error; {failures} failures")
    return int(failures > 0 or found < MIN_SHARE_FOUND * wrong)
