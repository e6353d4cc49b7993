"""Run SWI-Prolog's `check` on all the Prolog sources, with warnings as errors."""

import subprocess
import sys

from gramend import engine
from gramend.files import bundled

# Nothing is imported, as modules may export the same names.
GOAL = "current_prolog_flag(argv, Files), forall(member(F, Files), use_module(F, [])), check"

if __name__ == "__main__":
    sources = sorted(bundled("prolog").rglob("*.pl"))
    strict = ["--on-warning=status", "--on-error=status"]
    command = [engine.swipl(), "-q", "-f", "none", *strict, "-g", GOAL, "-t", "halt", "--"]
    status = subprocess.run([*command, *sources], stdin=subprocess.DEVNULL).returncode
    verdict = "faults" if status else "no faults"
    print(f"SWI-Prolog {engine.prolog_version()}: {verdict} in {len(sources)} files")
    sys.exit(status)
