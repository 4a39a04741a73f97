"""Run time of the stencil and ocean codes after --kerf-bufferize, beside upstream's best tail"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from statistics import geometric_mean

import models
import traffic
import upstream
from harness import Options, Report, run_tool

KERF = ["kerf-opt", "--kerf-simplify", f"--kerf-bufferize={models.OPTIONS}"]
AFTER = [*models.AFTER, "--mlir-print-local-scope"]
FAMILIES = ("jax_np_", "jax_cfd_", "jax_veros_")
CALLS = 25
MIN_SPEEDUP = 1.25
NOISE = 1.1


def flatten(buffer: str, memref: str) -> Iterator[str]:
    """Opens a loop over the elements of a buffer, which `{buffer}_flat` lists."""
    size, element = math.prod(map(int, traffic.layout(memref)[0])), element_of(memref)
    yield f"{buffer}_size = arith.constant {size} : index"
    yield f"{buffer}_flat = memref.reinterpret_cast {buffer} to offset: [0],"
    yield f"  sizes: [{buffer}_size], strides: [1] : {memref} to memref<?x{element}>"
    yield f"scf.for %i = %c0 to {buffer}_size step %c1 {{"


def element_of(memref: str) -> str:
    return memref.removeprefix("memref<").rstrip(">").rpartition("x")[2]


def fill(buffer: str, memref: str) -> Iterator[str]:
    """Floats lie just above 1, so that a smooth scheme stays finite; integers are 1 to 4."""
    element = element_of(memref)
    yield from flatten(buffer, memref)
    yield "%bits = func.call @step(%seed, %one) : (memref<i64>, i64) -> i64"
    yield "%shift = arith.constant 62 : i64"
    yield "%top = arith.shrui %bits, %shift : i64"
    if element.startswith("f"):
        yield f"%whole = arith.sitofp %top : i64 to {element}"
        yield f"%scale = arith.constant 1.0e-3 : {element}"
        yield f"%unit = arith.constant 1.0 : {element}"
        yield f"%value = math.fma %whole, %scale, %unit : {element}"
    else:
        yield f"%value = arith.addi %top, %one : {element}"
    yield f"memref.store %value, {buffer}_flat[%i] : memref<?x{element}>"
    yield "}"


def digest(buffer: str, memref: str) -> Iterator[str]:
    """Hashes the bits of a result, with one value for all NaNs."""
    element = element_of(memref)
    yield from flatten(buffer, memref)
    yield f"%value = memref.load {buffer}_flat[%i] : memref<?x{element}>"
    wide = "%value" if element == "f64" else "%wide"
    if element != "f64":
        convert = "extf" if element.startswith("f") else "sitofp"
        yield f"%wide = arith.{convert} %value : {element} to f64"
    yield f"%bits = arith.bitcast {wide} : f64 to i64"
    yield f"%nan = arith.cmpf uno, {wide}, {wide} : f64"
    yield "%word = arith.select %nan, %one, %bits : i64"
    yield "func.call @step(%digest, %word) : (memref<i64>, i64) -> i64"
    yield "}"


def driver(arguments: list[str], results: list[str]) -> Iterator[str]:
    yield "func.func @main() {"
    yield "%c0 = arith.constant 0 : index"
    yield "%c1 = arith.constant 1 : index"
    yield "%one = arith.constant 1 : i64"
    yield f"%calls = arith.constant {CALLS} : index"
    for name in ("seed", "digest"):
        yield f"%{name} = memref.get_global @{name} : memref<i64>"
    for k, kind in enumerate(arguments):
        yield f"%a{k} = memref.alloc() {{alignment = 64}} : {kind}"
    yield "scf.for %call = %c0 to %calls step %c1 {"
    for k, kind in enumerate(arguments):
        yield from fill(f"%a{k}", kind)
    yield "%start = func.call @clock() : () -> i64"
    yield ", ".join(f"%r{k}" for k in range(len(results)))
    yield f"  = func.call @kernel({', '.join(f'%a{k}' for k in range(len(arguments)))})"
    yield f"  : ({', '.join(arguments)}) -> ({', '.join(results)})"
    yield "%end = func.call @clock() : () -> i64"
    yield "%micros = arith.subi %end, %start : i64"
    yield "func.call @print(%micros) : (i64) -> ()"
    for k, kind in enumerate(results):
        yield from digest(f"%r{k}", kind)
    yield "}"
    yield "%hash = memref.load %digest[] : memref<i64>"
    yield "func.call @print(%hash) : (i64) -> ()"
    yield "return"
    yield "}"


def time(buffers: str) -> tuple[int, int]:
    """The least microseconds of a call, and a hash of all results."""
    looped = traffic.MEMREF_COPY.sub(r"linalg.copy ins(\1 : \3) outs(\2 : \4)", buffers)
    signature = traffic.SIGNATURE.search(looped)
    assert signature is not None, "a model is one function with results"
    # Upstream adds results to a private function, but not attributes for them.
    arguments, results = signature["arguments"], re.sub(r" \{[^}]*\}", "", signature["results"])
    lines = driver(traffic.boundary_types(arguments), traffic.boundary_types(results))
    header = f"func.func private @kernel({arguments}) -> {results} attributes {{no_inline}} {{"
    module = looped.replace(signature[0], "\n".join([traffic.RUNTIME, *lines, header]))
    *micros, hashed = traffic.execute(module, "-O3")
    return min(micros), hashed


def time_upstream(text: str) -> tuple[int, int]:
    outputs = set()
    for tail in traffic.TAILS.values():
        with suppress(upstream.Rejected):
            flags = [*tail, f"--one-shot-bufferize={models.OPTIONS}", *AFTER]
            outputs.add(upstream.opt(flags, text))
    return min(map(time, outputs))


def run(options: Options, report: Report) -> None:
    speedups = []
    report.header("model", "form", "Kerf ms", "upstream ms", "time x")
    for file in options.select_models():
        for form, flags in models.FORMS.items() if file.name.startswith(FAMILIES) else []:
            text = upstream.opt(flags, file.read_text())
            ours, our_hash = time(upstream.opt(AFTER, run_tool(KERF, text)))
            theirs, their_hash = time_upstream(text)
            what = f"{file.stem}, {form}"
            report.require(our_hash == their_hash, f"{what}: the results differ")
            ratio = report.at_most(ours / theirs, NOISE, f"{what}: time")
            report.row(file.stem, form, f"{ours / 1e3:.1f}", f"{theirs / 1e3:.1f}", ratio)
            speedups.append(theirs / ours)
    if speedups:
        mean = 1 / geometric_mean(speedups)
        report.row("geometric mean", "", "", "", report.at_most(mean, 1 / MIN_SPEEDUP, "mean time"))
