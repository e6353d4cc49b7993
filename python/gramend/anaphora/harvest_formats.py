"""Harvested relations as a table, or as Prolog facts."""

from __future__ import annotations

import csv
import io
from collections.abc import Mapping

from gramend.anaphora.harvest import ATTRIBUTE, INSTANCE_OF, IS_A, Evidence, Relation

Harvest = Mapping[Relation, Evidence]
_FORMULA_STARTS = ("=", "+", "-", "@")


def as_tsv(found: Harvest) -> str:
    """A header, then one relation a line."""
    stream = io.StringIO()
    writer = csv.writer(stream, dialect="excel-tab", lineterminator="\n")
    writer.writerow(["relation", "subject", "value", "count", "passages"])
    for relation, evidence in found.items():
        passages = " | ".join(f"{p.text} [{p.document}]" for p in evidence.passages)
        writer.writerow([*map(_cell, relation), evidence.count, _cell(passages)])
    return stream.getvalue()


def as_prolog(found: Harvest) -> str:
    """is_a/3, instance_of/3 and attribute/3 end in the count; passage/5 gives their sources."""
    lines = [":- encoding(utf8).", ":- dynamic is_a/3, instance_of/3, attribute/3, passage/5.", ""]
    for kind in (IS_A, INSTANCE_OF, ATTRIBUTE):
        lines += [
            f"{kind}({_atom(relation.subject)}, {_atom(relation.value)}, {evidence.count})."
            for relation, evidence in found.items()
            if relation.kind == kind
        ]
    lines += [
        f"passage({', '.join(map(_atom, (*relation, *passage)))})."
        for relation, evidence in found.items()
        for passage in evidence.passages
    ]
    return "\n".join(lines) + "\n"


def _cell(text: str) -> str:
    """One line, which a spreadsheet will not take for a formula."""
    text = " ".join(text.split())
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def _atom(text: str) -> str:
    if text.isascii() and text.isidentifier() and text[0].islower():
        return text
    escaped = text.replace("\\", "\\\\").replace("'", "\\'")
    return "'" + "".join(c if c.isprintable() else f"\\x{ord(c):x}\\" for c in escaped) + "'"
