"""Usage: pair.py FILE STEM. Writes STEM.before and STEM.after from one file.

A line that starts with `-` is only in the first, and one that starts with `+` only in the second.
Both keep the line numbers of FILE.
"""

import sys
from pathlib import Path

lines = Path(sys.argv[1]).read_text().splitlines()
for suffix, own, other in (("before", "-", "+"), ("after", "+", "-")):
    kept = ("" if line.startswith(other) else line.removeprefix(own) for line in lines)
    Path(f"{sys.argv[2]}.{suffix}").write_text("\n".join(kept) + "\n")
