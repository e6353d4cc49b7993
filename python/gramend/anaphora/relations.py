"""Relations, and the words of a phrase that go into one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from gramend.anaphora.phrases import SUBJECT, Phrase, Text
from gramend.anaphora.word_classes import MODALS, MODIFIER_CLASSES, NEGATIONS
from gramend.corpus.documents import NO_HEAD, Document, Span

IS_A, INSTANCE_OF, ATTRIBUTE = "is_a", "instance_of", "attribute"
_NAME_JOINTS = frozenset({"of", "for", "de", "van", "von", "&", "-"})


class Relation(NamedTuple):
    """Such as is_a(dog, animal) or attribute(dog, dirty)."""

    kind: str
    subject: str
    value: str


class Finding(NamedTuple):
    """What follows if two phrases are one thing, and the chance that they are."""

    particular: Phrase
    general: Phrase
    relations: list[Relation]
    #: None from the paper's method, which has no measure of it.
    confidence: float | None = None


def name_of(phrase: Phrase, document: Document) -> str:
    """The run of capitalised words around the head: "Bank of Ghana" in "the old Bank of Ghana"."""
    tokens, start, end = document.tokens, phrase.head, phrase.head + 1

    def is_part(at: int) -> bool:
        inside = phrase.span.start <= at < phrase.span.end
        return inside and tokens[at].tag not in ("DET", "PRON") and tokens[at].form[:1].isupper()

    def joins(at: int) -> bool:
        return tokens[at].lemma in _NAME_JOINTS

    while is_part(start - 1) or (is_part(start - 2) and joins(start - 1)):
        start -= 1
    while is_part(end) or (is_part(end + 1) and joins(end)):
        end += 1
    return document.text(Span(start, end))


def premodifiers(phrase: Phrase, document: Document) -> Iterator[str]:
    """Adjectives and participles, with any words hyphenated to them: "Osaka-based"."""
    tokens = document.tokens
    for at in range(phrase.span.start, phrase.head):
        token, start = tokens[at], at
        word = token.form.lower()
        is_quality = word not in MODIFIER_CLASSES and not word[:1].isdigit()
        if token.head == phrase.head and token.relation == "amod" and is_quality:
            while start > phrase.span.start + 1 and not tokens[start - 1].space:
                start -= 1
            yield document.text(Span(start, at + 1)).lower()


def predicates(phrase: Phrase, text: Text) -> Iterator[str]:
    """The adjectives that the sentence asserts of its subject: "was dirty, but happy"."""
    tokens, trees, first = text.tokens, text.trees, phrase.token.head
    if phrase.role != SUBJECT or first == NO_HEAD or not trees.dependents_in(first, "cop"):
        return
    for at in (first, *trees.dependents_in(first, "conj")):
        hedges = {tokens[word].lemma for word in trees.dependents[first] + trees.dependents[at]}
        has_own_subject = at != first and trees.dependents_in(at, "nsubj")
        if (
            tokens[at].tag == "ADJ"
            and hedges.isdisjoint(NEGATIONS | MODALS)
            and not has_own_subject
        ):
            yield tokens[at].form.lower()
