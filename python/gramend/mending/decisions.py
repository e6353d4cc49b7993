"""The decisions of a review that add no rule. A grammar keeps them as comments."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gramend.corpus.sentences import Sentence, as_sentence
from gramend.grammar import Grammar

REJECTED = "Rejected in review:"
BAD = "Marked bad in review:"


class Decisions(NamedTuple):
    """What no learner may propose for a grammar, and what no repair may let through."""

    rejected: frozenset[str]
    """The text of each rule, on one line."""
    bad: tuple[Sentence, ...]

    def rejects(self, rule_text: str) -> bool:
        """Whether this rule was rejected, however it is laid out."""
        return one_line(rule_text) in self.rejected


def read_decisions(grammar: Grammar) -> Decisions:
    """The decisions in a grammar's comments."""

    def noted(heading: str) -> list[str]:
        return re.findall(rf"[#%] {heading}([^\r\n]*)", grammar.text)

    # Older files have a probability of zero after a rejected rule.
    rejected = (one_line(text).removesuffix(" [0.0]") for text in noted(REJECTED))
    return Decisions(frozenset(rejected), tuple(map(as_sentence, noted(BAD))))


def with_decisions(grammar: Grammar, rejected: Iterable[str], bad: Iterable[Sentence]) -> Grammar:
    """The grammar, followed by the comments that `read_decisions` reads."""
    notes = [f"{REJECTED} {one_line(text)}" for text in rejected]
    notes += [f"{BAD} {' '.join(words)}" for words in bad]
    return grammar.extended(map(grammar.comment, notes))


def one_line(text: str) -> str:
    """The text with one space for each run of white space."""
    return " ".join(text.split())
