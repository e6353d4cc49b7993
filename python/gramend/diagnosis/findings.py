"""Slips in a grammar that loads."""

from __future__ import annotations

from typing import NamedTuple

from gramend import engine
from gramend.grammar import Grammar


class Finding(NamedTuple):
    """Something that the grammar's author probably did not mean."""

    line: int | None
    kind: str
    message: str


def check(grammar: Grammar) -> list[Finding]:
    """Every finding, in line order. docs/diagnosis.md lists the kinds."""
    found = engine.call("diagnose.findings", grammar=grammar.handle)
    return [Finding(line or None, kind, message) for line, kind, message in found]
