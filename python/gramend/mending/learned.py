"""Telling the rules that an earlier run added from the author's own."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gramend.grammar import Grammar

# The comment of `Hypothesis.evidence`, and then the repair, up to a blank line or a comment.
_REPAIR = re.compile(
    r"^[#%] (?:New rule|New entry|Relaxed rule): mends \d+ sentence.*\n"
    r"(?:[#%].*\n)*((?:[^#%\r\n].*\n?)+)",
    re.MULTILINE,
)


def learned_positions(grammar: Grammar) -> list[int]:
    """The rules that still stand under the comment that `learn` wrote for them."""
    spans = [found.span(1) for found in _REPAIR.finditer(grammar.text)]
    later = [rule for rule in grammar.rules if rule.span[1] > spans[0][0]] if spans else []
    return [
        rule.position
        for rule in later
        if any(begin < rule.span[1] and rule.span[0] < end for begin, end in spans)
    ]
