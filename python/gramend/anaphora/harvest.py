"""Collecting what texts say that things are, with the evidence for each relation."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from gramend.anaphora.confidence import combined
from gramend.anaphora.decisions import Classifier
from gramend.anaphora.paper_harvest import paper_findings
from gramend.anaphora.relations import Finding
from gramend.anaphora.relations import Relation as Relation
from gramend.anaphora.rules import BUILT_IN
from gramend.anaphora.stated_harvest import stated_findings
from gramend.corpus.documents import Document, Span
from gramend.errors import GramendError

HARVESTS = {"gramend": stated_findings, "paper": paper_findings}
LIKELY = 0.65
PASSAGES_KEPT = 3
LONGEST_QUOTE = 60


class Passage(NamedTuple):
    """The sentences that a relation was read from."""

    document: str
    text: str


@dataclass
class Evidence:
    """How often a relation was found, its best few passages, and the chance that it is right."""

    count: int = 0
    passages: list[Passage] = field(default_factory=list)
    #: None from the paper's method.
    confidence: float | None = None


class _Sighting(NamedTuple):
    confidence: float | None
    passage: Passage
    sentences: frozenset[str]


def harvest(
    documents: Iterable[Document],
    classifier: Classifier = BUILT_IN,
    *,
    threshold: int = 1,
    method: str = "gramend",
    confidence: float | None = None,
) -> dict[Relation, Evidence]:
    """The relations found `threshold` times with at least this `confidence`, the surest first.

    The paper's method has no confidences, and gives the commonest first. No document is kept.
    """
    if method not in HARVESTS:
        raise GramendError(f"there is no harvest {method!r}; choose from {', '.join(HARVESTS)}")
    if confidence is not None and method == "paper":
        raise GramendError("the paper's method has no confidences; filter it by a threshold")
    least = LIKELY if confidence is None else confidence
    if not 0 <= least <= 1:
        raise GramendError(f"the confidence is a chance from 0 to 1, not {least}")
    sightings: dict[Relation, list[_Sighting]] = defaultdict(list)
    for document in documents:
        for finding in HARVESTS[method](document, classifier):
            sighting = _sighting(document, finding)
            for relation in finding.relations:
                sightings[relation].append(sighting)
    found = [(relation, _evidence(seen)) for relation, seen in sightings.items()]
    found.sort(key=lambda item: (-(item[1].confidence or 0), -item[1].count))
    return {
        relation: evidence
        for relation, evidence in found
        if evidence.count >= threshold
        and (evidence.confidence is None or evidence.confidence >= least)
    }


def _evidence(sightings: list[_Sighting]) -> Evidence:
    """Passages that share a sentence, as copies of one text do, count towards confidence once."""
    independent: list[_Sighting] = []
    read: set[str] = set()
    for sighting in sorted(sightings, key=lambda sighting: -(sighting.confidence or 0)):
        if sighting.confidence is None or read.isdisjoint(sighting.sentences):
            independent.append(sighting)
            read |= sighting.sentences
    chances = [s.confidence for s in independent if s.confidence is not None]
    passages = [sighting.passage for sighting in independent[:PASSAGES_KEPT]]
    return Evidence(len(sightings), passages, combined(chances) if chances else None)


def _sighting(document: Document, finding: Finding) -> _Sighting:
    heads = sorted((finding.particular.head, finding.general.head))
    first, second = (document.sentence_around(head, LONGEST_QUOTE // 2) for head in heads)
    sentences = [document.text(first), document.text(second)]
    joined = document.text(Span(first.start, second.end)) if first.end >= second.start else None
    passage = Passage(document.name, joined or " ... ".join(sentences))
    return _Sighting(finding.confidence, passage, frozenset(map(str.casefold, sentences)))
