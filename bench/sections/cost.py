"""--kerf-cost on the models, beside what footprint.py counts in the bufferized program"""

from __future__ import annotations

import json
from dataclasses import asdict

import footprint
import models
import upstream
from harness import Options, Report, run_tool


def run(options: Options, report: Report) -> None:
    report.header("model", "bufferizer", "copied", "traffic", "peak")
    for model in options.select_models():
        text = model.read_text()
        one_shot = [f"--one-shot-bufferize={models.OPTIONS}", *models.AFTER]
        results = {"kerf": run_tool(["kerf-opt", f"--kerf-bufferize={models.OPTIONS}"], text)}
        try:
            results["one-shot"] = upstream.opt(one_shot, text)
        except upstream.ToolError:
            report.row(model.stem[:22], "one-shot", "fails")
        for name, buffers in results.items():
            flags = f"json output=- trip-count={footprint.UNKNOWN_TRIPS} {models.OPTIONS}"
            command = ["kerf-opt", f"--kerf-cost=bufferizer={name} {flags}", "-o", "/dev/null"]
            ours = json.loads(run_tool(command, text))
            cells = []
            for key, theirs in asdict(footprint.measure(buffers)).items():
                agrees = ours[key] == theirs
                report.require(agrees, f"{model.stem}, {name}: {key} is {ours[key]}, not {theirs}")
                cells.append(theirs if agrees else f"*{ours[key]}")
            report.row(model.stem[:22], name, *cells)
