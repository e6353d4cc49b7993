"""Sentences as a program gives them, with the meanings and phrases that they carry."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from gramend.corpus.brackets import Brackets, Open, Part
from gramend.corpus.entries import Entry, Example, as_sentence, each_example, is_tree
from gramend.corpus.meanings import gives_meanings, split_meaning, without_meaning

if TYPE_CHECKING:
    from gramend.grammar import Grammar


def annotated(grammar: Grammar, sentences: Example | Iterable[Example]) -> list[Entry]:
    """An entry for each text, sequence of words, tree or entry. Lines count them from 1.

    Only a text is searched for brackets and `=>`, and only for those that are not the
    grammar's words.
    """
    examples = each_example(sentences)
    texts = [example.strip() for example in examples if isinstance(example, str)]
    meanings = gives_meanings(texts, grammar)
    brackets = Brackets(list(map(without_meaning, texts)) if meanings else texts, grammar)

    def entry(number: int, example: Example) -> Entry:
        if isinstance(example, Entry):
            return example
        if is_tree(example):
            words, phrases = brackets.read_tree(_parts(example))
            return Entry(words, number, phrases=phrases)
        if not isinstance(example, str):
            return Entry(as_sentence(example), number)
        place = f"sentence {number}"
        starred, text = split_star(grammar, example)
        text, meaning = split_meaning(text, place) if meanings else (text, None)
        words, phrases = brackets.read(text, place, as_sentence)
        return Entry(words, number, starred, meaning=meaning, phrases=phrases)

    return [entry(number, example) for number, example in enumerate(examples, 1)]


def split_star(grammar: Grammar, text: str) -> tuple[bool, str]:
    """Whether a text is starred, and the rest. A star in one of the grammar's words is no mark."""
    text = text.strip()
    starred = text.startswith("*") and text.split()[0] not in grammar.words
    return starred, text[starred:].lstrip()


def _parts(tree: Any) -> Iterator[Part]:
    pending = [tree]
    while pending:
        node = pending.pop()
        if node is None or isinstance(node, str):
            yield node
        elif is_tree(node):
            yield Open(_label(node.label()))
            pending += [None, *reversed(node)]
        else:
            word, tag = node  # A chunker's leaf.
            yield from (Open(tag), word, None)


def _label(label: object) -> str | None:
    """A feature parser's label has its category's name as a feature."""
    if isinstance(label, dict):
        from nltk.featstruct import TYPE

        label = label.get(TYPE)
    return str(label) if label else None
