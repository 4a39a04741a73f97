"""Usage: ideal_counts.py N GOAL. Fails if a family of bench/generate.py misses its ideal count."""

import subprocess
import sys

import generate

size, goal = int(sys.argv[1]), sys.argv[2]
SEPARATOR = "\n// -----\n"
outputs = subprocess.run(
    ["kerf-opt", "--split-input-file", f"--kerf-simplify=goal={goal}"],
    input=SEPARATOR.join(generate.generate(name, size) for name in generate.FAMILIES),
    stdout=subprocess.PIPE,
    text=True,
    check=True,
).stdout.split(SEPARATOR)

misses = [
    f"{name}: {generate.remaining(name, output)} ops, where {family.ideal(size)} are enough"
    for (name, family), output in zip(generate.FAMILIES.items(), outputs, strict=True)
    if generate.remaining(name, output) > family.ideal(size)
]
sys.exit("\n".join(misses) or None)
