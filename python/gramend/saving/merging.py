"""Two sets of changes to one text, taken together."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

_LINE_END = re.compile(r"\r\n?|\n")


class _Change(NamedTuple):
    """Lines in the place of those from `begin` to `end` of the base."""

    begin: int
    end: int
    lines: list[str]


def merged(base: str, theirs: str, ours: str) -> str | None:
    """`base` with the changes of both, or None if they change the same line differently.

    Where both add lines at one place, theirs come first. Line ends are theirs.
    """
    old, their_lines, our_lines = map(_lines, (base, theirs, ours))
    ending = next(iter(_LINE_END.findall(theirs)), "\n")
    their_changes = _changes(old, their_lines)
    own = [change for change in _changes(old, our_lines) if change not in their_changes]
    lines: list[str] = []
    done = 0
    for change in sorted([*their_changes, *own], key=lambda one: (one.begin, one.end)):
        if change.begin < done:
            return None
        lines += [*old[done : change.begin], *change.lines]
        done = change.end
    return "".join(line + ending for line in [*lines, *old[done:]])


def _changes(old: list[str], new: list[str]) -> list[_Change]:
    return [
        _Change(begin, end, new[first:last])
        for kind, begin, end, first, last in SequenceMatcher(None, old, new).get_opcodes()
        if kind != "equal"
    ]


def _lines(text: str) -> list[str]:
    lines = _LINE_END.split(text)
    return lines if lines[-1] else lines[:-1]
