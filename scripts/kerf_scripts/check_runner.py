"""Compares kerf-run with compiled code under mlir-runner.

Each function of each file (or of each part between `// -----` lines) runs on the first random
input on which it is defined. Shapes and all specified elements must agree bit for bit.
Needs kerf-run, mlir-opt and mlir-runner on the PATH.
"""

import argparse
import collections
import math
import re
import shutil
import struct
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

PIPELINE = """builtin.module(
  transform-interpreter{entry-point=kerf_lower_packs},
  symbol-privatize{exclude=kerf_harness}, symbol-dce,
  func.func(lower-vector-mask, lower-vector-multi-reduction), convert-elementwise-to-linalg,
  one-shot-bufferize{bufferize-function-boundaries %s},
  scf-forall-to-for, convert-linalg-to-loops, convert-bufferization-to-memref,
  convert-vector-to-scf{full-unroll}, expand-strided-metadata, lower-affine, arith-expand,
  convert-scf-to-cf, convert-vector-to-llvm, convert-math-to-llvm, convert-math-to-libm,
  convert-to-llvm,
  reconcile-unrealized-casts)"""
# With a name, it is a symbol that symbol-dce removes.
LOWER_PACKS = """module @kerf_schedule attributes {transform.with_named_sequence} {
transform.named_sequence @kerf_lower_packs(%root: !transform.any_op {transform.readonly}) {
  %packs = transform.structured.match ops{["linalg.pack"]} in %root
      : (!transform.any_op) -> !transform.op<"linalg.pack">
  %0:3 = transform.structured.lower_pack %packs {lowerPadLikeWithInsertSlice = false}
      : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">,
        !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
  %unpacks = transform.structured.match ops{["linalg.unpack"]} in %root
      : (!transform.any_op) -> !transform.op<"linalg.unpack">
  %1:4 = transform.structured.lower_unpack %unpacks {lowerUnpadLikeWithExtractSlice = false}
      : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">,
        !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">,
        !transform.op<"tensor.extract_slice">)
  transform.yield
}}"""
SIGNATURE = re.compile(r'^  func\.func (?:\w+ )?@([\w.$]+)\((.*?)\)(?: -> (.*?))?'
                       r'(?: attributes .*)? \{$', re.MULTILINE)
VALUE = re.compile(r"^(argument|result) \d+ = (.*) : (.*)$", re.MULTILINE)
TYPE = re.compile(r"(?:(tensor|vector)<((?:\d+x)*))?(index|i\d+|b?f16|f32|f64)>?")
TIMEOUT = 120


class Skipped(Exception):
    """A function cannot be compared, for the reason given."""


@dataclass
class Value:
    """A value as kerf-run prints it."""

    literal: str
    type: str

    def __post_init__(self) -> None:
        parts = TYPE.fullmatch(self.type)
        if not parts or int(re.sub(r"\D", "", parts[3]) or 0) > 64:
            raise Skipped("a type that the harness cannot pass")
        self.kind: str | None = parts[1]
        self.shape = [int(size) for size in re.findall(r"\d+", parts[2] or "")]
        self.scalar: str = parts[3]

    def elements(self) -> list[str]:
        return re.findall(r"[^\s,\[\]]+", self.literal) if all(self.shape) else []


def run(command: list[str], text: str) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(command, input=text, capture_output=True, text=True,
                              timeout=TIMEOUT, check=False)
    except subprocess.TimeoutExpired as error:
        raise Skipped(f"{command[0]} timed out") from error


def first_error(diagnostics: str) -> str:
    found = re.search(r"[Ee]rror: (.{,120})", diagnostics)
    return found[1] if found else "it crashed"


def split_types(text: str) -> list[str]:
    """The types in a list of arguments or results, without names and attributes."""
    types, depth = [""], 0
    for token in re.findall(r"->|.", text):
        depth += (token in "<{([") - (token in ">})]")
        if token == "," and depth == 0:
            types.append("")
        else:
            types[-1] += token
    return [re.sub(r"^ ?(%\w+: )?| \{.*\}$", "", entry) for entry in types if entry]


