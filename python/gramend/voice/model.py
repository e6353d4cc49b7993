"""A hassil document: intents with blocks of templates, expansion rules and lists."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from hassil.intents import Intents, RangeSlotList, SlotList
from hassil.util import check_excluded_context, check_required_context, is_template

from gramend.edits.patterns import Definition, Reference, Rules, Series, Slot, Text
from gramend.voice import syntax

Place = tuple[str | int, ...]
"""The keys that lead to something in a document."""
Data = Mapping[str, Any]

HOME_LISTS = ("name", "area", "floor")
"""Home Assistant fills these with what the home has."""
GOES_FIRST = "goes_first"
"""Marks a new block that is written before its intent's others, as the first wins a tie."""

LEAN = "lean"
"""Marks a block that the repository keeps small for Speech-to-Phrase. No repair touches it."""
COMBINATION = "slot_combination"
"""In the repository's layout: a block's file, and at the top what each such file is for."""

_UNSPACED = "ja", "km", "lo", "my", "th", "yue", "zh"
_MOST_NUMBERS = 1_000
_MOST_READ_LISTS = 2_000
_READ_LISTS: dict[int, tuple[Data, SlotList]] = {}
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


@dataclass(frozen=True, eq=False)
class ValueList:
    place: Place
    definition: Data

    @cached_property
    def read(self) -> SlotList:
        return slot_list(self.definition)

    @cached_property
    def wildcard(self) -> bool:
        return not {"values", "range"} & self.definition.keys()

    @cached_property
    def numbers(self) -> RangeSlotList | None:
        plain = "values" in self.definition
        return self.read if not plain and isinstance(self.read, RangeSlotList) else None

    @cached_property
    def spoken_numbers(self) -> list[Text]:
        """In digits, which are the same in every language."""
        numbers = islice(self.numbers.get_numbers(), _MOST_NUMBERS) if self.numbers else ()
        return [Text(text, text) for text in map(str, numbers)]

    @cached_property
    def nested(self) -> list[Value]:
        """The values that use rules or lists themselves."""
        return [value for value in self.values if "<" in value.text or "{" in value.text]

    @cached_property
    def values(self) -> tuple[Value, ...]:
        values = []
        for index, value in enumerate(self.definition.get("values", ())):
            if isinstance(value, str):
                value = {"in": value, "out": None if is_template(value) else value}
            own = (*self.place, "values", index)
            values.append(Value(own, value["in"], value.get("out"), value.get("context") or {}))
        return tuple(values)


class Scope(Rules):
    """The rules and lists that a block's templates can use."""

    def __init__(self, data: Data, own: Data, place: Place) -> None:
        language = re.split("[-_]", data.get("language", ""))[0]
        unspaced = language in _UNSPACED or data.get("settings", {}).get("ignore_whitespace")
        super().__init__(self._rule, spaced=not unspaced)
        self._levels = (place, own), ((), data)
        self._lists: dict[str, ValueList | None] = {}

    def names(self, section: str) -> list[str]:
        return list({name: 0 for _, level in self._levels for name in level.get(section, {})})

    def _find(self, section: str, name: str) -> tuple[Place, Any] | None:
        for place, level in self._levels:
            if name in level.get(section, {}):
                return (*place, section, name), level[section][name]
        return None

    def rule_text(self, name: str) -> str | None:
        found = self._find("expansion_rules", name)
        return found[1] if found else None

    def _rule(self, name: str) -> Definition | None:
        found = self._find("expansion_rules", name)
        return Definition(found[0], syntax.template(found[1])) if found else None

    def values(self, name: str) -> ValueList | None:
        if name not in self._lists:
            found = self._find("lists", name)
            if not found and (inline := _INLINE_RANGE.fullmatch(name)):
                bounds = {"from": inline[1], "to": inline[2], "step": inline[3] or 1}
                found = (), {"range": bounds}
            self._lists[name] = ValueList(*found) if found else None
        return self._lists[name]

    def defines(self, pattern: Series) -> bool:
        """Whether it has every rule and list that the pattern uses."""
        return all(
            self.values(node.source) if isinstance(node, Slot) else self.define(node.name)
            for node in self.reached(pattern)
        )

    def own_definitions(self, pattern: Series) -> dict[str, dict[str, Any]]:
        """The rules and lists that the pattern uses, and that only this block has."""
        found: dict[str, dict[str, Any]] = {}
        own = self._levels[0][1]
        for node in self.used(pattern) if own else ():
            is_list = isinstance(node, Slot)
            section = "lists" if is_list else "expansion_rules"
            name = node.source if isinstance(node, Slot) else node.name
            if name in own.get(section, {}):
                found.setdefault(section, {})[name] = own[section][name]
        return found

    def definitions(self) -> Iterator[tuple[Place, Series]]:
        """Each rule, and each value of each list."""
        for name in self.names("expansion_rules"):
            if (rule := self.define(name)) and isinstance(rule.place, tuple):
                yield rule.place, rule.pattern
        for found in filter(None, map(self.values, self.names("lists"))):
            yield from ((value.place, value.pattern) for value in found.values)

    def sentence_count(self, pattern: Series) -> int:
        """With every value of every list. A wildcard has one."""

        def values(slot: Slot) -> int:
            if not (found := self.values(slot.source)):
                return 0
            spellings = (self.sentence_count(value.pattern) for value in found.values)
            return found.wildcard or len(found.spoken_numbers) or sum(spellings)

        return self.size(pattern, values)

    def used(self, pattern: Series) -> Iterator[Reference | Slot]:
        """What `reached` gives, and what the values of those lists use in turn."""
        for node in self.reached(pattern):
            yield node
            if isinstance(node, Slot) and (found := self.values(node.source)):
                for value in found.nested:
                    yield from self.used(value.pattern)

    @cached_property
    def wildcards(self) -> set[str]:
        lists = {name: self.values(name) for name in self.names("lists")}
        return {name for name, found in lists.items() if found and found.wildcard}


