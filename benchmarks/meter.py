"""`meter.py SECONDS COMMAND...` prints a command's exit status, wall seconds and peak megabytes.

It is a process of its own because a child's peak memory starts from its parent's.
"""

import resource
import subprocess
import sys
import time

TIMED_OUT = 124

if __name__ == "__main__":
    began = time.perf_counter()
    try:
        done = subprocess.run(sys.argv[2:], capture_output=True, timeout=float(sys.argv[1]))
        status = done.returncode
    except subprocess.TimeoutExpired:
        status = TIMED_OUT
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(status, time.perf_counter() - began, peak / 2 ** (20 if sys.platform == "darwin" else 10))
