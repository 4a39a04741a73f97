"""Run kerf-tv and read its verdicts."""

from __future__ import annotations

import json
import subprocess
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from pathlib import Path

import upstream

VERDICTS = ("proved", "refuted", "bounded", "unknown", "vacuous")
# A model that is proved at all takes a few seconds.
MODEL_TIMEOUT = "--timeout=15"


@dataclass(frozen=True)
class Result:
    """One line of `kerf-tv --json`."""

    file: str
    function: str
    verdict: str
    changed: bool
    seconds: float
    reason: str

    def __str__(self) -> str:
        return f"{self.verdict}: {Path(self.file).name} @{self.function}: {self.reason}"


def validate(*arguments: str | Path) -> list[Result]:
    """The verdicts of one run. Input that kerf-tv rejects has none."""
    command = ["kerf-tv", "--json", "--allow-unregistered-dialect", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode not in range(4):
        raise upstream.Rejected(f"{' '.join(command)} crashed: {done.stderr[:1000]}")
    lines = map(json.loads, done.stdout.splitlines())
    keys = [field.name for field in fields(Result)]
    return [Result(*(line.get(key, "") for key in keys)) for line in lines]


def get_worst(file: Path, results: list[Result]) -> Result:
    """One result for all functions of `file`, with their total time."""
    if not results:
        return Result(str(file), "", "unknown", True, 0, "kerf-tv rejects it")
    # A helper that returns nothing does not make a program vacuous.
    order = ["vacuous", "proved", "bounded", "unknown", "refuted"]
    worst = max(results, key=lambda result: order.index(result.verdict))
    return replace(worst, seconds=sum(result.seconds for result in results))


def count(results: Iterable[Result]) -> Counter[str]:
    return Counter(result.verdict for result in results)
