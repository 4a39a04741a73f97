"""Check on each .mlir file in a folder that a pass does not crash, that its output parses and
verifies, and that a second run changes nothing.

Files go through kerf-opt in batches, since starting it costs more than most of them. A batch with a
fault is halved until the file is found. A file with MLIR's own test ops, which only mlir-opt has,
goes through mlir-opt and the plugin.
"""

from __future__ import annotations

import argparse
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from .tools import plugin_flag

BATCH_SIZE = 50
TIMEOUT_SECONDS = 120
GOALS = ["traffic", "ops"]
MARKER = "// kerf-corpus: next file"
KERF_OPT = ["kerf-opt"]
NOT_VALID = "is not valid input"


class Fault(Exception):
    """What went wrong on an input."""


def run(tool: list[str], passes: str, text: bytes, step: str) -> bytes:
    command = [*tool, f"--pass-pipeline=builtin.module({passes})"]
    command += ["--allow-unregistered-dialect", "--mlir-disable-threading"]
    command += [f"--split-input-file={MARKER}", f"--output-split-marker={MARKER}"]
    try:
        done = subprocess.run(command, input=text, capture_output=True, timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        raise Fault(f"{step} takes more than {TIMEOUT_SECONDS} s") from None
    if done.returncode < 0:
        raise Fault(f"{step} crashes with signal {-done.returncode}")
    if done.returncode != 0:
        first_line = done.stderr.decode(errors="replace").partition("\n")[0]
        raise Fault(f"{step} fails: {first_line[:300]}")
    return done.stdout


def find_fault(tool: list[str], name: str, text: bytes) -> str | None:
    try:
        once = run(tool, name, text, "the first run")
        twice = run(tool, name, once, "the second run")
        # A few upstream ops print differently once they have been parsed again.
        if twice != once and twice != run(tool, "", once, "parsing the output"):
            return "a second run changes the output"
    except Fault as fault:
        return str(fault)
    return None


def find_fault_in_file(name: str, file: Path) -> str | None:
    text = file.read_bytes()
    refusals = []
    for tool in (KERF_OPT, ["mlir-opt", plugin_flag()]):
        try:
            run(tool, "", text, "parsing")
        except Fault as fault:
            refusals.append(fault)
        else:
            return find_fault(tool, name, text)
    return f"{NOT_VALID}: {refusals[0]}"


def find_faults(name: str, files: list[Path]) -> dict[Path, str]:
    if len(files) == 1:
        reason = find_fault_in_file(name, files[0])
        return {files[0]: reason} if reason else {}
    text = f"\n{MARKER}\n".encode().join(file.read_bytes() for file in files)
    if not find_fault(KERF_OPT, name, text):
        return {}
    half = len(files) // 2
    return find_faults(name, files[:half]) | find_faults(name, files[half:])


def rewriting_passes() -> list[str]:
    """Each of Kerf's passes that takes a goal, with each goal."""
    listing = subprocess.check_output(["kerf-opt", "--list-passes"], text=True)
    names = re.findall(r"^  --(kerf-\S+).*\n(?:    .*\n)*?    +--goal=", listing, re.MULTILINE)
    return [f"{name}{{goal={goal}}}" for name in names for goal in GOALS]


def check_pass(name: str, files: list[Path], pool: ThreadPoolExecutor) -> bool:
    batches = [files[at:at + BATCH_SIZE] for at in range(0, len(files), BATCH_SIZE)]
    faults: dict[Path, str] = {}
    for found in pool.map(partial(find_faults, name), batches):
        faults |= found
    for file, reason in faults.items():
        print(f"{file}: {reason}")
    invalid = sum(reason.startswith(NOT_VALID) for reason in faults.values())
    sound, faulty = len(files) - len(faults), len(faults) - invalid
    print(f"{name}: {sound} files sound, {faulty} faulty, {invalid} not valid input", flush=True)
    return faulty == 0 and sound > 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/corpus", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument(
        "--pass",
        dest="passes",
        action="append",
        help="such as 'kerf-simplify{goal=ops}' (default: each Kerf pass with each goal)",
    )
    args = parser.parse_args()
    files = sorted(file for file in args.folder.rglob("*.mlir") if file.is_file())
    if not files:
        parser.error(f"no .mlir files under {args.folder}")
    passes = args.passes or rewriting_passes()
    if not passes:
        parser.error("kerf-opt lists no pass that takes a goal")
    with ThreadPoolExecutor(args.jobs) as pool:
        verdicts = [check_pass(name, files, pool) for name in passes]
    return 0 if all(verdicts) else 1
