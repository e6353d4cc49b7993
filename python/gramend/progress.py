"""Progress of long work: a callable `(stage, done, total)`, and one that draws on a terminal."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Progress = Callable[[str, int, int], None]
"""Called with the stage's name, the steps done and the steps in all (0 when unknown)."""

_REDRAW_SECONDS = 0.1
_BAR_WIDTH = 20
_CLEAR_LINE = "\r\x1b[K"


def silent(stage: str, done: int, total: int) -> None:
    """Show nothing."""


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    """One line on standard error, if that is a terminal, and wiped afterwards."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield silent
        return
    next_draw = 0.0
    last_stage = ""

    def draw(stage: str, done: int, total: int) -> None:
        nonlocal next_draw, last_stage
        # A new stage is always drawn: it may be long, and say nothing more.
        if stage != last_stage or time.monotonic() >= next_draw:
            next_draw, last_stage = time.monotonic() + _REDRAW_SECONDS, stage
            width = os.get_terminal_size(sys.stderr.fileno()).columns or 80
            _show(_line(stage, done, total)[: width - 1])

    try:
        yield draw
    finally:
        _show("")


def _line(stage: str, done: int, total: int) -> str:
    if total <= 0:
        return f"{stage} {done}" if done else f"{stage} ..."
    filled = _BAR_WIDTH * min(done, total) // total
    return f"[{'#' * filled:-<{_BAR_WIDTH}}] {done}/{total} {stage}"


def _show(text: str) -> None:
    print(_CLEAR_LINE + text, end="", file=sys.stderr, flush=True)
