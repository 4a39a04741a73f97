"""Signal a tool once it has begun a file in a folder: interrupt.py SIGNAL FOLDER COMMAND...

Nobody reads the tool's standard error until then, so a tool that says much cannot finish first.
"""

import os
import signal
import subprocess
import sys
import time

name, folder, *command = sys.argv[1:]
before = set(os.listdir(folder))
tool = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
while set(os.listdir(folder)) == before and tool.poll() is None:
    time.sleep(0.01)
tool.send_signal(signal.Signals[name])
print(tool.communicate()[1])
if tool.returncode < 0:
    print("killed by", signal.Signals(-tool.returncode).name)
