"""Where the tools of a build are."""

import shutil
from pathlib import Path


def plugin_flag() -> str:
    """The flag that loads into mlir-opt the passes of the kerf-opt on the PATH."""
    build = Path(shutil.which("kerf-opt") or "").parent.parent
    return f"--load-pass-plugin={build / 'lib' / 'KerfPlugin.so'}"
