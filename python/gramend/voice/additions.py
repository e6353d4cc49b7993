"""What mended templates have beyond the original ones, as a custom-sentences file."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from gramend.voice.model import Block, Document, Template
from gramend.voice.writing import as_yaml, for_hassil

_FOR_READERS = "sentences", "example"


def additions(original: Document, mended: Document) -> str:
    """Loaded after the original, it adds blocks and list values, and replaces rules."""
    known = set(map(_identity, original.templates))
    intents: dict[str, Any] = {}
    for block in mended.blocks:
        if texts := [one.text for one in block.templates if _identity(one) not in known]:
            own = intents.setdefault(block.intent, {"data": []})
            own["data"].append({"sentences": texts, **_conditions(block)})
    old_rules = original.data.get("expansion_rules", {}).items()
    rules = dict(
        rule for rule in mended.data.get("expansion_rules", {}).items() if rule not in old_rules
    )
    rest = {"expansion_rules": rules, "lists": dict(_new_values(original, mended))}
    sections = {key: value for key, value in rest.items() if value}
    return as_yaml({"language": mended.language, "intents": intents, **sections})


def _conditions(block: Block) -> dict[str, Any]:
    return {key: one for key, one in for_hassil(block.data).items() if key not in _FOR_READERS}


def _identity(template: Template) -> str:
    block = template.block
    shared = {k: v for k, v in _conditions(block).items() if k not in ("expansion_rules", "lists")}
    return repr(
        (block.intent, template.text, shared, block.scope.own_definitions(template.pattern))
    )


def _new_values(original: Document, mended: Document) -> Iterator[tuple[str, Any]]:
    for name, definition in mended.data.get("lists", {}).items():
        old = original.at(("lists", name, "values")) or []
        if definition.get("values", []) != old:
            yield name, {"values": [one for one in definition["values"] if one not in old]}