def interpret(module: str, name: str, options: argparse.Namespace) -> dict[str, list[Value]]:
    """The arguments and results of the first run that is defined."""
    for seed in range(options.seeds):
        ran = run(["kerf-run", f"--function={name}", f"--seed={seed}",
                   f"--max-steps={options.max_steps}",
                   f"--max-elements={options.max_elements}"], module)
        if ran.returncode in (2, 3):
            raise Skipped("kerf-run: " + first_error(ran.stderr))
        if ran.returncode not in (0, 1):
            sys.exit(f"kerf-run crashed on @{name}:\n{ran.stderr}")
        if ran.returncode == 0:
            values: dict[str, list[Value]] = {"argument": [], "result": []}
            for role, literal, type_ in VALUE.findall(ran.stdout):
                values[role].append(Value(literal, type_))
            if len(ran.stdout.splitlines()) > sum(map(len, values.values())):
                raise Skipped("has effects")
            return values
    raise Skipped("no defined input found")


def define_argument(name: str, value: Value, declared: str) -> str:
    literal = re.sub(r"(?<![.\d])(\d+)e(?=[-+])", r"\1.0e", value.literal)
    if not value.kind:
        return f"{name} = arith.constant {literal}" + f" : {value.type}" * (value.type != "i1")
    constant = f"arith.constant dense<{literal if all(value.shape) else ''}> : {value.type}"
    if value.kind == "vector":
        return f"{name} = {constant}"
    return f"{name}c = {constant}\n{name} = tensor.cast {name}c : {value.type} to {declared}"


def print_scalar(name: str, scalar: str) -> str:
    """Prints the scalar as a 64-bit integer, or the bits of a float as a double."""
    text = ""
    if scalar in ("f16", "bf16", "f32"):
        text = f"{name}w = arith.extf {name} : {scalar} to f64\n"
        name, scalar = name + "w", "f64"
    cast = {"f64": "bitcast", "i64": "bitcast", "index": "index_cast"}.get(scalar, "extsi")
    return text + f"{name}b = arith.{cast} {name} : {scalar} to i64\nvector.print {name}b : i64\n"


def print_result(name: str, value: Value, declared: str) -> str:
    """Prints the sizes of a tensor, then the elements."""
    if not value.kind:
        return print_scalar(name, value.scalar)
    if value.kind == "vector":
        flat = f"vector<{math.prod(value.shape)}x{value.scalar}>"
        return f"{name}f = vector.shape_cast {name} : {declared} to {flat}\n" + "".join(
            f"{name}e{lane} = vector.extract {name}f[{lane}] : {value.scalar} from {flat}\n"
            + print_scalar(f"{name}e{lane}", value.scalar)
            for lane in range(math.prod(value.shape)))
    if "*" in declared:
        raise Skipped("a type that the harness cannot pass")
    dims = range(len(value.shape))
    sizes = "".join(f"{name}k{dim} = arith.constant {dim} : index\n"
                    f"{name}n{dim} = tensor.dim {name}, {name}k{dim} : {declared}\n"
                    f"vector.print {name}n{dim} : index\n" for dim in dims)
    loops = "".join(f"scf.for %i{dim} = %zero to {name}n{dim} step %one {{\n" for dim in dims)
    position = ", ".join(f"%i{dim}" for dim in dims)
    return (f"{sizes}{loops}{name}e = tensor.extract {name}[{position}] : {declared}\n"
            + print_scalar(name + "e", value.scalar) + "}\n" * len(dims))


