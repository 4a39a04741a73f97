# Usage: bash each-fault.sh COMMAND...
# Runs the command into each fault of input and output, and prints its errors and exit statuses.
# Writes to the current folder.
inputs=$(dirname "$0")
exec 2>&1

try() {
  "$@"
  echo "status $?"
}

try "$@" missing.mlir
try "$@" .
printf '\357\273\277func.func @f( {' >malformed.mlir
try "$@" malformed.mlir
mlir-opt "$inputs/slices.mlir" --emit-bytecode | head -c 100 >cut.mlirbc
try "$@" cut.mlirbc
printf '\377\376m\0' >utf16.mlir
try "$@" utf16.mlir
truncate --size=3G sparse.mlir
try "$@" sparse.mlir
rm sparse.mlir
try "$@" --max-input-bytes=100000 - </dev/zero
printf 'module {%.0s' {1..5000} >deep.mlir
try "$@" deep.mlir
try "$@" --no-such-flag
try bash -c '"$@" >/dev/full' - "$@" "$inputs/slices.mlir"
