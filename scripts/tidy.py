"""Run clang-tidy on the given files, several to a translation unit.

clang-tidy spends seconds on MLIR's headers in every unit, even precompiled, and little on Kerf's
own code. So the sources that are compiled alike are included into one unit. If they do not compile
together, say because two have a static function of one name, the unit is split.
"""

from __future__ import annotations

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

Flags = tuple[str, ...]


@dataclass(frozen=True)
class Unit:
    flags: Flags
    files: list[Path]


def read_flags(build: Path) -> dict[Path, Flags]:
    """The compiler's flags for each source, without its input and output."""
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags[Path(entry["file"]).resolve()] = tuple(words[1:words.index("-o")])
    return flags


def layer_of(file: Path) -> Path:
    """The folder whose sources are compiled with this file."""
    parts = file.relative_to(ROOT).parts
    if parts[:2] == ("include", "kerf"):
        return ROOT / "lib" / Path(parts[2]).stem
    return ROOT.joinpath(*parts[:2])


def group(files: list[Path], flags: dict[Path, Flags]) -> list[Unit]:
    """One unit for each layer and set of flags. Headers go with the library of their layer."""
    # The example is a project of its own, which sees what a tool sees.
    tool_flags = flags[ROOT / "tools" / "kerf-opt" / "kerf-opt.cpp"]
    groups: dict[tuple[Path, Flags], list[Path]] = defaultdict(list)
    for file in sorted(files, key=lambda file: file.suffix == ".h"):
        layer = layer_of(file)
        nearby = (flags[source] for source in flags if source.is_relative_to(layer))
        groups[layer, flags[file] if file in flags else next(nearby, tool_flags)].append(file)
    return [Unit(unit_flags, members) for (_, unit_flags), members in groups.items()]


def tidy(unit: Unit) -> str:
    """What clang-tidy finds in a unit."""
    suffix = ".c" if unit.files[0].suffix == ".c" else ".cpp"
    with tempfile.NamedTemporaryFile("w", suffix=suffix) as source:
        source.writelines(f'#include "{file}" // NOLINT\n' for file in unit.files)
        source.flush()
        # Warnings are the compiler's job.
        done = subprocess.run(
            ["clang-tidy-22", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", source.name]
            + ["--", *unit.flags, "-w"],
            capture_output=True,
            text=True,
        )
    if "[clang-diagnostic-error]" in done.stdout and len(unit.files) > 1:
        half = len(unit.files) // 2
        return tidy(Unit(unit.flags, unit.files[:half])) + tidy(Unit(unit.flags, unit.files[half:]))
    if done.returncode == 0:
        return ""
    return done.stdout or f"clang-tidy failed on {unit.files[0]}:\n{done.stderr}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("files", type=Path, nargs="+")
    args = parser.parse_args()
    units = group([file.resolve() for file in args.files], read_flags(args.build))
    units.sort(key=lambda unit: -len(unit.files))
    with ThreadPoolExecutor(args.jobs) as pool:
        findings = "".join(pool.map(tidy, units))
    sys.stdout.write(findings)
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
