# Usage: keeps-laws.sh FILE SCRATCH PYTHON SOURCES [VALIDATOR]
# Each part of the file must be proved, settle in one run and, with the default goal, move no more bytes.
set -euo pipefail
for goal in traffic ops; do
  kerf-opt "$1" --kerf-simplify=goal=$goal -o "$2.mlir" 2>&1 | count 0
  kerf-opt "$2.mlir" --kerf-simplify=goal=$goal | diff "$2.mlir" -
  "${5:-true}" "$1" "$2.mlir"
done
rm -rf "$2" && split-file "$1" "$2"
"$3" "$4/scripts/check_bytes.py" "$2" | grep '0 with more, 0 broken, 0 without figures'
