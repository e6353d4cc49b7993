"""Dependency trees for plain sentences, from a spaCy model."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from gramend.corpus.annotations import annotated
from gramend.corpus.entries import Entry, Example, tokens_of
from gramend.corpus.raw_text import analysed_sentences
from gramend.grammar import Grammar, as_grammar

if TYPE_CHECKING:
    import nltk


def guide(
    grammar: Grammar | nltk.CFG, sentences: Example | Iterable[Example], model: str
) -> list[Entry]:
    """The sentences for `learn`, with a model's heads and tags where they have no structure.

    `model` is the name or folder of a spaCy pipeline. The words stay as they are.
    """
    entries = annotated(as_grammar(grammar), sentences)

    def is_plain(entry: Entry) -> bool:
        return bool(entry.words) and entry.grammatical and not (entry.phrases or entry.tokens)

    plain = list(dict.fromkeys(entry.words for entry in entries if is_plain(entry)))
    tokens = dict(zip(plain, map(tokens_of, analysed_sentences(plain, model)), strict=True))
    return [e._replace(tokens=tokens[e.words]) if is_plain(e) else e for e in entries]
