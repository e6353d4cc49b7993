"""The changes that could make a document understand an example, each with its cost."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from hassil.util import is_template

from gramend.edits.alignment import Edit
from gramend.edits.rewriting import carried, changed, differ_in_one_unit, spelled, widened
from gramend.voice import syntax
from gramend.voice.examples import Meaning
from gramend.voice.matching import TemplateAligner
from gramend.voice.model import Block, Change, Document, Place, Scope, Template
from gramend.voice.nearness import Fit, Nearness
from gramend.voice.placing import Placing

_UNRELATED_EDIT = 0.45
_NEW_TEMPLATE = 0.6
_NEW_BLOCK = 0.4
_OTHER_INTENT = 0.5
_FROM_SCRATCH = 0.5
_UNUSUAL_FIXED_SLOT = 1.5
_NARROWER = 0.3
_PER_LINE = 0.03
_RESERVE = 0.05
_LAST_RESORT = 20.0
_OTHER_LIST = 1.1
_FITS = 12


class Proposal(NamedTuple):
    cost: float
    changes: tuple[Change, ...]
    meaning: str = ""
    """For an example without an intent: the intent and the fixed slots that it would get."""


def proposals(document: Document, nearness: Nearness, mending: Sequence[str]) -> list[Proposal]:
    """Cheapest first, and not yet tried with hassil. `mending` are all failing intents."""
    if nearness.is_too_long:
        return []
    proposer = _Proposer(document, nearness, mending)
    best: dict[str, Proposal] = {}
    for proposal in sorted(proposer.all(), key=lambda one: one.cost):
        best.setdefault(repr(proposal.changes), proposal)
    return list(best.values())


class _Proposer:
    def __init__(self, document: Document, nearness: Nearness, mending: Sequence[str]) -> None:
        self._mending = mending
        self._document, self._nearness, self._example = document, nearness, nearness.example
        self._placings: dict[frozenset[str], Placing] = {}

    def all(self) -> Iterator[Proposal]:
        fits = sorted(self._nearness.fits(self._document), key=self._promise)
        if self._example.slots is None:
            fits = list(filter(_keeps_slots, fits))
        if not self._example.intent:
            fits = list(filter(_can_be_guessed, fits))
        for fit in fits[:_FITS]:
            block = fit.template.block
            meaning = str(Meaning(block.intent, block.data.get("slots") or {}))
            for plain in (False, True):
                for proposal in (*self._in_place(fit, plain), *self._copies(fit, plain)):
                    yield proposal._replace(cost=proposal.cost + _NARROWER * plain, meaning=meaning)
        if self._example.intent and self._example.slots is not None:
            own = (fit.template.block for fit in fits)
            near = next((block for block in own if block.intent == self._example.intent), None)
            yield from self._from_scratch(near)

    def _placing(self, spoken: frozenset[str], aligner: TemplateAligner) -> Placing:
        if spoken not in self._placings:
            self._placings[spoken] = Placing(self._document, self._example, spoken, aligner)
        return self._placings[spoken]

    def _promise(self, fit: Fit) -> float:
        placing = self._placing(fit.spoken, fit.aligner)
        elsewhere = not placing.suits(fit.template.block)
        return fit.way.cost + _NEW_TEMPLATE * elsewhere + _unsaid(placing, fit.aligner)

    def _in_place(self, fit: Fit, plain: bool) -> Iterator[Proposal]:
        """The template gets the edits as choices, and so may those that are like it."""
        template, edits = fit.template, fit.way.edits
        if not edits or not self._placing(fit.spoken, fit.aligner).suits(template.block):
            return
        own = [edit for edit in edits if edit.place is None]
        # A verb with its particle is one change, and as two choices it would mix with the old.
        wording = [edit for edit in edits if not _is_in_a_list(edit)]
        mixed = not all(edit.stands_alone for edit in own)
        cost = fit.way.cost + _UNRELATED_EDIT * max(0, len(wording) - 1) * (1 + mixed)
        # The block's response and conditions were written for its own lists.
        other_list = any(e.kind == "replace" and not p.plain for e in own for p in e.pieces)
        cost += _OTHER_LIST * other_list
        changes = self._definitions(fit, plain)
        if own:
            text = widened(template.pattern, own, template.block.scope, plain=plain)
            changes.append(Change(template.place, text))
        versions = [tuple(changes)]
        for others in (self._siblings, self._twins):
            for sibling, moved in others(template, own, together=mixed):
                text = widened(sibling.pattern, moved, sibling.block.scope, plain=plain)
                changes.append(Change(sibling.place, text))
            versions.append(tuple(changes))
        # Where many templates would get a word beside one rule, the rule should get it.
        units = (unit for edit in own for unit in fit.aligner.edited_units(edit))
        beside_a_rule = any(unit.written.startswith("<") for unit in units)
        yield from _widest_first(cost + _PER_LINE * len(changes) * beside_a_rule, versions)

    def _siblings(
        self, template: Template, edits: Sequence[Edit], *, together: bool = True
    ) -> Iterator[tuple[Template, list[Edit]]]:
        """The intent's other templates that have the edited words, with the edits for them."""
        for block in self._alike(template.block, [template.block.intent]):
            same = block.place == template.block.place
            for sibling in block.templates:
                if sibling.place != template.place:
                    yield from _carried(edits, template, sibling, together, anywhere=same)

    def _twins(
        self, template: Template, edits: Sequence[Edit], *, together: bool = True
    ) -> Iterator[tuple[Template, list[Edit]]]:
        """Those that differ only in the word for their intent, if that is being mended too."""
        intents = [intent for intent in self._mending if intent != template.block.intent]
        for block in self._alike(template.block, intents):
            if block.data.get("requires_context") == template.block.data.get("requires_context"):
                for twin in block.templates:
                    if differ_in_one_unit(template.pattern, twin.pattern, block.scope):
                        yield from _carried(edits, template, twin, together, anywhere=True)

    def _alike(self, model: Block, intents: Iterable[str]) -> Iterator[Block]:
        """With other fixed slots, the edited word may be what tells the blocks apart."""
        for block in (block for intent in intents for block in self._document.blocks_of(intent)):
            if block.data.get("slots") == model.data.get("slots") and block.is_open:
                yield block

    def _definitions(self, fit: Fit, plain: bool) -> list[Change]:
        """The edits that are made to rules and to lists."""
        by_place: dict[Any, list[Edit]] = defaultdict(list)
        for edit in fit.way.edits:
            if edit.place is not None:
                by_place[edit.place].append(edit)
        scope = fit.template.block.scope
        return [self._definition(place, edits, scope, plain) for place, edits in by_place.items()]

    def _definition(self, place: Place, edits: list[Edit], scope: Scope, plain: bool) -> Change:
        old = self._document.at(place)
        if old is None:
            return Change(place, edits[0].pieces[0].plain)
        if place[-2] != "values":
            # With plain words, no rule can come to use itself.
            plain = plain or any("<" in piece.written for edit in edits for piece in edit.pieces)
            return Change(place, widened(syntax.template(old), edits, scope, plain=plain))
        if isinstance(old, dict):
            text = widened(syntax.list_value(old["in"]), edits, scope, plain=True)
            return Change((*place, "in"), text)
        text = changed(syntax.list_value(old), edits, scope, plain=True)
        end = len(self._document.at(place[:-1]))
        return Change((*place[:-1], end), text if is_template(old) else {"in": text, "out": old})

    def _copies(self, fit: Fit, plain: bool) -> Iterator[Proposal]:
        """A new template: the near one with the edits made."""
        template, scope = fit.template, fit.template.block.scope
        own = [edit for edit in fit.way.edits if edit.place is None]
        placing = self._placing(fit.spoken, fit.aligner)
        if not own and placing.suits(template.block):
            return
        foreign = self._example.intent not in (None, template.block.intent)
        cost = fit.way.cost + _NEW_TEMPLATE + _OTHER_INTENT * foreign
        text = changed(template.pattern, own, scope, plain=plain)
        definitions = self._definitions(fit, plain)
        for more, change in self._placed(text, scope, template.block, placing, fit.aligner):
            changes = [*definitions, change]
            versions = [tuple(changes)]
            for others in (self._siblings, self._twins) * (
                change.place[:4] == template.block.place
            ):
                for other, moved in others(template, own):
                    block = other.block
                    if block.place == template.block.place or block.intent != template.block.intent:
                        new = changed(other.pattern, moved, block.scope, plain=plain)
                        changes += _appended(block, new, changes)
                versions.append(tuple(changes))
            yield from _widest_first(cost + more, versions)

    def _from_scratch(self, near: Block | None) -> Iterator[Proposal]:
        """A new template of the document's rules, lists and usual phrases, or of plain words."""
        scope = near.scope if near else self._document.scope()
        for aligner in self._nearness.aligners(scope):
            for phrase in aligner.phrases(0):
                if phrase.end < len(aligner.text) - 1:
                    continue
                placing = self._placing(aligner.names(phrase.filled), aligner)
                texts = [spelled(phrase.pieces, scope, plain=plain) for plain in (False, True)]
                for narrower, text in enumerate(texts):
                    cost = phrase.cost + _FROM_SCRATCH + _NARROWER * narrower
                    for more, change in self._placed(text, scope, near, placing, aligner):
                        yield Proposal(cost + more, (change,))
                cost = _LAST_RESORT + phrase.cost + _unsaid(placing, aligner)
                for change in placing.in_new_blocks(texts[1], scope, near, first=True):
                    yield Proposal(cost, (change,))
            yield from self._for_this_sentence(aligner, scope, near)

    def _for_this_sentence(
        self, aligner: TemplateAligner, scope: Scope, near: Block | None
    ) -> Iterator[Proposal]:
        """hassil prefers a match with a name, and then the one with the most literal text."""
        placing = self._placing(frozenset(), aligner)
        for change in placing.in_new_blocks(aligner.literal, scope, near, first=True):
            yield Proposal(3 * _LAST_RESORT, (change,))
        name = (self._example.slots or {}).get("name")
        said = re.escape(syntax.escaped(name)) if isinstance(name, str) and name else "(?!)"
        text, found = re.subn(said, "{name}", aligner.literal, count=1, flags=re.IGNORECASE)
        placing = self._placing(frozenset(["name"]), aligner)
        for place, block in placing.in_new_blocks(text, scope, near, first=True) if found else ():
            value = {"in": syntax.as_value(str(name)), "out": name, "context": placing.brought[0]}
            block |= {"lists": {"name": {"values": [{k: v for k, v in value.items() if v}]}}}
            yield Proposal(3 * _LAST_RESORT + 1, (Change(place, block),))

    def _placed(
        self,
        text: str,
        scope: Scope,
        near: Block | None,
        placing: Placing,
        aligner: TemplateAligner,
    ) -> Iterator[tuple[float, Change]]:
        if not text:
            return
        cost = _unsaid(placing, aligner)
        if change := placing.in_old_block(text, scope, near):
            yield cost, change
        for narrower, change in enumerate(placing.in_new_blocks(text, scope, near)):
            yield cost + _NEW_BLOCK + _NARROWER * narrower, change


