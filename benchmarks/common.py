"""What the benchmarks share: the public data, and tables for the manual."""

import os
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import meter


def shared() -> Path:
    """The folder of public data. Exits, saying how to get it, if there is none."""
    folder = Path(os.environ.get("GRAMEND_SHARED", ""), "data")
    if "GRAMEND_SHARED" not in os.environ or not folder.is_dir():
        guide = Path(__file__).with_name("README.md").read_text(encoding="utf-8")
        sys.exit(f"GRAMEND_SHARED does not name a folder with the public data.\n\n{guide}")
    return folder.parent.resolve()


def timed(command: Sequence[object], timeout: float) -> tuple[int, float, float]:
    """A command's exit status, wall seconds and peak megabytes."""
    said = subprocess.check_output([sys.executable, meter.__file__, *map(str, [timeout, *command])])
    status, seconds, megabytes = said.split()
    return int(status), float(seconds), float(megabytes)


def percent(part: float, whole: float) -> str:
    return f"{100 * part / whole:.1f}%" if whole else "-"


def markdown_table(headings: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(map(markdown_row, lines))


def markdown_row(cells: Sequence[object]) -> str:
    return f"| {' | '.join(map(str, cells))} |"
