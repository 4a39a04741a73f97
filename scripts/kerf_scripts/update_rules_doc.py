"""Regenerate the end of docs/rules.md from the registered rules and the first test of each.

Takes kerf-opt from PATH.
"""

from __future__ import annotations

import argparse
import difflib
import re
import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TESTS = "test/Simplify/Rules"
MARKER = "<!-- scripts/update_rules_doc.py writes the rest of this page. -->\n"
SEPARATOR = "\n// -----\n"
FUNCTION = re.compile(r"^func\.func .*?^}$", re.MULTILINE | re.DOTALL)


def kerf_opt(option: str, text: str) -> subprocess.CompletedProcess[str]:
    command = ["kerf-opt", option, "--split-input-file", "--mlir-print-local-scope"]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True)


def list_rules() -> dict[str, str]:
    """The summary of each rule, in the order that they are tried."""
    lines = kerf_opt("--kerf-simplify=list-patterns", "module {}").stderr.splitlines()
    return dict(line.split(": ", 1) for line in lines)


def first_function(text: str) -> str:
    return next(FUNCTION.finditer(text))[0]


def print_after(option: str, functions: list[str]) -> list[str]:
    modules = kerf_opt(option, SEPARATOR.join(functions)).stdout.split(SEPARATOR)
    return [first_function(module.replace("\n  ", "\n")) for module in modules]


def body(function: str) -> str:
    return textwrap.dedent(function.split("{\n", 1)[1].removesuffix("}"))


def example(before: str, after: str, goal: str) -> str:
    """Both bodies, with the arguments under the names that the test gives them."""
    names = re.findall(r"%\w+", before.split("{\n", 1)[0])
    after = re.sub(r"%arg(\d+)", lambda m: dict(enumerate(names)).get(int(m[1]), m[0]), after)
    return f"```mlir\n{body(before)}\n// becomes{goal}\n{body(after)}```\n"


def describe(rules: dict[str, str]) -> str:
    tests = [first_function((ROOT / TESTS / f"{name}.mlir").read_text()) for name in rules]
    options = ["--verify-each", "--kerf-simplify", "--kerf-simplify=goal=ops"]
    outputs = [print_after(option, tests) for option in options]
    sections = []
    for (name, summary), test, same, traffic, ops in zip(rules.items(), tests, *outputs):
        after, goal = (ops, ", with goal=ops") if traffic == same else (traffic, "")
        text = textwrap.fill(f"{summary} ([tests](../{TESTS}/{name}.mlir))", 100,
                             break_long_words=False, break_on_hyphens=False)
        sections.append(f"\n### {name}\n\n{text}\n\n{example(test, after, goal)}")
    return "".join(sections)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", type=Path, nargs="?", default=ROOT / "docs/rules.md")
    parser.add_argument("--check", action="store_true", help="fail if the page is out of date")
    args = parser.parse_args()
    old = args.page.read_text()
    prose = old[: old.index(MARKER)]
    rules = list_rules()
    if unknown := set(re.findall(r"\]\(#([\w-]+)\)", prose)) - set(rules):
        sys.exit(f"{args.page} links to rules that do not exist: {', '.join(sorted(unknown))}")

    new = prose + MARKER + describe(rules)
    if not args.check:
        args.page.write_text(new)
    elif new != old:
        sys.stdout.writelines(difflib.unified_diff(old.splitlines(True), new.splitlines(True)))
        sys.exit(f"{args.page} is out of date: run scripts/update_rules_doc.py")
    return 0
