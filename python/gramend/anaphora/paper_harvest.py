"""The paper's harvest, from indirect anaphors: "a dog ... the animal" says what a dog is."""

from __future__ import annotations

from collections.abc import Iterator

from gramend.anaphora.decisions import Classifier
from gramend.anaphora.link_facts import APPOSITION, PREDICATION, SAME_HEAD
from gramend.anaphora.links import Case, Link, find_cases
from gramend.anaphora.phrases import COMMON, NAME, Phrase, Text
from gramend.anaphora.relations import (
    ATTRIBUTE,
    INSTANCE_OF,
    IS_A,
    Finding,
    Relation,
    name_of,
    predicates,
    premodifiers,
)
from gramend.anaphora.rules import BUILT_IN, COHERENCE, rule_facts
from gramend.anaphora.word_classes import EMPTY_HEADS, NOUN_CLASSES
from gramend.corpus.documents import Document


def paper_findings(document: Document, classifier: Classifier = BUILT_IN) -> Iterator[Finding]:
    """Each indirect anaphor of a document that teaches something."""
    text = Text(document)
    for case in find_cases(text):
        link = _trusted_link(case, classifier)
        if link is not None and (finding := _finding(case.phrase, link, document, text)):
            yield finding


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


def _finding(anaphor: Phrase, link: Link, document: Document, text: Text) -> Finding | None:
    particular, general = link.antecedent, anaphor
    # "The play The Tempest", and "a fruit, the mango": here the anaphor is the narrower term.
    names_it = link.tie == APPOSITION and particular.lemma in NOUN_CLASSES and not anaphor.post
    if particular.kind == COMMON and (anaphor.kind == NAME or names_it):
        particular, general = general, particular
    if not _teaches(particular, general):
        return None
    subject = name_of(particular, document) if particular.kind == NAME else particular.lemma
    kind = INSTANCE_OF if particular.kind == NAME else IS_A
    attributes = dict.fromkeys([*premodifiers(general, document), *predicates(anaphor, text)])
    relations = [Relation(ATTRIBUTE, subject, attribute) for attribute in attributes]
    return Finding(particular, general, [Relation(kind, subject, general.lemma), *relations])


def _teaches(particular: Phrase, general: Phrase) -> bool:
    return (
        general.kind == COMMON
        and particular.kind in (COMMON, NAME)
        and particular.lemma != general.lemma
        and EMPTY_HEADS.isdisjoint((particular.lemma, general.lemma))
        and particular.plural == general.plural
        and not (particular.coordinated or general.coordinated)
    )
