"""The cheapest edits that make a pattern match a stretch of a sentence.

This is edit distance with patterns on one side. It runs over characters, as a pattern may spell
a word in parts, but edits take whole words. A state is a position and the set of slots filled.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from gramend.edits.patterns import Group, Pattern, Reference, Rules, Series, Slot, Text, Unit

MATCHED = 1
"""The bit of a state that says that the pattern itself matched something. Slots have the rest."""

_INSERTION = 0.45
_USUALLY_OPTIONAL = 0.2
_REPLACEMENT = 0.3
_MORE_WORDS = 0.4
_OMISSION = 1.0
_SWAP = 1.1
_LONGER_RUN = 0.55
_RESHAPING_A_RULE = 0.35
_CHEAPEST_EDIT = 0.6
_LONGEST_RUN = 3


class Piece(NamedTuple):
    """Words of the sentence, as a rule could write them."""

    written: str
    """As in the rule that it is taken from, where it may be optional."""
    needed: str
    """The same, not optional."""
    plain: str
    """The words themselves, if they fill no slot."""
    usually_optional: bool = False
    is_ending: bool = False
    """It is the rest of a word that begins with a slot's value."""
    foreign: bool = False
    """Whether it is taken from rules with another purpose, so that its other words may not fit."""


class Phrase(NamedTuple):
    end: int
    filled: int
    cost: float
    pieces: tuple[Piece, ...]


class Edit(NamedTuple):
    """A change to the units of a series from `first` up to `last`."""

    kind: Literal["replace", "insert", "omit", "swap"]
    series: Series
    first: int
    last: int
    at: int
    """Where in the sentence the pattern departs from it."""
    pieces: tuple[Piece, ...] = ()
    middle: int = 0
    """For a swap, the first unit of the second part."""
    place: Hashable = None
    """The definition that holds the series, unless the aligned pattern itself does."""

    @property
    def stands_alone(self) -> bool:
        """Otherwise it may be half of one change, as a verb's particle is."""
        return self.kind == "replace" or (self.kind == "insert" and _is_extra(self.pieces))


def _is_extra(pieces: Sequence[Piece]) -> bool:
    return all(piece.usually_optional or piece.is_ending for piece in pieces)


class Way(NamedTuple):
    cost: float
    edits: tuple[Edit, ...]


Ways = dict[tuple[int, int], Way]
"""The cheapest way to each state."""

FREE = Way(0.0, ())


