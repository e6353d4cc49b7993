"""Knowledge from indirect anaphors: "a dog ... the animal" says what a dog is."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from gramend.anaphora.decisions import Classifier
from gramend.anaphora.link_facts import APPOSITION, PREDICATION, SAME_HEAD
from gramend.anaphora.links import Case, Link, find_cases
from gramend.anaphora.phrases import COMMON, NAME, SUBJECT, Phrase, Text
from gramend.anaphora.rules import BUILT_IN, COHERENCE, rule_facts
from gramend.anaphora.word_classes import (
    EMPTY_HEADS,
    MODALS,
    MODIFIER_CLASSES,
    NEGATIONS,
    NOUN_CLASSES,
)
from gramend.corpus.documents import NO_HEAD, Document, Span

IS_A, INSTANCE_OF, ATTRIBUTE = "is_a", "instance_of", "attribute"
PASSAGES_KEPT = 3
LONGEST_QUOTE = 60


class Relation(NamedTuple):
    """Such as is_a(dog, animal) or attribute(dog, dirty)."""

    kind: str
    subject: str
    value: str


class Passage(NamedTuple):
    """The sentences that a relation was read from."""

    document: str
    text: str


@dataclass
class Evidence:
    """How often a relation was found, and its first few passages."""

    count: int = 0
    passages: list[Passage] = field(default_factory=list)


class Finding(NamedTuple):
    """What one anaphor teaches."""

    anaphor: Phrase
    link: Link
    relations: list[Relation]


def harvest(
    documents: Iterable[Document], classifier: Classifier = BUILT_IN, *, threshold: int = 1
) -> dict[Relation, Evidence]:
    """The relations found at least `threshold` times, commonest first. No document is kept."""
    found: dict[Relation, Evidence] = {}
    for document in documents:
        for finding in findings(document, classifier):
            for relation in finding.relations:
                evidence = found.setdefault(relation, Evidence())
                evidence.count += 1
                if len(evidence.passages) < PASSAGES_KEPT:
                    evidence.passages.append(_passage(document, finding))
    ranked = sorted(found.items(), key=lambda item: -item[1].count)
    return {relation: evidence for relation, evidence in ranked if evidence.count >= threshold}


def findings(document: Document, classifier: Classifier = BUILT_IN) -> Iterator[Finding]:
    """Each indirect anaphor of a document that teaches something."""
    text = Text(document)
    for case in find_cases(text):
        link = _trusted_link(case, classifier)
        if link is not None and (relations := _relations(case.phrase, link, document, text)):
            yield Finding(case.phrase, link, relations)


def _trusted_link(case: Case, classifier: Classifier) -> Link | None:
    """A classifier may be sure that a phrase refers, and only guess to what.

    So a link that the syntax does not show must be one that the built-in rules make too. Their last
    rule, the paper's assumption of coherence, applies whatever the classifier says.
    """
    link = classifier.decide(case).link
    if link is not None and link.tie in (APPOSITION, PREDICATION, SAME_HEAD):
        return link
    if case.links and COHERENCE.applies(rule_facts(case)):
        return case.links[0]
    return link if link is BUILT_IN.decide(case).link else None


def _relations(anaphor: Phrase, link: Link, document: Document, text: Text) -> list[Relation]:
    particular, general = link.antecedent, anaphor
    # "The play The Tempest", and "a fruit, the mango": here the anaphor is the narrower term.
    names_it = link.tie == APPOSITION and particular.lemma in NOUN_CLASSES and not anaphor.post
    if particular.kind == COMMON and (anaphor.kind == NAME or names_it):
        particular, general = general, particular
    if not _teaches(particular, general):
        return []
    subject = _name(particular, document) if particular.kind == NAME else particular.lemma
    kind = INSTANCE_OF if particular.kind == NAME else IS_A
    attributes = dict.fromkeys([*_premodifiers(general, document), *_predicates(anaphor, text)])
    return [
        Relation(kind, subject, general.lemma),
        *(Relation(ATTRIBUTE, subject, attribute) for attribute in attributes),
    ]


def _teaches(particular: Phrase, general: Phrase) -> bool:
    return (
        general.kind == COMMON
        and particular.kind in (COMMON, NAME)
        and particular.lemma != general.lemma
        and EMPTY_HEADS.isdisjoint((particular.lemma, general.lemma))
        and particular.plural == general.plural
        and not (particular.coordinated or general.coordinated)
    )


def _name(phrase: Phrase, document: Document) -> str:
    """The run of capitalised words around the head: "Bank of Ghana" in "the old Bank of Ghana"."""
    tokens, start, end = document.tokens, phrase.head, phrase.head + 1

    def is_part(at: int) -> bool:
        inside = phrase.span.start <= at < phrase.span.end
        return inside and tokens[at].tag not in ("DET", "PRON") and tokens[at].form[:1].isupper()

    def joins(at: int) -> bool:
        return tokens[at].lemma in ("of", "de", "&", "-")

    while is_part(start - 1) or (is_part(start - 2) and joins(start - 1)):
        start -= 1
    while is_part(end) or (is_part(end + 1) and joins(end)):
        end += 1
    return document.text(Span(start, end))


def _premodifiers(phrase: Phrase, document: Document) -> Iterator[str]:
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


def _predicates(phrase: Phrase, text: Text) -> Iterator[str]:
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


def _passage(document: Document, finding: Finding) -> Passage:
    heads = finding.link.antecedent.head, finding.anaphor.head
    first, second = (document.sentence_around(head, LONGEST_QUOTE // 2) for head in heads)
    if first.end >= second.start:
        return Passage(document.name, document.text(Span(min(first + second), max(first + second))))
    return Passage(document.name, f"{document.text(first)} ... {document.text(second)}")