def _widest_first(cost: float, versions: Sequence[tuple[Change, ...]]) -> Iterator[Proposal]:
    """A maintainer mends all the templates that are alike. The narrower versions are reserves."""
    cost += _PER_LINE * math.log2(len(versions[-1]) or 1)
    for rank, changes in enumerate(reversed(versions)):
        yield Proposal(cost + _RESERVE * rank, changes)


def _appended(block: Block, text: str, earlier: Sequence[Change]) -> list[Change]:
    place = *block.place, "sentences"
    texts = [*block.data["sentences"], *(value for at, value in earlier if at[:-1] == place)]
    return [] if text in texts or not text else [Change((*place, len(texts)), text)]


def _carried(
    edits: Sequence[Edit], origin: Template, other: Template, together: bool, *, anywhere: bool
) -> Iterator[tuple[Template, list[Edit]]]:
    """The other template with those edits that fit it, if any do, or all that go `together`."""
    scope = other.block.scope
    moved = []
    for edit in edits:
        pieces = [syntax.template(piece.written) for piece in edit.pieces]
        added = {slot.name for piece in pieces for slot in scope.slots(piece)}
        if added and not (anywhere and edit.kind == "insert"):
            continue
        if added & {slot.name for slot in scope.slots(other.pattern)}:
            continue
        found = carried(edit, origin.pattern, other.pattern, scope, anywhere=anywhere)
        if found and all(map(scope.defines, pieces)) and not _says(other, edit):
            moved.append(found)
    if moved and (len(moved) == len(edits) or not together):
        yield other, moved


def _says(template: Template, edit: Edit) -> bool:
    """Whether it has all the new words already."""
    words = {leaf.written.lower() for leaf in template.pattern.leaves}
    return bool(edit.pieces) and all(piece.needed.lower() in words for piece in edit.pieces)


def _can_be_guessed(fit: Fit) -> bool:
    """Most of a sentence must match before its intent is taken from a template."""
    new_words = sum(len(edit.pieces) or 1 for edit in fit.way.edits)
    few = 2 * new_words < fit.aligner.word_count or new_words == 1
    return few and fit.way.cost <= fit.aligner.limit


def _is_in_a_list(edit: Edit) -> bool:
    return isinstance(edit.place, tuple) and edit.place[-2] == "values"


def _keeps_slots(fit: Fit) -> bool:
    moved = (edit for edit in fit.way.edits if edit.kind != "swap")
    return not any(unit.has_slot for edit in moved for unit in fit.aligner.edited_units(edit))


def _unsaid(placing: Placing, aligner: TemplateAligner) -> float:
    """The cost of fixing slots that the intent's templates have a list for."""
    unusual = placing.unspoken.keys() - placing.from_context.keys() - aligner.fixed
    return _UNUSUAL_FIXED_SLOT * len(unusual)
