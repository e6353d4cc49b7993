"""A hassil document: intents with blocks of templates, expansion rules and lists."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from hassil.intents import Intents, RangeSlotList, SlotList
from hassil.util import check_excluded_context, check_required_context, is_template

from gramend.edits.patterns import Definition, Rules, Series, Slot
from gramend.voice import syntax

Place = tuple[str | int, ...]
"""The keys that lead to something in a document."""
Data = Mapping[str, Any]

HOME_LISTS = ("name", "area", "floor")
"""Home Assistant fills these with what the home has."""
GOES_FIRST = "goes_first"
"""Marks a new block that is written before its intent's others, as the first wins a tie."""

_INLINE_RANGE = re.compile(r"(\d+)..(\d+)(?:,(\d+))?")


class Value(NamedTuple):
    """One value of a list."""

    place: Place
    text: str
    out: Any
    """None where the slot gets the words that were said."""
    context: Data

    @property
    def pattern(self) -> Series:
        return syntax.list_value(self.text)


class ValueList(NamedTuple):
    place: Place
    values: tuple[Value, ...] = ()
    numbers: RangeSlotList | None = None
    wildcard: bool = False


class Scope(Rules):
    """The rules and lists that a block's templates can use."""

    def __init__(self, data: Data, own: Data, place: Place) -> None:
        spaced = not data.get("settings", {}).get("ignore_whitespace")
        super().__init__(self._rule, spaced=spaced)
        self._levels = (place, own), ((), data)
        self._lists: dict[str, ValueList | None] = {}

    def names(self, section: str) -> list[str]:
        return list({name: 0 for _, level in self._levels for name in level.get(section, {})})

    def _find(self, section: str, name: str) -> tuple[Place, Any] | None:
        for place, level in self._levels:
            if name in level.get(section, {}):
                return (*place, section, name), level[section][name]
        return None

    def _rule(self, name: str) -> Definition | None:
        found = self._find("expansion_rules", name)
        return Definition(found[0], syntax.template(found[1])) if found else None

    def values(self, name: str) -> ValueList | None:
        if name not in self._lists:
            found = self._find("lists", name)
            if not found and (inline := _INLINE_RANGE.fullmatch(name)):
                bounds = {"from": inline[1], "to": inline[2], "step": inline[3] or 1}
                found = (), {"range": bounds}
            self._lists[name] = _value_list(*found) if found else None
        return self._lists[name]

    def defines(self, pattern: Series) -> bool:
        """Whether it has every rule and list that the pattern uses."""
        return all(
            self.values(node.source) if isinstance(node, Slot) else self.define(node.name)
            for node in self.reached(pattern)
        )

    def sentence_count(self, pattern: Series) -> int:
        """At most this many sentences match. A wildcard counts as one value."""
        counts: dict[str, int] = {}

        def count(slot: Slot) -> int:
            if slot.source not in counts:
                found = self.values(slot.source) or ValueList(())
                numbers = len(list(found.numbers.get_numbers())) if found.numbers else 0
                counts[slot.source] = numbers or sum(self.size(v.pattern) for v in found.values)
            return counts[slot.source] or 1

        return self.size(pattern, count)


def slot_list(definition: Data) -> SlotList:
    """hassil's reading of a list's definition."""
    read = Intents.from_dict({"language": "", "intents": {}, "lists": {"list": definition}})
    return read.slot_lists["list"]


def _value_list(place: Place, definition: Data) -> ValueList:
    if "values" not in definition:
        read = slot_list(definition)
        numbers = read if isinstance(read, RangeSlotList) else None
        return ValueList(place, numbers=numbers, wildcard=not numbers)
    values = []
    for index, value in enumerate(definition["values"]):
        if isinstance(value, str):
            value = {"in": value, "out": None if is_template(value) else value}
        own = (*place, "values", index)
        values.append(Value(own, value["in"], value.get("out"), value.get("context") or {}))
    return ValueList(place, tuple(values))


