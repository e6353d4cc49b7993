"""The templates that come nearest to matching a sentence, and the edits that each would need."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from gramend.edits.alignment import Way
from gramend.edits.patterns import Series, Slot, Text
from gramend.voice import syntax
from gramend.voice.examples import Example
from gramend.voice.idioms import Idioms
from gramend.voice.matching import TemplateAligner, spoken_forms
from gramend.voice.model import Document, Place, Scope, Template

_BUDGET = 4.0
"""No edits are looked for that cost more. One new word costs about 1."""
_GUESSING_BUDGET = 2.8
_MOST_WORDS = 30
_OWN_TEMPLATES = 30
_OTHER_TEMPLATES = 6


class Fit(NamedTuple):
    """A template, and edits with which it says the sentence."""

    template: Template
    way: Way
    spoken: frozenset[str]
    """The example's slots that it then fills."""
    aligner: TemplateAligner


class Nearness:
    """What is known of one example. It serves all versions of a document."""

    def __init__(
        self, document: Document, idioms: Idioms, example: Example, frozen: Collection[Place] = ()
    ) -> None:
        self.example, self._document, self._idioms = example, document, idioms
        self._frozen = frozen
        self._aligners: dict[Scope, list[TemplateAligner]] = {}
        self._ways: dict[tuple[TemplateAligner, Series], list[tuple[int, Way]]] = {}
        self._places = cache(self._find_places)
        self._covered: dict[tuple[Scope, Series | str], int] = {}

    def aligners(self, scope: Scope) -> list[TemplateAligner]:
        if scope not in self._aligners:
            budget = _BUDGET if self.example.intent else _GUESSING_BUDGET
            self._aligners[scope] = [
                TemplateAligner(self._document, scope, self._idioms, self.example, said, budget)
                for said in self._forms
            ]
            for aligner in self._aligners[scope]:
                aligner.frozen.update(self._frozen)
        return self._aligners[scope]

    @property
    def is_too_long(self) -> bool:
        """Aligning takes the cube of the length, and no command is so long."""
        return self.aligners(self._document.scope())[-1].word_count > _MOST_WORDS

    def fits(self, document: Document) -> Iterator[Fit]:
        for template in () if self.is_too_long else self._likeliest(document):
            for aligner in self.aligners(template.block.scope):
                key = aligner, template.pattern
                if key not in self._ways:
                    self._ways[key] = list(aligner.whole(template.pattern))
                for filled, way in self._ways[key]:
                    yield Fit(template, way, aligner.names(filled), aligner)

    def _likeliest(self, document: Document) -> list[Template]:
        """Aligning is slow, so it is for the templates that have most of the sentence's words."""
        usable = [one for one in document.templates if one.block.is_open]
        ranked = sorted(usable, key=lambda one: -self._overlap(one))
        own = [one for one in ranked if self.example.intent in (None, one.block.intent)]
        others = [one for one in ranked if self.example.intent not in (None, one.block.intent)]
        return own[:_OWN_TEMPLATES] + others[:_OTHER_TEMPLATES]

    def _overlap(self, template: Template) -> float:
        scope, pattern = template.block.scope, template.pattern
        covered = self._cover(pattern, scope).bit_count()
        named = {slot.name for slot in scope.slots(pattern)}
        slots = self.example.slots or {}
        fixed = template.block.data.get("slots") or {}
        given = sum(name in named or fixed.get(name) == value for name, value in slots.items())
        clashes = sum(
            name not in named and slots.get(name) != value for name, value in fixed.items()
        )
        missing = sum(not self._cover(part, scope) for part in scope.needed_parts(pattern))
        return covered + 4 * (given - clashes * bool(self.example.slots is not None) - missing)

    def _cover(self, pattern: Series, scope: Scope) -> int:
        """The sentence's letters that are in some word of the pattern, as a set of bits."""
        if (found := self._covered.get((scope, pattern))) is None:
            found = 0
            for node in pattern.leaves:
                if isinstance(node, Text):
                    found |= self._places(node.text)
                elif isinstance(node, Slot):
                    found |= self._cover_of_slot(node, scope)
                elif rule := scope.define(node.name):
                    found |= self._cover(rule.pattern, scope)
            self._covered[scope, pattern] = found
        return found

    def _cover_of_slot(self, slot: Slot, scope: Scope) -> int:
        if (found := self._covered.get((scope, slot.written))) is None:
            found = 0
            if self.example.slots is None or slot.name in self.example.slots:
                aligner = self.aligners(scope)[-1]
                values = scope.values(slot.source)
                if values and values.wildcard and self.example.slots is None:
                    found = 1 << len(aligner.text)
                else:
                    for at in sorted(aligner.starts):
                        for end, _ in aligner.ways(slot, at):
                            found |= (1 << end) - (1 << at)
            self._covered[scope, slot.written] = found
        return found

    def _find_places(self, word: str) -> int:
        found, at = 0, self._text.find(word) if word != " " else -1
        while at >= 0:
            begins, ends = not self._text[at - 1 : at].isalpha(), at + len(word)
            whole = begins and not self._text[ends : ends + 1].isalpha()
            if whole or len(word) > 3 - begins or not self._document.spaced:
                found |= (1 << ends) - (1 << at)
            at = self._text.find(word, at + 1)
        return found

    @cached_property
    def _forms(self) -> list[str]:
        return spoken_forms(self._document, self.example.sentence) or [self.example.sentence]

    @cached_property
    def _text(self) -> str:
        return syntax.folded(self._forms[-1])