def slot_list(definition: Data) -> SlotList:
    """hassil's reading of a list's definition."""
    if id(definition) not in _READ_LISTS:
        if len(_READ_LISTS) > _MOST_READ_LISTS:
            _READ_LISTS.clear()
        read = Intents.from_dict({"language": "", "intents": {}, "lists": {"list": definition}})
        _READ_LISTS[id(definition)] = definition, read.slot_lists["list"]
    return _READ_LISTS[id(definition)][1]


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

    @property
    def is_open(self) -> bool:
        return LEAN not in self.data

    def patterns_of(self, found: ValueList) -> list[Series]:
        """Those of a list's values that can be used here."""
        return [one.pattern for one in found.values if not one.context or self.allows(one.context)]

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

    @property
    def order(self) -> tuple[object, ...]:
        """Of two that match equally well, hassil takes the first in this order."""
        return self.block.intent, GOES_FIRST not in self.block.data, self.place


class Change(NamedTuple):
    """What is to be written at a place. Just past the end of a sequence, it is one more item."""

    place: Place
    value: Any


class Document:
    """Immutable. `data` is what `hassil.Intents.from_dict` takes."""

    def __init__(self, data: Data, earlier: Document | None = None) -> None:
        self.data = data
        self.language: str = data.get("language", "")
        self.skip_words: tuple[str, ...] = tuple(data.get("skip_words") or ())
        self.spaced = not data.get("settings", {}).get("ignore_whitespace")
        """As hassil is told. A `Scope` knows whether the language has spaces between its words."""
        self._scopes: dict[tuple[Place, str], Scope] = {}
        self._blocks: dict[Place, Block] = {}
        sections = "expansion_rules", "lists"
        if earlier and all(earlier.data.get(key) is data.get(key) for key in sections):
            self._scopes = earlier._scopes

    def block_at(self, place: Place) -> Block:
        if place not in self._blocks:
            data = self.at(place)
            self._blocks[place] = Block(str(place[1]), place, data, self.scope(data, place))
        return self._blocks[place]

    def template_at(self, place: Place) -> Template:
        return Template(self.block_at(place[:-2]), place, self.at(place))

    def blocks_of(self, intent: str) -> list[Block]:
        place = "intents", intent, "data"
        return [self.block_at((*place, index)) for index in range(len(self.at(place) or ()))]

    @cached_property
    def blocks(self) -> list[Block]:
        return [block for intent in self.data["intents"] for block in self.blocks_of(intent)]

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

    def changed(self, changes: Iterable[Change]) -> Document:
        data = self.data
        for change in changes:
            data = with_value(data, *change)
        return Document(data, self)

    def users(self, place: Place) -> list[Template]:
        """The templates whose sentences depend on what is written at this place."""
        if place[0] != "intents":
            templates = self.templates
        elif len(place) == 4:
            return self.block_at(place).templates
        elif place[4] == "sentences":
            return [self.template_at(place)]
        else:
            templates = self.block_at(place[:4]).templates
        return [one for one in templates if any(within(place, at) for at in _used_places(one))]


def _used_places(template: Template) -> Iterator[Place]:
    scope = template.block.scope
    for node in scope.used(template.pattern):
        found = scope.values(node.source) if isinstance(node, Slot) else scope.define(node.name)
        if found and isinstance(found.place, tuple) and found.place:
            yield found.place


def within(inner: Place, outer: Place) -> bool:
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
