"""Sentences with their intents and slots."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from gramend.corpus.entries import Entry, Sentence, as_sentence
from gramend.errors import GramendError

LONGEST = 1_000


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
    place: str = "a template"
    """Its file and line."""
    home: Mapping[str, Any] = field(default_factory=dict)
    """Lists that hold for this sentence alone, such as a test file's entities."""
    unchecked: frozenset[str] = frozenset()
    """Slots that it may have besides, with any value."""

    meaning: ClassVar[None] = None
    """An `Entry` may have a logical form here. An example has its intent and slots."""

    def __post_init__(self) -> None:
        if len(self.sentence) > LONGEST:
            raise GramendError(f"{self.place}: the sentence has more than {LONGEST:,} characters")

    @cached_property
    def key(self) -> str:
        """The same for a line that is repeated."""
        home = id(self.home) if self.home else None
        return repr((self.sentence, self.intent, self.slots, self.context, self.starred, home))

    @property
    def words(self) -> Sentence:
        return tuple(self.sentence.split())

    @property
    def expected(self) -> str:
        if self.starred or not self.intent:
            return "no match" if self.starred else "a match"
        return self.intent if self.slots is None else str(Meaning(self.intent, self.slots))

    def agrees(self, found: Meaning | None) -> bool:
        if self.starred or found is None:
            return self.starred and found is None
        slots = {name: value for name, value in found.slots.items() if name not in self.unchecked}
        return self.intent in (None, found.intent) and self.slots in (None, slots)


Given = Example | Entry | Mapping[str, Any] | str | Sequence[str]
"""A sentence as a text, as words, or as a record with the keys of a line of JSON."""


def as_examples(sentences: Given | Iterable[Given]) -> list[Example]:
    lone = isinstance(sentences, Example | Entry | Mapping | str)
    given: Iterable[Any] = [sentences] if lone else sentences  # type: ignore[assignment]
    return [_as_example(one, f"sentence {number}") for number, one in enumerate(given, 1)]


def _as_example(given: Given, place: str) -> Example:
    if isinstance(given, Example):
        return given
    if isinstance(given, Mapping):
        return from_record(given, place)
    starred = isinstance(given, Entry) and not given.grammatical
    return Example(" ".join(as_sentence(given)), starred=starred, place=place)


def from_record(record: Any, place: str) -> Example:
    if not isinstance(record, Mapping):
        raise GramendError(f'{place}: expected an object with a "sentence"')
    kinds = {"sentence": str, "intent": str, "slots": Mapping, "context": Mapping}
    for key, kind in kinds.items():
        if not isinstance(record.get(key), kind) and (key == "sentence" or record.get(key)):
            raise GramendError(f'{place}: "{key}" must be {"text" if kind is str else "an object"}')
    sentence, intent = record["sentence"], record.get("intent") or None
    slots = None if record.get("slots") is None else meaning("", record["slots"] or {}).slots
    return Example(
        sentence, intent, slots if intent else None, record.get("context") or {}, place=place
    )
