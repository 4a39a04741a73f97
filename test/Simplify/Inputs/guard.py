"""Prove what --kerf-simplify does to test files, under both goals and both readings.

Every function must be proved by the solver, with no warning, and a second run must change nothing.
That holds also when Z3 does all the work, without the validator's own normalizer.
A function whose comment has a line that starts with "Vacuous:" must be vacuous instead.

With --rules, every registered rule must have a file RULE.mlir in that folder. It must fire on each
function there but the near misses, named keep_*, on which it must not. A file needs both kinds.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

GOALS = ["traffic", "ops"]
MODES = [
    [f"--invalid-access={reading}", *flags]
    for reading in ("undefined", "poison")
    for flags in ([], ["--no-normalize"])
]
FUNCTION = re.compile(r"^((?://.*\n)*)func\.func @(\w+)", re.MULTILINE)
REMARK = re.compile(r"remark: \[Passed\] (\S+) .*Function=(\S+)")


@dataclass
class Function:
    file: Path
    name: str
    is_vacuous: bool
    verdicts: set[str] = field(default_factory=set)
    fired: set[str] = field(default_factory=set)

    @property
    def symbol(self) -> str:
        """A name that is unique among the files."""
        return f"{self.file.stem.replace('-', '_')}.{self.name}"

    def __str__(self) -> str:
        return f"{self.file.name}: @{self.name}"


def read(file: Path) -> tuple[str, list[Function]]:
    text = file.read_text()
    functions = [
        Function(file, name, "// Vacuous:" in comment) for comment, name in FUNCTION.findall(text)
    ]
    symbols = iter(functions)
    return FUNCTION.sub(lambda _: f"func.func @{next(symbols).symbol}", text), functions


def run_opt(text: str, *flags: str) -> subprocess.CompletedProcess[str]:
    command = ["kerf-opt", "--split-input-file", *flags]
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    if done.returncode != 0 or "warning:" in done.stderr:
        sys.exit(done.stderr or f"kerf-opt ended with status {done.returncode}")
    return done


def validate(before: str, after: str, mode: list[str]) -> Iterator[tuple[str, str]]:
    """Each function and its verdict."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, "before.mlir"), Path(folder, "after.mlir")]
        for file, text in zip(files, [before, after]):
            file.write_text(text)
        command = ["kerf-tv", "--split-input-file", "--solver-only", "--json", *mode]
        command += map(str, files)
        output = subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout
    for report in map(json.loads, output.splitlines()):
        yield report["function"], "; ".join([report["verdict"], *report.get("warnings", [])])


def check_goal(text: str, functions: list[Function], goal: str, passes: str) -> Iterator[str]:
    pipeline = f"builtin.module({passes.replace('GOAL', goal)})"
    flags = [f"--pass-pipeline={pipeline}", "--remarks-filter=kerf-simplify"]
    first = run_opt(text, *flags)
    second = run_opt(first.stdout, *flags)
    by_symbol = {function.symbol: function for function in functions}
    for rule, symbol in REMARK.findall(first.stderr):
        if symbol in by_symbol:
            by_symbol[symbol].fired.add(rule)
    for rule, symbol in REMARK.findall(second.stderr):
        yield f"{by_symbol.get(symbol, symbol)}: {rule} fires in a second run with goal={goal}"
    if first.stdout.split() != second.stdout.split():
        yield f"a second run with goal={goal} changes the IR"

    for mode in MODES:
        verdicts = dict(validate(text, first.stdout, mode))
        for function in functions:
            verdict = verdicts.pop(function.symbol, "without a verdict")
            function.verdicts.add(verdict)
            if verdict != ("vacuous" if function.is_vacuous else "proved"):
                yield f"{function} is {verdict} with goal={goal} {' '.join(mode)}"
        for symbol, verdict in verdicts.items():
            if verdict != "proved":
                yield f"private @{symbol} is {verdict} with goal={goal} {' '.join(mode)}"


def check_rule(rule: str, folder: Path, functions: list[Function]) -> Iterator[str]:
    own = [function for function in functions if function.file == folder / f"{rule}.mlir"]
    if not own:
        yield f"{rule} has no test file"
        return
    if not any(rule in function.fired and function.verdicts == {"proved"} for function in own):
        yield f"{rule} fires on no function that is proved"
    if not any(function.name.startswith("keep_") for function in own):
        yield f"{rule} has no near miss"
    for function in own:
        if (rule in function.fired) == function.name.startswith("keep_"):
            yield f"{function}: {rule} {'fires' if rule in function.fired else 'does not fire'}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--rules", type=Path, help="the folder of the rules' tests")
    parser.add_argument("--passes", default="kerf-simplify{goal=GOAL}", help="default: %(default)s")
    args = parser.parse_args()
    parts = [read(file) for file in args.files]
    text = "// -----\n".join(part for part, _ in parts)
    functions = [function for _, part in parts for function in part]

    faults = [fault for goal in GOALS for fault in check_goal(text, functions, goal, args.passes)]
    if args.rules:
        for line in run_opt("module {}", "--kerf-simplify=list-patterns").stderr.splitlines():
            faults += check_rule(line.partition(":")[0], args.rules, functions)
    print(*faults, f"{len(functions)} functions, {len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
