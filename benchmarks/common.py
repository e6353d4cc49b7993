"""What the benchmarks share: the public data, and tables for the manual."""

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path


def shared() -> Path:
    """The folder of public data. Exits, saying how to get it, if there is none."""
    folder = Path(os.environ.get("GRAMEND_SHARED", ""), "data")
    if "GRAMEND_SHARED" not in os.environ or not folder.is_dir():
        guide = Path(__file__).with_name("README.md").read_text(encoding="utf-8")
        sys.exit(f"GRAMEND_SHARED does not name a folder with the public data.\n\n{guide}")
    return folder.parent.resolve()


def markdown_table(headings: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(map(markdown_row, lines))


def markdown_row(cells: Sequence[object]) -> str:
    return f"| {' | '.join(map(str, cells))} |"