class Aligner:
    """Aligns patterns with one sentence. A notation says what fills a slot, in a subclass."""

    def __init__(self, text: str, rules: Rules, budget: float) -> None:
        self.text, self.rules, self.budget = text + " ", rules, budget
        self.starts = {
            at
            for at in range(len(self.text) + 1)
            if at == 0 or self.text[at - 1] in " '" or not rules.spaced
        }
        self.joints: set[int] = set()
        """Places within a word at which a slot ends, and an ending may follow."""
        self.frozen: set[Hashable] = set()
        """Definitions that must stay as they are."""
        self._known: dict[tuple[object, int, bool], Ways] = {}

    def fillings(self, slot: Slot, at: int, editing: bool) -> Ways:
        raise NotImplementedError

    def phrases(self, at: int) -> Sequence[Phrase]:
        """What could be written for the words from here on."""
        raise NotImplementedError

    def strangeness(self, series: Series, units: Sequence[Unit], phrase: Phrase) -> float:
        """The further cost of making the phrase an alternative to these units of the series."""
        return 0.0

    def familiarity(self, left: Sequence[Unit], phrase: Phrase, right: Sequence[Unit]) -> float:
        """How much less it costs to insert the phrase between these, each one unit or none."""
        return 0.0

    def sharing(self, place: Hashable, edits: Sequence[Edit]) -> float:
        """The further cost of editing a definition, for the other patterns that use it."""
        return 0.0

    def slots_of(self, series: Series) -> int:
        """Those that it can fill already, and must not get a second time."""
        return 0

    def whole(self, pattern: Series) -> Iterator[tuple[int, Way]]:
        """The slots filled and the edits, for each way to match the whole sentence."""
        for (end, filled), way in self.series(pattern, 0, True, outermost=True).items():
            if end >= len(self.text) - 1:
                yield filled, way

    def word_start(self, at: int) -> int | None:
        at += self.text[at : at + 1] == " "
        return at if at in self.starts or at in self.joints else None

    def ways(self, pattern: Pattern | Series, at: int, editing: bool = False) -> Ways:
        if isinstance(pattern, Text):
            return self._text(pattern.text, at)
        named = isinstance(pattern, Reference | Slot)
        key = pattern.written if named else pattern, at, editing
        if (found := self._known.get(key)) is None:
            found = self._known[key] = self._find(pattern, at, editing)
        return found

    def defined(self, place: Hashable, pattern: Series, at: int, editing: bool) -> Ways:
        """The ways through a pattern that is written elsewhere."""
        if not editing or place in self.frozen:
            return self.ways(pattern, at)
        found: Ways = {}
        for state, way in self.series(pattern, at, True, defining=True).items():
            own = [edit for edit in way.edits if edit.place is None]
            # Other patterns use it too, so it may get other words, but no other slots.
            if any(unit.has_slot for edit in own for unit in self.edited_units(edit)):
                continue
            if all(piece.plain for edit in own for piece in edit.pieces):
                cost = way.cost + _RESHAPING_A_RULE * sum(edit.kind != "replace" for edit in own)
                cost += self.sharing(place, own) if own else 0
                edits = (edit._replace(place=edit.place or place) for edit in way.edits)
                found[state] = Way(cost, tuple(edits))
        return found

    def edited_units(self, edit: Edit) -> list[Unit]:
        return self.rules.units(edit.series)[edit.first : edit.last]

    def _text(self, text: str, at: int) -> Ways:
        if text != " ":
            return {(at + len(text), MATCHED): FREE} if self.text.startswith(text, at) else {}
        if self.text[at : at + 1] in (" ", "-", "_"):
            return {(at + 1, 0): FREE}
        return {(at, 0): FREE} if at in self.starts or at in self.joints else {}

    def _find(self, pattern: Reference | Slot | Group | Series, at: int, editing: bool) -> Ways:
        if isinstance(pattern, Slot):
            return self.fillings(pattern, at, editing)
        if isinstance(pattern, Reference):
            rule = self.rules.define(pattern.name)
            return self.defined(*rule, at, editing) if rule else {}
        if isinstance(pattern, Series):
            if editing:
                return self.series(pattern, at, True)
            return self._through({(at, 0): FREE}, pattern.items)
        found: Ways = {(at, 0): FREE} if pattern.optional else {}
        if pattern.any_order:
            self._merge(found, self._any_order(pattern.parts, at, editing).items())
        else:
            for part in pattern.parts:
                self._merge(found, self.ways(part, at, editing).items())
        return found

    def _any_order(self, parts: tuple[Series, ...], at: int, editing: bool) -> Ways:
        level = {frozenset(range(len(parts))): self._text(" ", at)}
        for _ in parts:
            following: dict[frozenset[int], Ways] = {}
            for left, states in level.items():
                for index in left if states else ():
                    after = self._step(states, parts[index], editing)
                    after = self._through(after, [Text(" ", " ")])
                    self._merge(following.setdefault(left - {index}, {}), after.items())
            level = following
        return level.get(frozenset(), {})

    def series(
        self,
        series: Series,
        at: int,
        editing: bool,
        *,
        outermost: bool = False,
        defining: bool = False,
    ) -> Ways:
        units, items = self.rules.units(series), series.items
        # An edit of a group's only unit is made to the group.
        own_edits = editing and (outermost or defining or len(units) > 1)
        before: list[Ways] = [{} for _ in range(len(units) + 1)]
        before[0][at, 0] = FREE
        done = 0
        for index in range(len(units) + 1):
            start = units[index].start if index < len(units) else len(items)
            states = self._through(before[index], items[done:start])
            if own_edits and (outermost or 0 < index < len(units)):
                self._merge(states, list(self._insertions(series, index, states, outermost)))
            if index == len(units):
                break
            done = units[index].end
            after = states
            for item in items[start:done]:
                inside = done - start == 1 or isinstance(item, Reference)
                after = self._step(after, item, editing and inside)
            self._merge(before[index + 1], after.items())
            for state, way in states.items() if own_edits else ():
                for last, ways in self._edits(series, index, state[0], self.budget - way.cost):
                    self._merge(before[last], self._joined(state, way, ways))
        if outermost or (defining and len(units) <= _LONGEST_RUN):
            return states
        return {state: way for state, way in states.items() if state[1] or not way.edits}

    def _insertions(
        self, series: Series, index: int, states: Ways, with_slots: bool
    ) -> Iterator[tuple[tuple[int, int], Way]]:
        units = self.rules.units(series)
        left, right = units[index - 1 : index], units[index : index + 1]
        taken = self.slots_of(series) if with_slots else -1
        for state, way in states.items():
            if (at := self.word_start(state[0])) is None:
                continue
            ways = {
                (phrase.end, phrase.filled): Way(
                    _INSERTION
                    + phrase.cost
                    - _USUALLY_OPTIONAL * _is_extra(phrase.pieces)
                    # Beside an optional unit there are two places. Failing a sign, it is the later.
                    - self.familiarity(left, phrase, right)
                    - 0.001 * min(index, 20),
                    (Edit("insert", series, index, index, at, phrase.pieces),),
                )
                for phrase in self.phrases(at)
                if way.cost + _INSERTION + phrase.cost <= self.budget
                and not phrase.filled & taken
                and (at in self.starts or len(phrase.pieces) == phrase.pieces[0].is_ending)
            }
            yield from self._joined(state, way, ways)

    def _edits(
        self, series: Series, first: int, position: int, room: float
    ) -> Iterator[tuple[int, Ways]]:
        """Edits that begin at a unit, each with the unit that follows it."""
        at = self.word_start(position)
        if at is None or at not in self.starts or room < _CHEAPEST_EDIT:
            return
        units = self.rules.units(series)
        for last in range(first + 1, min(first + _LONGEST_RUN, len(units)) + 1):
            run = units[first:last]
            if len(run) > 1 and all(unit.optional for unit in run):
                continue
            has_slot = any(unit.has_slot for unit in run)
            longer = _LONGER_RUN * (max(1, sum(not unit.optional for unit in run)) - 1)
            longer += 0.05 * (len(run) - 1)
            ways: Ways = {}
            if not (run[0].optional or run[-1].optional):
                edit = Edit("omit", series, first, last, at)
                ways[at, 0] = Way(_OMISSION + longer, (edit,))
            for phrase in self.phrases(at):
                fits = len(phrase.pieces) <= _LONGEST_RUN and bool(phrase.filled) == has_slot
                if fits and longer + phrase.cost <= room:
                    cost = (
                        _REPLACEMENT + longer + phrase.cost + self.strangeness(series, run, phrase)
                    )
                    cost += _MORE_WORDS * self.rules.spaced * max(0, len(phrase.pieces) - len(run))
                    edit = Edit("replace", series, first, last, at, phrase.pieces)
                    ways[phrase.end, phrase.filled] = Way(cost, (edit,))
            yield last, ways
        if self.rules.spaced and room >= _SWAP:
            yield from self._swaps(series, first, at)

    def _swaps(self, series: Series, first: int, at: int) -> Iterator[tuple[int, Ways]]:
        units = self.rules.units(series)
        for middle in range(first + 1, len(units)):
            states: Ways = {(at, 0): FREE}
            for last in range(middle + 1, len(units) + 1):
                if not (states := self._spaced(states, series, units[last - 1 : last])):
                    break
                moved = {state: way for state, way in states.items() if state[1]}
                ends = {end for end, _ in moved}
                both = self._spaced(moved, series, units[first:middle])
                edit = Edit("swap", series, first, last, at, middle=middle)
                way = Way(_SWAP + 0.02 * (last - first), (edit,))
                yield last, {state: way for state in both if state[0] not in ends}

    def _spaced(self, states: Ways, series: Series, units: Sequence[Unit]) -> Ways:
        for unit in units:
            states = self._through(states, [*series.items[unit.start : unit.end], Text(" ", " ")])
        return states

    def _through(self, states: Ways, items: Iterable[Pattern]) -> Ways:
        for item in items:
            if not states:
                break
            states = self._step(states, item, False)
        return states

    def _step(self, states: Ways, pattern: Pattern | Series, editing: bool) -> Ways:
        after: Ways = {}
        for state, way in states.items():
            if ways := self.ways(pattern, state[0], editing):
                self._merge(after, self._joined(state, way, ways))
        return after

    def _joined(
        self, state: tuple[int, int], way: Way, ways: Ways
    ) -> Iterator[tuple[tuple[int, int], Way]]:
        filled, room = state[1], self.budget - way.cost
        for (end, more), step in ways.items():
            if step.cost <= room and filled & more <= MATCHED:
                whole = way if step is FREE else Way(way.cost + step.cost, way.edits + step.edits)
                yield (end, filled | more), whole

    @staticmethod
    def _merge(into: Ways, ways: Iterable[tuple[tuple[int, int], Way]]) -> None:
        for state, way in ways:
            if state not in into or way.cost < into[state].cost:
                into[state] = way
