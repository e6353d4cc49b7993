"""Harvested relations as a table, or as Prolog facts."""

from __future__ import annotations

import csv
import io
from collections.abc import Mapping

from gramend.anaphora.harvest import Evidence
from gramend.anaphora.relations import ATTRIBUTE, INSTANCE_OF, IS_A, Relation

Harvest = Mapping[Relation, Evidence]
_FORMULA_STARTS = ("=", "+", "-", "@")


def as_tsv(found: Harvest) -> str:
    """A header, then one relation a line."""
    stream = io.StringIO()
    writer = csv.writer(stream, dialect="excel-tab", lineterminator="\n")
    writer.writerow(["relation", "subject", "value", "count", "passages", "confidence"])
    for relation, evidence in found.items():
        passages = " | ".join(f"{p.text} [{p.document}]" for p in evidence.passages)
        confidence = "" if evidence.confidence is None else _rounded(evidence.confidence)
        writer.writerow([*map(_cell, relation), evidence.count, _cell(passages), confidence])
    return stream.getvalue()


def as_prolog(found: Harvest) -> str:
    """is_a/3, instance_of/3 and attribute/3 end in the count. confidence/4 and passage/5 follow."""
    lines = [
        ":- encoding(utf8).",
        ":- dynamic is_a/3, instance_of/3, attribute/3, confidence/4, passage/5.",
        "",
    ]
    for kind in (IS_A, INSTANCE_OF, ATTRIBUTE):
        lines += [
            f"{kind}({_atom(relation.subject)}, {_atom(relation.value)}, {evidence.count})."
            for relation, evidence in found.items()
            if relation.kind == kind
        ]
    lines += [
        f"confidence({', '.join(map(_atom, relation))}, {_rounded(evidence.confidence)})."
        for relation, evidence in found.items()
        if evidence.confidence is not None
    ]
    lines += [
        f"passage({', '.join(map(_atom, (*relation, *passage)))})."
        for relation, evidence in found.items()
        for passage in evidence.passages
    ]
    return "\n".join(lines) + "\n"


def _rounded(confidence: float) -> str:
    """No amount of text makes a relation certain."""
    return f"{min(confidence, 0.99):.2f}"


def _cell(text: str) -> str:
    """One line, which a spreadsheet will not take for a formula."""
    text = " ".join(text.split())
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def _atom(text: str) -> str:
    if text.isascii() and text.isidentifier() and text[0].islower():
        return text
    escaped = text.replace("\\", "\\\\").replace("'", "\\'")
    return "'" + "".join(c if c.isprintable() else f"\\x{ord(c):x}\\" for c in escaped) + "'"