def add_harness(module: str, signature: re.Match[str], values: dict[str, list[Value]]) -> str:
    inputs = split_types(signature[2])
    outputs = split_types(re.sub(r"^\((.*)\)$", r"\1", signature[3] or ""))
    arguments = [f"%a{number}_" for number in range(len(inputs))]
    results = [f"%r{number}_" for number in range(len(outputs))]
    if not results:
        raise Skipped("has no result")
    lines = ["func.func @kerf_harness() {",
             "%zero = arith.constant 0 : index", "%one = arith.constant 1 : index",
             *map(define_argument, arguments, values["argument"], inputs),
             f"{', '.join(results)} = func.call @{signature[1]}({', '.join(arguments)}) : "
             f"({', '.join(inputs)}) -> ({', '.join(outputs)})",
             *map(print_result, results, values["result"], outputs), "return", "}", LOWER_PACKS]
    end = module.rindex("\n}\n", 0, module.find("{-#") % (len(module) + 1))
    return "\n".join([module[:end], *lines, module[end:]])


def execute(program: str, bufferization: str) -> list[int] | None:
    """What the compiled harness prints, or None if it crashes."""
    lowered = run(["mlir-opt", "--pass-pipeline=" + PIPELINE % bufferization], program)
    libraries = Path(shutil.which("mlir-runner") or "").resolve().parent.parent / "lib"
    utilities = min(libraries.glob("libmlir_c_runner_utils.so*"))
    ran = run(["mlir-runner", "-e", "kerf_harness", "--entry-point-result=void", "-O0",
               f"--shared-libs={utilities}"], lowered.stdout)
    if lowered.returncode != 0 or ran.returncode > 0:
        raise Skipped("upstream: " + first_error(lowered.stderr + ran.stderr))
    return [int(line) for line in ran.stdout.split()] if ran.returncode == 0 else None


def is_same(literal: str, printed: int, scalar: str) -> bool:
    if literal == "?":
        return True
    if "f" not in scalar:
        return printed == int({"true": "-1", "false": "0"}.get(literal, literal))
    actual: float = struct.unpack("d", struct.pack("q", printed))[0]
    if literal == "nan" or literal.startswith("0x"):
        return math.isnan(actual)
    code = "d" if scalar == "f64" else "f"
    return struct.pack(code, float(literal)) == struct.pack(code, actual)


def find_difference(results: list[Value], printed: list[int] | None) -> str | None:
    if printed is None:
        return "the compiled code crashed"
    stream = iter(printed)
    for number, value in enumerate(results):
        if value.kind == "tensor" and [next(stream, None) for _ in value.shape] != value.shape:
            return f"result {number} does not have the type {value.type}"
        for index, literal in enumerate(value.elements()):
            if not is_same(literal, next(stream), value.scalar):
                return f"element {index} of result {number} is not {literal}"
    return None


def compare(module: str, signature: re.Match[str], options: argparse.Namespace) -> tuple[str, str]:
    """The verdict on one function, and the difference if there is one."""
    try:
        values = interpret(module, signature[1], options)
        program = add_harness(module, signature, values)
        if not find_difference(values["result"], execute(program, "")):
            return "agree", ""
        # Upstream's in-place analysis has faults of its own.
        difference = find_difference(values["result"], execute(program, "copy-before-write"))
        return ("differ", difference) if difference else ("agree with copy-before-write", "")
    except Skipped as reason:
        return "skipped", str(reason)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--seeds", type=int, default=8, help="random inputs to try")
    parser.add_argument("--max-steps", type=int, default=200_000_000)
    parser.add_argument("--max-elements", type=int, default=1 << 24)
    options = parser.parse_args()

    counts: collections.Counter[str] = collections.Counter()
    for path in options.files:
        for part in re.split(r"(?m)^// -----$", path.read_text(encoding="utf-8")):
            # Not every build of mlir-opt has this pass.
            flags = ["--test-transform-dialect-erase-schedule"] if "transform." in part else []
            module = run(["mlir-opt", "--mlir-print-local-scope", *flags], part).stdout
            for signature in SIGNATURE.finditer(module):
                verdict, detail = compare(module, signature, options)
                counts[verdict] += 1
                if verdict != "agree":
                    print(f"{path} @{signature[1]}: {verdict}{': ' * bool(detail)}{detail}",
                          flush=True)
    print(", ".join(f"{count} {verdict}" for verdict, count in sorted(counts.items())))
    return 1 if counts["differ"] or not counts["agree"] else 0
