"""How a document's templates put things, for new templates to follow."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from gramend.edits.patterns import Group, Reference, Rules, Series, Text, nodes
from gramend.voice import syntax
from gramend.voice.model import Document
from gramend.voice.sieve import Sieve

_ONE_WORD = re.compile(r"[^\s()\[\]{}<>|;]+[(\[][^\s{}<>;]*")


class Idiom(NamedTuple):
    """A unit of some template, perhaps with the optional unit that is usual before it."""

    written: str
    needed: str
    """The same, not optional."""
    uses: Counter[str]
    """By intent."""
    portable: bool
    """Whether any intent may use it: a rule, a slot with its trimmings, or a word's forms."""


class Idioms:
    def __init__(self, document: Document) -> None:
        found: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._alternatives: dict[str, set[int]] = defaultdict(set)
        self._users: dict[Hashable, set[str]] = defaultdict(set)
        self._pairs: set[tuple[str, str]] = set()
        self._words: set[str] = set()
        self._document = document
        self.beside, self.matched = cache(self._beside), cache(self._matched)
        scope = document.scope()
        for template in document.templates:
            for key in _units(template.pattern, template.block.scope):
                found[key][template.block.intent] += 1
            self._note_alternatives(template.pattern)
            own = template.block.scope
            self._pairs.update(
                pairwise(_bare(unit.written) for unit in own.units(template.pattern))
            )
            for node in own.reached(template.pattern):
                if isinstance(node, Reference) and (rule := own.define(node.name)):
                    self._users[rule.place].add(template.block.intent)
        for name in scope.names("expansion_rules"):
            found.setdefault((f"<{name}>",) * 2, Counter())
            if rule := scope.define(name):
                self._note_alternatives(rule.pattern)
                for key in _units(rule.pattern, scope):
                    if _ONE_WORD.fullmatch(key[1]):
                        found[key][""] += 1
        self._optional: Counter[str] = Counter()
        for (written, needed), uses in found.items():
            self._optional[needed.lower()] += uses.total() * (1 if written != needed else -1)
        self.all = [
            Idiom(written, needed, uses, _portable(needed, uses, scope))
            for (written, needed), uses in found.items()
            if re.search(r"[(\[{<]", written)
        ]

    def are_alternatives(self, words: set[str], other: str) -> bool:
        """Whether some group offers one of the words beside the other word."""
        groups = self._alternatives.get(other, set())
        return any(not groups.isdisjoint(self._alternatives.get(word, ())) for word in words)

    def are_neighbours(self, left: str, right: str) -> bool:
        return (_bare(left), _bare(right)) in self._pairs

    def intents_using(self, place: Hashable) -> int:
        return len(self._users.get(place, ())) or 1

    def is_optional(self, unit: str) -> bool:
        """Whether it is written in square brackets more often than not."""
        return self._optional[unit.lower()] > 0

    def _beside(self, unit: str, intent: str) -> str:
        """The rest of the intent's templates that have this unit."""
        texts = (one.text for block in self._document.blocks_of(intent) for one in block.templates)
        whole = f" {unit.strip()} "
        rests = (f" {text} ".replace(whole, " ") for text in texts if whole in f" {text} ")
        return syntax.folded("".join(rests))

    def _matched(self, unit: str, words: str) -> bool:
        return bool(Sieve([[words]]).passed(syntax.template(unit), self._document.scope()))

    def has_word(self, word: str) -> bool:
        return word in self._words

    def _note_alternatives(self, pattern: Series) -> None:
        self._words.update(leaf.text for leaf in pattern.leaves if isinstance(leaf, Text))
        for group in nodes(pattern):
            if isinstance(group, Group) and not group.any_order and len(group.parts) > 1:
                for part in group.parts:
                    texts = [item.text for item in part.items if isinstance(item, Text)]
                    self._alternatives["".join(texts).strip()].add(id(group))


def _bare(unit: str) -> str:
    return unit.strip("[] ").lower()


def _portable(needed: str, uses: Counter[str], scope: Rules) -> bool:
    pattern = syntax.template(needed)
    is_rule = len(pattern.items) == 1 and isinstance(pattern.items[0], Reference)
    return is_rule or bool(_ONE_WORD.fullmatch(needed) or scope.slots(pattern)) or len(uses) > 2


def _units(pattern: Series, scope: Rules) -> Iterator[tuple[str, str]]:
    for series in nodes(pattern):
        if not isinstance(series, Series):
            continue
        units = scope.units(series)
        for before, unit in zip([None, *units], units, strict=False):
            items = series.items[unit.start : unit.end]
            written = needed = unit.written
            if len(items) == 1 and isinstance(group := items[0], Group):
                if group.bare:
                    continue
                parts = [part.written.strip() for part in group.parts]
                written = group.joined(parts)
                lone = len(parts) == 1
                needed = parts[0] if lone else Group((), any_order=group.any_order).joined(parts)
            if not needed:
                continue
            yield written, needed
            if before and before.optional and not before.has_slot and not unit.optional:
                both = Series(series.items[before.start : unit.end]).written
                yield both, both
