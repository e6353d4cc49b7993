"""What a classifier says about a phrase, and the labelled cases that it learns from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

from gramend.anaphora.links import Case, Link, find_cases
from gramend.anaphora.phrases import Phrase, Text, head_of, true_classes
from gramend.corpus.documents import Document, Reference, Span
from gramend.errors import GramendError

NOTHING_EARLIER = "no phrase comes before it"


@dataclass(frozen=True)
class Decision:
    """Whether a definite phrase refers, through which link, and why."""

    phrase: Phrase
    referring: bool
    reason: str
    #: None if it does not refer, or if the method names no antecedent.
    link: Link | None = None
    #: The chance that it refers, where the method has one.
    probability: float | None = None

    @property
    def reference(self) -> Reference:
        """Direct if the antecedent has the same head."""
        if not self.referring:
            return Reference.NONE
        same_head = self.link is not None and self.link.antecedent.lemma == self.phrase.lemma
        return Reference.DIRECT if same_head else Reference.INDIRECT


class Classifier(Protocol):
    """Any of the methods."""

    def decide(self, case: Case) -> Decision:
        """Decide on one phrase."""


@dataclass(frozen=True)
class Labelled:
    """A phrase of an annotated document. `case` is None if the analysis did not find it."""

    document: Document
    span: Span
    truth: Reference
    case: Case | None
    #: For each link of the case, whether it leads to a mention of the phrase's entity.
    correct: tuple[bool, ...] = ()

    @property
    def referring(self) -> bool:
        """Whether it belongs to E+."""
        return self.truth is not Reference.NONE


class Entities:
    """The annotated entity of a phrase, whose span may differ from the annotation's."""

    def __init__(self, document: Document) -> None:
        if document.annotation is None:
            raise GramendError(
                f"{document.name}: nothing says which phrases refer; "
                "give RD/ND markup, or CoNLL-U with Entity="
            )
        self.by_span = document.annotation.entities
        shortest_last = sorted(self.by_span, key=lambda span: span.start - span.end)
        self.by_head = {
            head_of(span, document.tokens): self.by_span[span] for span in shortest_last
        }

    def of(self, phrase: Phrase) -> int | None:
        """The entity of the mention with this span, or else with this head."""
        return self.by_span.get(phrase.span, self.by_head.get(phrase.head))


def labelled_cases(document: Document) -> list[Labelled]:
    """Each annotated definite phrase, with the case of that span, or the nearest at that "the"."""
    entities = Entities(document)
    starting: dict[int, list[Case]] = {}
    for found in find_cases(Text(document)):
        starting.setdefault(found.phrase.span.start, []).append(found)
    labelled = []
    for span, truth in true_classes(document).items():
        if span.start not in starting:
            if document.is_definite(span):
                labelled.append(Labelled(document, span, truth, None))
            continue
        misses = [abs(case.phrase.span.end - span.end) for case in starting[span.start]]
        case = starting[span.start][misses.index(min(misses))]
        entity = entities.by_span[span] if truth is not Reference.NONE else -1
        correct = tuple(entities.of(link.antecedent) == entity for link in case.links)
        labelled.append(Labelled(document, span, truth, case, correct))
    return labelled
