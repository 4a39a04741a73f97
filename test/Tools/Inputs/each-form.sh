# Usage: bash each-form.sh FILE COMMAND...
# Gives the command FILE as users might save it, and fails unless its output is always the same.
# Prints that output. Writes to the current folder.
set -euo pipefail
file=$1
shift

"$@" "$file" >expected
sed 's/$/\r/' "$file" >crlf.mlir
printf '\357\273\277' | cat - crlf.mlir >bom.mlir
head -c -1 "$file" >no-last-newline.mlir
cp "$file" "l'été \"2\" 100%.mlir"
mlir-opt "$file" --mlir-print-op-generic -o generic.mlir
mlir-opt "$file" --mlir-print-debuginfo -o locations.mlir
mlir-opt "$file" --emit-bytecode -o bytecode.mlirbc
for form in *.mlir *.mlirbc; do
  echo "$form" >&2
  "$@" "$form" | diff expected -
done
for form in bom.mlir bytecode.mlirbc; do
  echo "$form on standard input" >&2
  "$@" - <$form | diff expected -
done
"$@" <(cat bom.mlir) | diff expected -
cat expected
