"""The right side of a rule, with its alternatives, optional parts and permutations unexpanded."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple


@dataclass(frozen=True, eq=False)
class Text:
    """A word, a part of one, or one space."""

    text: str
    """Normalised and in lower case."""
    written: str


@dataclass(frozen=True, eq=False)
class Reference:
    """The use of another rule, which may be edited too."""

    name: str

    @property
    def written(self) -> str:
        return f"<{self.name}>"


@dataclass(frozen=True, eq=False)
class Slot:
    """A phrase whose inside is no business of the rule: a list's value, or a category."""

    source: str
    name: str | None
    """What it is called in the meaning, if it is part of that."""
    written: str


@dataclass(frozen=True, eq=False)
class Series:
    items: tuple[Pattern, ...]

    @cached_property
    def written(self) -> str:
        return "".join(item.written for item in self.items)

    @cached_property
    def leaves(self) -> tuple[Text | Reference | Slot, ...]:
        """All that is written in it, but for the spaces and brackets."""
        found: list[Text | Reference | Slot] = []
        for item in self.items:
            if isinstance(item, Group):
                found += (leaf for part in item.parts for leaf in part.leaves)
            elif item is not SPACE:
                found.append(item)
        return tuple(found)


@dataclass(frozen=True, eq=False)
class Group:
    """One of the parts, or none if it is optional, or all of them in any order."""

    parts: tuple[Series, ...]
    optional: bool = False
    any_order: bool = False
    bare: bool = False
    """A whole right side needs no brackets."""

    @cached_property
    def written(self) -> str:
        return self.joined([part.written for part in self.parts])

    def joined(self, parts: list[str]) -> str:
        inside = (";" if self.any_order else "|").join(parts)
        return f"[{inside}]" if self.optional else inside if self.bare else f"({inside})"


Pattern = Text | Reference | Slot | Group
SPACE = Text(" ", " ")


class Definition(NamedTuple):
    """A named pattern, and where it is written."""

    place: Hashable
    pattern: Series


class Unit(NamedTuple):
    """Items of a series that make whole words: `light[s]` is one unit of two items."""

    start: int
    end: int
    written: str
    optional: bool
    has_slot: bool
    lead: str
    """The space that it holds before its first word."""
    trail: str


class _Edges(NamedTuple):
    optional: bool
    first: frozenset[str]
    last: frozenset[str]


def nodes(pattern: Pattern | Series) -> Iterator[Pattern | Series]:
    """The pattern and all that is written in it."""
    yield pattern
    if isinstance(pattern, Series | Group):
        for inner in pattern.items if isinstance(pattern, Series) else pattern.parts:
            yield from nodes(inner)


class Rules:
    """The rules that references name, none of them recursive, and what follows from them."""

    def __init__(self, define: Callable[[str], Definition | None], *, spaced: bool = True) -> None:
        self.define = define
        self.spaced = spaced
        """Whether the language puts spaces between its words."""
        self._edges: dict[Pattern | Series, _Edges] = {}
        self._units: dict[Series, list[Unit]] = {}
        self._needed: dict[Series, list[Series]] = {}
        self._reached: dict[Series, tuple[Reference | Slot, ...]] = {}

    def reached(self, pattern: Series) -> tuple[Reference | Slot, ...]:
        """The references and slots in the pattern, and in the rules that it uses."""
        if pattern not in self._reached:
            found: dict[str, Reference | Slot] = {}
            for node in pattern.leaves:
                if isinstance(node, Reference | Slot):
                    found[node.written] = node
                if isinstance(node, Reference) and (rule := self.define(node.name)):
                    found.update((inner.written, inner) for inner in self.reached(rule.pattern))
            self._reached[pattern] = tuple(found.values())
        return self._reached[pattern]

    def slots(self, pattern: Series) -> list[Slot]:
        return [node for node in self.reached(pattern) if isinstance(node, Slot)]

    def size(self, pattern: Pattern | Series, values: Callable[[Slot], int] = lambda _: 1) -> int:
        """The ways in which it can be spelled out."""
        match pattern:
            case Text():
                return 1
            case Slot():
                return values(pattern)
            case Reference():
                rule = self.define(pattern.name)
                return self.size(rule.pattern, values) if rule else 0
            case Series():
                return math.prod(self.size(item, values) for item in pattern.items)
        sizes = [self.size(part, values) for part in pattern.parts]
        whole = math.prod(sizes) * math.factorial(len(sizes)) if pattern.any_order else sum(sizes)
        return whole + pattern.optional

    def units(self, series: Series) -> list[Unit]:
        if series not in self._units:
            items = series.items
            cuts = [0, *(at for at in range(1, len(items)) if self._breaks(items, at)), len(items)]
            self._units[series] = [
                self._unit(items, start, end)
                for start, end in pairwise(cuts)
                if start < end and items[start].written.strip()
            ]
        return self._units[series]

    def needed_parts(self, series: Series) -> list[Series]:
        """The units that cannot be left out."""
        if series not in self._needed:
            units = (unit for unit in self.units(series) if not unit.optional)
            self._needed[series] = [Series(series.items[unit.start : unit.end]) for unit in units]
        return self._needed[series]

    def _unit(self, items: tuple[Pattern, ...], start: int, end: int) -> Unit:
        run = Series(items[start:end])
        optional, first, last = self._edges_of(run)
        lead, trail = " " * (first == {" "}), " " * (" " in last and last <= {" ", "'"})
        has_slot = any(slot.name for slot in self.slots(run))
        return Unit(start, end, run.written, optional, has_slot, lead, trail)

    def _breaks(self, items: tuple[Pattern, ...], at: int) -> bool:
        if not self.spaced or items[at] is SPACE or items[at - 1] is SPACE:
            return True
        before, after = self._edges_of(Series(items[:at])), self._edges_of(Series(items[at:]))
        return before.last <= {" ", "'"} or after.first <= {" "}

    def _edges_of(self, pattern: Pattern | Series) -> _Edges:
        if isinstance(pattern, Text):
            return _Edges(False, frozenset(pattern.text[:1]), frozenset(pattern.text[-1:]))
        if pattern not in self._edges:
            self._edges[pattern] = self._find_edges(pattern)
        return self._edges[pattern]

    def _find_edges(self, pattern: Reference | Slot | Group | Series) -> _Edges:
        if isinstance(pattern, Reference) and (rule := self.define(pattern.name)):
            return self._edges_of(rule.pattern)
        if isinstance(pattern, Reference | Slot):
            return _Edges(False, frozenset("w"), frozenset("w"))
        if isinstance(pattern, Series):
            inner = list(map(self._edges_of, pattern.items))
            solid = [at for at, edges in enumerate(inner) if not edges.optional]
            firsts, lasts = (inner[: solid[0] + 1], inner[solid[-1] :]) if solid else (inner, inner)
            optional = not solid
        elif pattern.any_order:
            return _Edges(pattern.optional, frozenset(" "), frozenset(" "))
        else:
            firsts = lasts = list(map(self._edges_of, pattern.parts))
            optional = pattern.optional or any(edges.optional for edges in firsts)
        return _Edges(
            optional,
            frozenset().union(*(edges.first for edges in firsts)),
            frozenset().union(*(edges.last for edges in lasts)),
        )