class Block(NamedTuple):
    """Templates that share their fixed slots, conditions and response."""

    intent: str
    place: Place
    data: Data
    scope: Scope

    @property
    def templates(self) -> list[Template]:
        return [
            Template(self, (*self.place, "sentences", index), text)
            for index, text in enumerate(self.data["sentences"])
        ]

    def allows(self, context: Data) -> bool:
        """Whether a list's value with this context can be used here."""
        required = self.data.get("requires_context") or {}
        excluded = self.data.get("excludes_context") or {}
        return check_required_context(
            required, dict(context), allow_missing_keys=True
        ) and check_excluded_context(excluded, dict(context))

    def unspoken_slots(self, context: Data) -> dict[str, Any] | None:
        """The fixed slots and those taken from the context, or None if it is the wrong context."""
        if not self.allows(context):
            return None
        slots = dict(self.data.get("slots") or {})
        for key, wanted in (self.data.get("requires_context") or {}).items():
            value = context.get(key)
            if (value := value.get("value") if isinstance(value, Mapping) else value) is None:
                return None
            if isinstance(wanted, Mapping) and (slot := wanted.get("slot")):
                slots[slot if isinstance(slot, str) else key] = value
        return slots


class Template(NamedTuple):
    block: Block
    place: Place
    text: str

    @property
    def pattern(self) -> Series:
        return syntax.template(self.text)


class Document:
    """Immutable. `data` is what `hassil.Intents.from_dict` takes."""

    def __init__(self, data: Data, earlier: Document | None = None) -> None:
        self.data = data
        self._scopes: dict[tuple[Place, str], Scope] = {}
        sections = "expansion_rules", "lists"
        if earlier and all(earlier.data.get(key) is data.get(key) for key in sections):
            self._scopes = earlier._scopes

    @cached_property
    def blocks(self) -> list[Block]:
        """In the order in which hassil tries them."""
        blocks = []
        for intent, body in self.data["intents"].items():
            own = [
                Block(intent, place, block, self.scope(block, place))
                for index, block in enumerate(body["data"])
                for place in [("intents", intent, "data", index)]
            ]
            blocks += sorted(own, key=lambda block: GOES_FIRST not in block.data)
        return blocks

    @cached_property
    def templates(self) -> list[Template]:
        return [template for block in self.blocks for template in block.templates]

    def scope(self, block: Data | None = None, place: Place = ()) -> Scope:
        """A block's scope, or the document's."""
        own = {key: block[key] for key in ("expansion_rules", "lists") if block and block.get(key)}
        key = place if own else (), repr(own)
        if key not in self._scopes:
            self._scopes[key] = Scope(self.data, own, place)
        return self._scopes[key]

    def at(self, place: Place) -> Any:
        """What is written there, or None."""
        found: Any = self.data
        for key in place:
            try:
                found = found[key]
            except (LookupError, TypeError):
                return None
        return found

    def with_value(self, place: Place, value: Any) -> Document:
        """The document with this set. An index past a sequence's end adds to the sequence."""
        return Document(with_value(self.data, place, value), self)

    def users(self, place: Place) -> Iterator[Template]:
        """The templates whose sentences depend on what is written at this place."""
        for block in self.blocks:
            for template in block.templates:
                if _within(template.place, place) or any(
                    _within(place, used) for used in _used_places(template)
                ):
                    yield template


def _used_places(template: Template) -> Iterator[Place]:
    scope = template.block.scope
    for node in scope.reached(template.pattern):
        found = scope.values(node.source) if isinstance(node, Slot) else scope.define(node.name)
        if found and isinstance(found.place, tuple) and found.place:
            yield found.place


def _within(inner: Place, outer: Place) -> bool:
    return inner[: len(outer)] == outer


def with_value(data: Any, place: Place, value: Any) -> Any:
    if not place:
        return value
    key, rest = place[0], place[1:]
    if isinstance(key, str):
        return {**(data or {}), key: with_value((data or {}).get(key), rest, value)}
    items = list(data or ())
    items[key : key + 1] = [with_value(items[key] if key < len(items) else None, rest, value)]
    return items
