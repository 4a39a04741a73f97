"""What the sections of scripts/bench share: options, the cost of a process, tables and targets."""

from __future__ import annotations

import re
import resource
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import generate
import upstream

BENCH = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Options:
    """The command line of scripts/bench."""

    n: int
    only: str
    goals: list[str]
    repeat: int
    corpus: Path
    models: Path
    cpu_limit: int

    def select(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if re.search(self.only, name)]

    def select_models(self, pattern: str = "*") -> list[Path]:
        files = self.select_files(sorted(self.models.glob(f"{pattern}.mlir")))
        if not files:
            print(f"No model under {self.models}; name a folder with --models.")
        return files

    def select_files(self, files: Iterable[Path]) -> list[Path]:
        return [file for file in files if re.search(self.only, file.name)]


@dataclass
class Report:
    """Prints tables, and keeps count of the targets."""

    met: int = 0
    missed: list[str] = field(default_factory=list)
    widths: list[int] = field(default_factory=list)

    def header(self, *titles: str, name_width: int = 22) -> None:
        self.widths = [name_width, *(max(len(title), 9) for title in titles[1:])]
        self.row(*titles)

    def row(self, name: str, *cells: object) -> None:
        padded = (f"{cell!s:>{width}}" for cell, width in zip(cells, self.widths[1:]))
        print(f"{name:<{self.widths[0]}}", *padded, sep="  ", flush=True)

    def require(self, holds: bool, target: str) -> None:
        if holds:
            self.met += 1
        else:
            self.missed.append(target)

    def at_most(self, figure: float, limit: float, what: str) -> str:
        """Judge a figure, and return it as a cell, starred if it misses."""
        text = f"{figure:.2f}" if isinstance(figure, float) else str(figure)
        self.require(figure <= limit, f"{what} is {text}, above {limit}")
        return text if figure <= limit else f"*{text}"


@dataclass(frozen=True)
class Cost:
    """The CPU time, on all threads, and the peak resident memory of a whole process."""

    seconds: float
    mebibytes: float


def run_tool(command: Sequence[str | Path], text: str = "") -> str:
    """The output of a tool that must succeed."""
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    if done.returncode != 0:
        shown = " ".join(map(str, command))
        raise upstream.Rejected(f"{shown} exited with {done.returncode}: {done.stderr[:1000]}")
    return done.stdout


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure_once(command: Sequence[str | Path]) -> Cost:
    # A child of Python would inherit Python's peak memory, so GNU time starts the tool.
    with tempfile.NamedTemporaryFile("r") as peak:
        start = children_seconds()
        run_tool(["time", "--format=%M", f"--output={peak.name}", *command])
        return Cost(children_seconds() - start, int(peak.read()) / 1024)


def measure(commands: Sequence[Sequence[str | Path]], repeat: int) -> list[Cost]:
    """The least cost of each command. They take turns, so that load affects them alike."""
    rounds = [[measure_once(command) for command in commands] for _ in range(repeat)]
    return [
        Cost(min(cost.seconds for cost in costs), min(cost.mebibytes for cost in costs))
        for costs in zip(*rounds)
    ]


@contextmanager
def family_file(family: str, n: int) -> Iterator[Path]:
    """A module of generate.py, in a temporary folder that has room for outputs."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, f"{family}.mlir")
        file.write_text(generate.generate(family, n))
        yield file
