"""Reproduce the manual's figures: `make bench`, or `make bench BENCH="restoration alvey"`."""

import os
import platform
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from common import shared
from gramend import engine
from gramend.jobs import job_count

HERE = Path(__file__).parent
BENCHMARKS = [
    "parsing",
    "ranking",
    "scale",
    "restoration",
    "growth",
    "tags",
    "tightening",
    "meanings",
    "voice",
    "strings",
    "anaphora",
    "interfaces",
]


def hardware() -> str:
    cpu_info = Path("/proc/cpuinfo")
    model = cpu_info.exists() and re.search(r"model name\s*: (.*)", cpu_info.read_text())
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    cpu = model[1] if model else platform.machine()
    return f"{cpu}, {job_count(None)} cores, {memory:.0f} GiB, {platform.system()}"


def main(arguments: list[str]) -> int | str:
    if arguments and arguments[0] not in [*BENCHMARKS, "tune"]:
        return f"choose one of: {', '.join(BENCHMARKS)}, tune"
    shared()
    packages = ", ".join(f"{name} {version(name)}" for name in ("gramend", "nltk", "aalpy"))
    prolog = f"SWI-Prolog {engine.prolog_version()} through {engine.bridge_name()}"
    print(f"{hardware()}\nPython {platform.python_version()}, {prolog}, {packages}")
    failed = False
    for name in arguments[:1] or BENCHMARKS:
        print(f"\n## {name}\n", flush=True)
        failed |= bool(subprocess.call([sys.executable, HERE / f"{name}.py", *arguments[1:]]))
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
