"""The installer's choices, with stand-ins for the package managers on an otherwise empty PATH."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from gramend import engine

INSTALLER = Path(__file__).parents[1] / "scripts/install_prolog.py"

pytestmark = pytest.mark.skipif(
    Path(sys.prefix, "bin/swipl").exists(), reason="this virtual environment has its own swipl"
)


def install(folder, **scripts):
    for name, script in {"sudo": '"$@"', **scripts}.items():
        path = folder / name.replace("_", "-")
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
    environment = {"PATH": str(folder)}
    return subprocess.run(
        [sys.executable, INSTALLER], env=environment, capture_output=True, text=True
    )


def test_it_says_what_it_runs_and_goes_on_to_the_next_manager(tmp_path):
    link = f"{shutil.which('ln')} -s '{shutil.which(engine.swipl())}' '{tmp_path}/swipl'"
    done = install(tmp_path, apt_get="exit 100", brew=link)
    assert done.returncode == 0
    assert done.stdout.index("swi-prolog-nox") < done.stdout.index("brew install swi-prolog")
    assert install(tmp_path).stdout == ""


def test_with_no_manager_it_says_what_to_do(tmp_path):
    done = install(tmp_path)
    [line] = done.stderr.splitlines()
    assert (done.returncode, "install SWI-Prolog 9.0.4 or later" in line) == (1, True)
