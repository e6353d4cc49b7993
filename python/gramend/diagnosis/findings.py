"""Slips in a grammar that loads."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from gramend import engine, voice
from gramend.corpus.sentences import Sentence
from gramend.errors import GramendError
from gramend.grammar import Grammar


class Finding(NamedTuple):
    """Something that the grammar's author probably did not mean."""

    line: int | None
    kind: str
    message: str


@voice.see("diagnosis")
def check(grammar: Grammar) -> list[Finding]:
    """Every finding, in line order. docs/diagnosis.md lists the kinds."""
    found = engine.call("diagnose.findings", grammar=grammar.handle)
    return [Finding(line or None, kind, message) for line, kind, message in found]


def refuse_unquoted_words(grammar: Grammar, sentences: Iterable[Sentence]) -> None:
    """Stop where a word to be learned is in the grammar already, written as a category."""
    unknown = {word for words in sentences for word in words} - grammar.words
    if unknown and (
        found := engine.call("diagnose.unquoted", grammar=grammar.handle, words=sorted(unknown))
    ):
        line, message = found
        raise GramendError(f"{grammar.name}:{line}: {message}")
