"""Fixtures that all tests share."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest

GRAMEND = [sys.executable, "-m", "gramend"]


@pytest.fixture(scope="session")
def shared() -> Path:
    """The folder of public grammars and corpora."""
    folder = os.environ.get("GRAMEND_SHARED")
    if not folder:
        pytest.skip("GRAMEND_SHARED does not name the folder of public grammars and corpora")
    return Path(folder).resolve()


@pytest.fixture
def gramend(tmp_path: Path) -> Callable[..., subprocess.CompletedProcess[str]]:
    """Run the real command in `tmp_path`: `gramend("parse", grammar, "-", stdin="a b")`."""

    def run(
        *arguments: object, stdin: str = "", **environment: str
    ) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [*GRAMEND, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | environment,
            timeout=300,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
