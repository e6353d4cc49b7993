"""Telling the rules that an earlier run added from the author's own."""

from __future__ import annotations

import re
from bisect import bisect_right
from typing import TYPE_CHECKING

from gramend.mending.replacing import WAS

if TYPE_CHECKING:
    from gramend.grammar import Grammar

# The comment of `Hypothesis.evidence`, and then the repair, up to a blank line or a comment.
# A rule that took an old one's place is still the author's.
_REPAIR = re.compile(
    r"^[#%] (?:New rule|New entry|Relaxed rule): mends \d+ sentence.*\n"
    rf"(?:[#%](?! {WAS}).*\n)*((?:[^#%\r\n].*\n?)+)",
    re.MULTILINE,
)


def learned_positions(grammar: Grammar) -> list[int]:
    """The rules that still stand under the comment that `learn` wrote for them."""
    spans = [found.span(1) for found in _REPAIR.finditer(grammar.text)]
    ends = [end for _, end in spans]

    def is_learned(begin: int, end: int) -> bool:
        place = bisect_right(ends, begin)
        return place < len(spans) and spans[place][0] < end

    return [rule.position for rule in grammar.rules if is_learned(*rule.span)] if spans else []
