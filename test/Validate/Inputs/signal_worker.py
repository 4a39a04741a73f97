"""Usage: signal_worker.py SIGNAL COMMAND... Sends the signal to the command's first child."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

tool = subprocess.Popen(sys.argv[2:])
children = Path(f"/proc/{tool.pid}/task/{tool.pid}/children")
# The child is at work once it has a second thread.
while not (
    (found := children.read_text().split()) and len(os.listdir(f"/proc/{found[0]}/task")) > 1
):
    assert tool.poll() is None
    time.sleep(0.01)
os.kill(int(found[0]), signal.Signals[sys.argv[1]])
print("status", tool.wait())
