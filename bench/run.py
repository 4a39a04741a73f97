"""Measure Kerf beside mlir-opt, and judge the figures against Kerf's targets.

The exit status is 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import importlib
import sys
from pathlib import Path
from types import ModuleType

import upstream
from harness import BENCH, Options, Report


def load_sections() -> dict[str, ModuleType]:
    """Each module in sections/ has a one-line docstring and `run(options, report)`."""
    names = sorted(file.stem for file in BENCH.glob("sections/[a-z]*.py"))
    return {name: importlib.import_module(f"sections.{name}") for name in names}


def parse_arguments(sections: dict[str, ModuleType]) -> argparse.Namespace:
    listing = "\n".join(f"  {name:<14}{module.__doc__}" for name, module in sections.items())
    parser = argparse.ArgumentParser(
        prog="scripts/bench",
        description=__doc__,
        epilog=f"sections:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="default: all")
    parser.add_argument("-n", type=int, default=10_000, help="size of a family (default: 10000)")
    parser.add_argument("--only", default="", help="only the inputs whose name matches this regex")
    parser.add_argument("--goal", choices=["traffic", "ops"], help="default: both")
    parser.add_argument("--repeat", type=int, default=3, help="runs to take the least time of")
    parser.add_argument(
        "--cpu-limit", type=int, default=60, help="seconds for one run of growth (default: 60)"
    )
    parser.add_argument("--corpus", type=Path, help="a folder of .mlir files")
    parser.add_argument("--models", type=Path, help="a folder of whole programs")
    shared = BENCH.parent.parent / "shared"
    parser.set_defaults(corpus=shared / "corpus", models=shared / "models")
    args = parser.parse_args()
    if unknown := set(args.sections) - set(sections):
        parser.error(f"no section {', '.join(sorted(unknown))}; choose from {', '.join(sections)}")
    if min(args.n, args.repeat, args.cpu_limit) < 1:
        parser.error("-n, --repeat and --cpu-limit must be at least 1")
    return args


def main() -> int:
    sections = load_sections()
    args = parse_arguments(sections)
    goals = [args.goal] if args.goal else ["traffic", "ops"]
    options = Options(
        args.n, args.only, goals, args.repeat, args.corpus, args.models, args.cpu_limit
    )
    report = Report()
    for name in args.sections or sections:
        print(f"\n== {name}: {sections[name].__doc__}", flush=True)
        try:
            sections[name].run(options, report)
        except upstream.ToolError as error:
            report.require(False, f"{name}: {error}")
    print(f"\n{report.met} targets met, {len(report.missed)} missed")
    for target in report.missed:
        print(f"MISSED {target}")
    return 1 if report.missed else 0


if __name__ == "__main__":
    sys.exit(main())
