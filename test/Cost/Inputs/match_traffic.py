"""Compare --kerf-cost with the bytes that bench/traffic.py counts while running each program."""

import json
import subprocess
import sys
from pathlib import Path

import traffic


def predicted(text, index):
    command = ["kerf-opt", f"--kerf-cost=json output=- index={index}", "-o", "/dev/null"]
    report = json.loads(subprocess.run(command, input=text, text=True, capture_output=True).stdout)
    return None if "failure" in report else (report["allocated"], report["copied"])


def counted(text, index):
    run = traffic.measure_tail(text, "plain", index, timed=False)
    return run and (run.allocated, run.copied)


equal = rejected = 0
for path in sys.argv[1:]:
    for text in Path(path).read_text().split("// -----"):
        index = traffic.index_of(text)
        ours, theirs = predicted(text, index), counted(text, index)
        if ours != theirs:
            sys.exit(f"{path}: predicted {ours}, but counted {theirs} in\n{text}")
        equal += ours is not None
        rejected += ours is None
print(f"{equal} equal, {rejected} rejected by both")
