"""Classifying the definite phrases of a document, and writing the result."""

from __future__ import annotations

from collections import defaultdict
from html import escape

from gramend.anaphora.decisions import Classifier, Decision
from gramend.anaphora.links import find_cases
from gramend.anaphora.phrases import Text
from gramend.anaphora.rules import BUILT_IN
from gramend.corpus.documents import Document, Reference, Span

#: The paper numbers antecedents from 1 and definite phrases from 501.
ID_BLOCK = 500


def classify(document: Document, classifier: Classifier = BUILT_IN) -> list[Decision]:
    """A decision for each phrase that starts with "the". The annotation is never looked at."""
    return [classifier.decide(case) for case in find_cases(Text(document))]


def as_json(document: Document, decision: Decision) -> dict[str, object]:
    """One decision as `classify --json` prints it."""

    def located(span: Span) -> dict[str, object]:
        return {"start": span.start, "end": span.end, "text": document.text(span)}

    link, probability = decision.link, decision.probability
    return {
        "document": document.name,
        **located(decision.phrase.span),
        "referring": decision.referring,
        "type": decision.reference.value if link else None,
        "antecedent": located(link.antecedent.span) if link else None,
        "reason": decision.reason,
        "probability": None if probability is None else round(probability, 3),
    }


def as_markup(document: Document, decisions: list[Decision]) -> str:
    """The text with the paper's RD/ND marks, as one <DOC>."""
    marks = _marks(decisions)
    opening: dict[int, list[Span]] = defaultdict(list)
    for span in sorted(marks, key=lambda span: span.order):
        opening[span.start].append(span)
    parts, awaited = ["<DOC>\n<TXT>\n"], []
    for at, token in enumerate(document.tokens):
        for span in opening.get(at, ()):
            name, attributes = marks[span]
            parts.append(f"<{name} {attributes}>")
            awaited.append((span.end, name))
        parts.append(escape(token.form, quote=False))
        # Marks must nest, so one that crosses a later one lasts as long.
        while awaited and awaited[-1][0] <= at + 1:
            parts.append(f"</{awaited.pop()[1]}>")
        parts.append(token.space)
    return "".join(parts).rstrip() + "\n</TXT>\n</DOC>\n"


def _marks(decisions: list[Decision]) -> dict[Span, tuple[str, str]]:
    definite = [decision.phrase.span for decision in decisions]
    linked = {decision.link.antecedent.span for decision in decisions if decision.link}
    antecedents = sorted(linked.difference(definite), key=lambda span: span.order)
    ids = {span: number for number, span in enumerate(antecedents, 1)}
    first = ID_BLOCK * (1 + len(antecedents) // ID_BLOCK) + 1
    ids |= {span: number for number, span in enumerate(definite, first)}
    marks = {span: ("RD", f'ID="{ids[span]}"') for span in antecedents}
    for span, decision in zip(definite, decisions, strict=True):
        attributes = f'ID="{ids[span]}"'
        if decision.link:
            kind = "D" if decision.reference is Reference.DIRECT else "I"
            attributes += f' REF="{ids[decision.link.antecedent.span]}" RT="{kind}"'
        elif decision.referring:
            attributes += ' REF=""'
        marks[span] = "RD" if decision.referring else "ND", attributes
    return marks
