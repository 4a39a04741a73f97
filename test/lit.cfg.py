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
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.kerf_binary_dir, "test")

config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.kerf_binary_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)
config.environment["LLVM_PREFIX"] = os.path.dirname(config.llvm_tools_dir)
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
# MLIR's libraries are not instrumented, so they would not unpoison the memory that
# LLVM's inline allocators poison in Kerf's code.
config.environment["ASAN_OPTIONS"] = "allow_user_poisoning=0"
config.substitutions += [
    ("%kerf_plugin", os.path.join(config.kerf_binary_dir, "lib", "KerfPlugin.so")),
    ("%my_plugin", os.path.join(config.kerf_binary_dir, "lib", "KerfTestPlugin.so")),
    ("%kerf_source", config.kerf_source_dir),
    ("%llvm_lib", config.llvm_lib_dir),
    ("%python", config.python),
]
if config.has_validator:
    config.available_features.add("validator")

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
libraries = ",".join(
    f"{config.llvm_lib_dir}/libmlir_{name}_utils.so" for name in ("runner", "c_runner")
)
config.substitutions.append(
    (
        "%execute",
        f"mlir-opt --pass-pipeline='builtin.module({lowering})'"
        f" | mlir-runner -O0 --entry-point-result=void --shared-libs={libraries}",
    )
)
