"""Tests of IR: files whose RUN lines call Kerf's and LLVM's tools."""

import os

import lit.formats

config.name = "Kerf"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]
# These build other projects, which takes minutes: see `scripts/test --package`.
if "package" not in lit_config.params:
    config.excludes.append("Package")
# This needs a browser: see `scripts/test --page`.
if "page" not in lit_config.params:
    config.excludes.append("Page")
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.kerf_binary_dir, "test")

llvm_prefix = os.path.dirname(config.llvm_tools_dir)
config.environment["PATH"] = os.pathsep.join(
    [
        os.path.join(config.kerf_binary_dir, "bin"),
        config.llvm_tools_dir,
        # Where conda-forge keeps FileCheck and its kin.
        os.path.join(llvm_prefix, "libexec", "llvm"),
        os.environ["PATH"],
    ]
)
config.environment["LLVM_PREFIX"] = llvm_prefix
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
# MLIR's libraries are not instrumented, so they would not unpoison the memory that
# LLVM's inline allocators poison in Kerf's code.
config.environment["ASAN_OPTIONS"] = "allow_user_poisoning=0"
config.substitutions += [
    ("%kerf_plugin", os.path.join(config.kerf_binary_dir, "lib", "KerfPlugin.so")),
    ("%my_plugin", os.path.join(config.kerf_binary_dir, "lib", "KerfTestPlugin.so")),
    ("%tiny_plugin", os.path.join(config.kerf_binary_dir, "lib", "TinyPlugin.so")),
    ("%kerf_source", config.kerf_source_dir),
    ("%python", config.python),
]
if config.has_validator:
    config.available_features.add("validator")
# What asserts a fault of upstream's names the releases that have it: `mlir-21 || mlir-22`. What
# needs an op, a flag or a fix that is new in 22 is unsupported on `mlir-21`.
config.available_features.add(f"mlir-{config.mlir_release}")
# Some of those faults abort an MLIR with assertions before they show.
if config.mlir_asserts:
    config.available_features.add("mlir-asserts")
if config.mlir_release != "21":
    config.available_features.add("remarks")
has_remarks = "remarks" in config.available_features
config.substitutions.append(("%remarks", "--remarks-filter=kerf-.*" if has_remarks else ""))

# %bufferize converts a whole module with Kerf.
config.boundaries = (
    "bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
)
config.substitutions.append(("%bufferize", f"--kerf-bufferize='{config.boundaries}'"))

# %execute compiles the module on standard input and runs its @main under mlir-runner.
lowering = ",".join(
    [
        "convert-elementwise-to-linalg",
        "one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops"
        " function-boundary-type-conversion=identity-layout-map}",
        "func.func(lower-vector-mask)",
        "scf-forall-to-for",
        "convert-linalg-to-loops",
        "convert-bufferization-to-memref",
        "convert-vector-to-scf",
        "expand-strided-metadata",
        "affine-expand-index-ops",
        "lower-affine",
        "convert-scf-to-cf",
        "convert-vector-to-llvm",
        "convert-to-llvm",
        "reconcile-unrealized-casts",
    ]
)
config.substitutions.append(
    (
        "%execute",
        f"mlir-opt --pass-pipeline='builtin.module({lowering})'"
        " | mlir-runner -O0 --entry-point-result=void"
        f" --shared-libs={config.runner_libraries}",
    )
)
