"""--kerf-plan-memory on the models and on many buffers: size, loops, proofs and time"""

from __future__ import annotations

import random
import tempfile
from pathlib import Path

import footprint
import models
import upstream
from harness import Options, Report, measure, run_tool
from verdicts import MODEL_TIMEOUT, get_worst, validate

BUFFERIZE = f"--kerf-bufferize={models.OPTIONS}"
FORMS: dict[str, list[str]] = {"as is": [], **models.FORMS}
MAX_RATIO = 1.20
CLOSE_RATIO = 1.05
MIN_PERCENT = 90
MAX_OVER_PARSING = 3
NUM_BUFFERS = 100_000
# How many buffers are live at once, on average.
WIDTHS = [2, 30, 1_000, NUM_BUFFERS]


def count_allocations_in_loops(ops: list[footprint.Op]) -> int:
    loops = footprint.LOOPS | {"scf.forall", "scf.parallel"}
    return sum(
        inner.name == "memref.alloc"
        for op in ops
        if op.name in loops or op.name.startswith("linalg.")
        for inner in op.walk()
    )


def measure_arenas(ops: list[footprint.Op]) -> tuple[int, int]:
    """The bytes of the arenas, and the most that their views hold at once, by footprint.py."""
    sources = {op.operands[0] for op in ops if op.name == "memref.view"}
    size = 0
    for op in ops:
        if op.name == "memref.alloc" and op.results[0] in sources:
            size += op.sizes()[-1]
        if op.name in ("memref.alloc", "memref.global"):
            op.name = "left out"
        elif op.name == "memref.view":
            op.name = "memref.alloc"
    return size, footprint.peak(ops)


def judge_models(options: Options, report: Report, folder: Path) -> None:
    ratios, verdicts = [], []
    report.header("model", "form", "arena", "live", "ratio", "in loops", "verdict")
    for model in options.select_models():
        for form, flags in FORMS.items():
            file = folder / f"{model.stem}.mlir"
            tensors = upstream.opt(flags, model.read_text())
            file.write_text(run_tool(["kerf-opt", BUFFERIZE], tensors))
            planned = run_tool(["kerf-opt", "--kerf-plan-memory", file])
            ops = list(footprint.parse(planned).walk())
            what = f"{model.stem}, {form}"
            left = report.at_most(count_allocations_in_loops(ops), 0, f"{what}: allocs in loops")
            size, live = measure_arenas(ops)
            ratios.append(size / live if live else 1.0)
            ratio = report.at_most(ratios[-1], MAX_RATIO, f"{what}: the arena over its peak")
            result = get_worst(file, validate(file, "--passes=kerf-plan-memory", MODEL_TIMEOUT))
            verdicts.append(result.verdict)
            report.row(model.stem[:22], form, size, live, ratio, left, result.verdict)
    if not ratios:
        return
    close, proved = sum(ratio <= CLOSE_RATIO for ratio in ratios), verdicts.count("proved")
    print(f"Of {len(ratios)}, {close} are within {CLOSE_RATIO}, and {proved} are proved.")
    report.require(100 * close >= MIN_PERCENT * len(ratios), f"only {close} arenas are close")
    report.require(100 * proved >= MIN_PERCENT * len(ratios), f"only {proved} plans are proved")
    report.require("refuted" not in verdicts, "a plan is refuted")


def write_buffers(width: int) -> str:
    """Each buffer is stored to once, and loaded from some steps later."""
    draw = random.Random(1)
    steps: list[tuple[int, str]] = []
    for k in range(NUM_BUFFERS):
        kind = f"memref<{draw.randint(1, 4096)}xf32>"
        access = f"%b{k}[%i] : {kind}"
        steps.append((k, f"%b{k} = memref.alloc() : {kind}\nmemref.store %x, {access}"))
        steps.append((k + draw.randint(1, 2 * width), f"%x{k} = memref.load {access}"))
    body = "\n".join(text for _, text in sorted(steps))
    return f"func.func @f(%x: f32, %i: index) {{\n{body}\nreturn\n}}\n"


def run(options: Options, report: Report) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        judge_models(options, report, folder)
        report.header(f"{NUM_BUFFERS} buffers", "parsing s", "over parsing")
        for width in WIDTHS:
            if not options.select([f"width_{width}"]):
                continue
            file, output = folder / "buffers.mlir", folder / "out.mlir"
            file.write_text(write_buffers(width))
            tools = [["mlir-opt"], ["kerf-opt", "--kerf-plan-memory"]]
            parsing, ours = measure([[*tool, file, "-o", output] for tool in tools], options.repeat)
            what = f"width {width}: time over parsing"
            ratio = report.at_most(ours.seconds / parsing.seconds, MAX_OVER_PARSING, what)
            report.row(f"width_{width}", f"{parsing.seconds:.2f}", ratio)
