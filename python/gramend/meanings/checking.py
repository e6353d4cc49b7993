"""Whether sentences have the meanings that they are given."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gramend import engine
from gramend.corpus.entries import Entry, Example, Sentence, as_sentences
from gramend.errors import GramendError
from gramend.grammar import Grammar, as_grammar

if TYPE_CHECKING:
    import nltk

_LONGEST_QUOTE = 60


class Misreading(NamedTuple):
    """A sentence that parses, and in no parse has the meaning that it is given."""

    words: Sentence
    wanted: str
    readings: tuple[str, ...]
    """The first few meanings that it has instead."""


def readings(
    grammar: Grammar | nltk.CFG, sentences: Example | Iterable[Example]
) -> list[tuple[str, ...]]:
    """The first few meanings of each sentence, as they would stand after `=>`."""
    grammar = as_grammar(grammar)
    found = _checked(grammar, [(words, None) for words in as_sentences(sentences)])
    if found is None:
        raise GramendError(_no_meanings(grammar))
    return found


def misreadings(grammar: Grammar, given: Sequence[tuple[Sentence, str]]) -> list[Misreading]:
    """Those of these (sentence, meaning) pairs whose sentence parses with other meanings."""
    found = _checked(grammar, given) if given else []
    return [
        Misreading(words, wanted, own)
        for (words, wanted), own in zip(given, found or [()] * len(given), strict=True)
        if own
    ]


def given_meanings(entries: Iterable[Entry]) -> list[tuple[Sentence, str]]:
    """Each (sentence, meaning) pair once."""
    return list(dict.fromkeys((entry.words, entry.meaning) for entry in entries if entry.meaning))


def refuse_unreadable(grammar: Grammar, entries: Iterable[Entry], name: str | None = None) -> None:
    """Refuse the first meaning that the grammar cannot have. `name` is the entries' file."""
    given = [entry for entry in entries if entry.meaning]
    if not given:
        return
    texts = [entry.meaning or "" for entry in given]
    reply = engine.call("meanings.unreadable", grammar=grammar.handle, meanings=texts)
    if reply == []:
        return
    index, cause = reply or (0, _no_meanings(grammar))
    line, text = given[index].line, texts[index]
    place = f"{name}:{line}" if name else f"sentence {line}"
    quote = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."
    raise GramendError(f"{place}: cannot use the meaning {quote}: {cause}")


def _checked(
    grammar: Grammar, pairs: Sequence[tuple[Sentence, str | None]]
) -> list[tuple[str, ...]] | None:
    """The readings of each sentence, unless one of them is the given one."""
    spelled = [(tuple(map(grammar.own_spelling, words)), meaning) for words, meaning in pairs]
    grammar.expect_words(words for words, _ in spelled)
    replies = engine.call("meanings.check", grammar=grammar.handle, sentences=spelled)
    return None if replies is None else list(map(tuple, replies))


def _no_meanings(grammar: Grammar) -> str:
    return f"the start category of {grammar.name} has no meaning"
