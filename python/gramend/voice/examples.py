"""Sentences with their intents and slots."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gramend.corpus.sentences import Sentence
from gramend.errors import GramendError
from gramend.files import FilePath, display_name, read_text


class Meaning(NamedTuple):
    intent: str
    slots: Mapping[str, Any]

    def __str__(self) -> str:
        slots = (f"{name}={_shown(value)}" for name, value in sorted(self.slots.items()))
        return f"{self.intent}({', '.join(slots)})"


def meaning(intent: str, slots: Mapping[str, Any]) -> Meaning:
    """hassil leaves a space on some values, which means nothing."""
    return Meaning(intent, {k: v.strip() if isinstance(v, str) else v for k, v in slots.items()})


def _shown(value: Any) -> str:
    whole = isinstance(value, float) and value.is_integer()
    return json.dumps(int(value) if whole else value, ensure_ascii=False, default=str)


@dataclass(frozen=True, eq=False)
class Example:
    """A sentence, and what is known of it."""

    sentence: str
    intent: str | None = None
    slots: Mapping[str, Any] | None = None
    """None if they are not known."""
    context: Mapping[str, Any] = field(default_factory=dict)
    """What Home Assistant knows besides, such as the area of the device that heard it."""
    starred: bool = False
    """No template should match it."""
    place: str = ""
    """Its file and line."""
    home: Mapping[str, Any] = field(default_factory=dict)
    """Lists that hold for this sentence alone, such as a test file's entities."""

    @property
    def words(self) -> Sentence:
        return tuple(self.sentence.split())

    def agrees(self, found: Meaning | None) -> bool:
        if self.starred or found is None:
            return self.starred and found is None
        return self.intent in (None, found.intent) and self.slots in (None, found.slots)


def read_examples(path: FilePath, encoding: str | None = None) -> list[Example]:
    """A line is a JSON object, or a sentence alone, with `*` before it if it must not match."""
    examples = []
    for number, line in enumerate(read_text(path, encoding).split("\n"), 1):
        line, place = line.strip(), f"{display_name(path)}:{number}"
        if line.startswith("{"):
            examples.append(_from_json(line, place))
        elif line.strip("* ") and not line.startswith("#"):
            starred = line.startswith("*")
            examples.append(Example(line.lstrip("* "), starred=starred, place=place))
    return examples


def _from_json(line: str, place: str) -> Example:
    try:
        record = json.loads(line)
    except ValueError as error:
        raise GramendError(f"{place}: not JSON: {getattr(error, 'msg', error)}") from None
    kinds = {"sentence": str, "intent": str, "slots": dict, "context": dict}
    for key, kind in kinds.items():
        if not isinstance(record.get(key), kind) and (key == "sentence" or record.get(key)):
            raise GramendError(f'{place}: "{key}" must be {"text" if kind is str else "an object"}')
    slots = None if record.get("slots") is None else meaning("", record["slots"] or {}).slots
    context = record.get("context") or {}
    return Example(record["sentence"], record.get("intent") or None, slots, context, place=place)
