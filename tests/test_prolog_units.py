"""Each plunit file in tests/prolog, run in plain swipl."""

import subprocess
from pathlib import Path

import pytest

from gramend import engine

UNITS = sorted(Path(__file__).with_name("prolog").glob("test_*.pl"))


@pytest.mark.parametrize("unit", UNITS, ids=lambda path: path.stem)
def test_prolog_unit(unit: Path) -> None:
    strict = ["--on-warning=status", "--on-error=status"]
    done = subprocess.run(
        [engine.swipl(), "-f", "none", *strict, "-g", "run_tests", "-t", "halt", unit],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=300,
    )
    assert done.returncode == 0, done.stdout
    assert "passed" in done.stdout, f"no test ran:\n{done.stdout}"
