"""The search's result as hypotheses, each of which can be taken or left without the others."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any, cast

from gramend.corpus.entries import Sentence
from gramend.mending.results import Hypothesis, Kind, Mending
from gramend.mending.todo import Gap
from gramend.report.words import counted
from gramend.voice.additions import additions
from gramend.voice.examples import Example
from gramend.voice.grammar import VoiceGrammar
from gramend.voice.judge import Judge
from gramend.voice.model import Change, Document, Place
from gramend.voice.sampling import samples
from gramend.voice.search import Trial
from gramend.voice.writing import for_hassil

_EXAMPLES = 3
_SAMPLES = 5
_DRAWS = 200


@dataclass(frozen=True)
class Repair(Hypothesis):
    """Its text has a line for each template, rule or value that it writes."""

    changes: tuple[Change, ...] = field(default=(), hash=False)
    base: Document = field(default=Document({}), repr=False, compare=False)
    """What the changes are made to."""
    adds: int = 0
    """How many more ways there are to spell the templates out, a slot counting as one word."""
    guessed: bool = False
    """Whether the intent of a sentence that it mends was not given."""


@dataclass(frozen=True)
class VoiceMending(Mending):
    grammar: VoiceGrammar
    examples: tuple[Example, ...] = ()

    @cached_property
    def todo(self) -> tuple[Gap, ...]:
        """The unexplained sentences by their intent, or by the one that was guessed."""
        intents = {example.words: example.intent for example in self.examples}
        guesses = {words: one for one in reversed(self.doubtful) for words in one.mends}
        groups: dict[tuple[str, str], list[Sentence]] = defaultdict(list)
        for words in self.unexplained:
            guess = guesses.get(words)
            what = intents.get(words) or (guess.skeleton if guess else "any known intent")
            groups[what, guess.text if guess else ""].append(words)
        gaps = (
            Gap("phrases", (what,), len(own), tuple(own), _shown(own), guesses.get(own[0]))
            for (what, _), own in groups.items()
        )
        return tuple(sorted(gaps, key=lambda gap: -gap.count))

    def _with(self, repairs: Iterable[Hypothesis]) -> VoiceGrammar:
        return self.grammar.changed(changes_of(repairs))

    def additions(self) -> str:
        """A custom-sentences file that has only what the accepted repairs add or change."""
        return additions(self.grammar.document, cast(VoiceGrammar, self.mended()).document)


def _shown(sentences: Sequence[Sentence]) -> tuple[str, ...]:
    return tuple(" ".join(words) for words in sorted(dict.fromkeys(sentences), key=len)[:_EXAMPLES])


def changes_of(repairs: Iterable[Hypothesis]) -> list[Change]:
    return [change for one in repairs if isinstance(one, Repair) for change in one.changes]


def placed(document: Document, changes: Iterable[Change]) -> list[Change]:
    """With each new item's place just after the one before, whichever others were left out."""
    found = []
    lengths: dict[Place, int] = {}
    for place, value in changes:
        if document.at(place) is None:
            end = lengths.setdefault(place[:-1], len(document.at(place[:-1]) or ()))
            lengths[place[:-1]] += 1
            place = (*place[:-1], end)
        found.append(Change(place, value))
    return found


def judged(before: Judge, changes: Iterable[Change]) -> Judge:
    own = placed(before.document, changes)
    document = before.document.changed(own)
    return before.after(document, (one.place for at, _ in own for one in document.users(at)))


def repairs_of(grammar: VoiceGrammar, first: Judge, steps: Sequence[Trial]) -> list[Repair]:
    """Steps that write the same thing, or need each other, are one repair."""
    if not steps:
        return []
    final = steps[-1].judge
    groups: list[tuple[list[Place], list[Trial]]] = []
    for step in steps:
        places = [_outermost(first.document, change.place) for change in step.proposal.changes]
        linked = [group for group in groups if set(group[0]) & set(places)]
        groups = [group for group in groups if not set(group[0]) & set(places)]
        places = list(dict.fromkeys([*(at for own, _ in linked for at in own), *places]))
        groups.append((places, [*(trial for _, own in linked for trial in own), step]))
    sets = [
        [Change(at, final.document.at(at)) for at in sorted(own, key=_order)] for own, _ in groups
    ]
    mended = [at for step in steps for at in step.mended]
    repairs = []
    for index in reversed(range(len(sets))):
        rest = judged(first, (change for own in sets if own is not sets[index] for change in own))
        # A later, wider repair may have done its work.
        if needing := [at for at in sorted(mended) if not rest.agrees(at)]:
            score = -sum(trial.proposal.cost for trial in groups[index][1])
            repairs.append(described(grammar, first.document, sets[index], final, needing, score))
        else:
            sets[index] = []
    repairs.reverse()
    return sorted(repairs, key=lambda one: -len(one.mends))


def _order(place: Place) -> list[str]:
    return [f"{key:09}" if isinstance(key, int) else key for key in place]


def _outermost(document: Document, place: Place) -> Place:
    """The new block or value that the place is in, if it is in one."""
    inside = (place[:end] for end in range(4, len(place)) if isinstance(place[end - 1], int))
    return next((outer for outer in inside if document.at(outer) is None), place)


def described(
    grammar: VoiceGrammar,
    document: Document,
    changes: Sequence[Change],
    judge: Judge,
    mends: Sequence[int],
    score: float,
) -> Repair:
    """`document` is the grammar's with the examples' homes. `judge` has the changes."""
    own = placed(document, changes)
    after = document.changed(own)
    users = {one.place: one for at, _ in own for one in after.users(at)}
    adds = sum(one.block.scope.size(one.pattern) for one in users.values())
    old = (document.template_at(at) for at in users if document.at(at) is not None)
    adds -= sum(one.block.scope.size(one.pattern) for one in old)
    notes = [line for change in changes for line in _notes(grammar, change)]
    if values := [at for at, _ in changes if "values" in at]:
        where = counted(len(users), "template")
        notes.append(f"It words {counted(len(values), 'value')} anew, for {where}.")
    if adds > 0 or not values:
        notes.append(
            f"It adds up to {counted(max(adds, 0), 'sentence')}, a slot counting as one word."
        )
    guesses = [at for at in mends if not judge.examples[at].intent]
    meanings = dict.fromkeys(str(judge.meaning(at)) for at in guesses)
    notes += [f"Guessed, as no intent was given: {one}" for one in list(meanings)[:_EXAMPLES]]
    is_new = all(document.at(at) is None for at, _ in changes)
    kind: Kind = "entry" if len(values) == len(changes) else "rule" if is_new else "relaxation"
    return Repair(
        text="\n".join(text for _, value in changes for text in texts_of(value)),
        skeleton=", ".join(dict.fromkeys(_label(at) for at, _ in changes)),
        kind=kind,
        mends=tuple(judge.examples[at].words for at in mends),
        score=round(score, 2),
        notes=tuple(dict.fromkeys(notes)),
        changes=tuple(changes),
        base=document,
        adds=max(adds, 0),
        guessed=bool(guesses),
    )


def texts_of(value: Any) -> list[str]:
    """The templates in what a change writes."""
    if isinstance(value, str):
        return [value]
    return list(value["sentences"]) if "sentences" in value else [value["in"]]


def _label(place: Place) -> str:
    for section, form in ("expansion_rules", "<{}>"), ("lists", "{{{}}}"):
        if section in place:
            return form.format(place[place.index(section) + 1])
    return str(place[1])


def _notes(grammar: VoiceGrammar, change: Change) -> Iterator[str]:
    place, value = change
    if (old := grammar.document.at(place)) is not None:
        yield f"{_label(place)} was ({grammar.where(place)}): {old}"
    elif len(place) == 4 and place[0] == "intents":
        rest = {key: one for key, one in for_hassil(value).items() if key != "sentences"}
        shown = f", with {json.dumps(rest, ensure_ascii=False, default=str)}" if rest else ""
        yield f"In a new block of {place[1]}{shown}"
    else:
        yield f"Added to {_label(place)} ({grammar.where(place[:-1])})"


def new_sentences(document: Document, changes: Sequence[Change]) -> list[Sentence]:
    """A few short ones that match only with the changes."""
    own, random = placed(document, changes), Random(0)
    after = document.changed(own)
    users = [one for at, _ in own for one in after.users(at)]
    drawn = [one for user in users for one in samples(user, 1 + _DRAWS // len(users), random)]
    random.shuffle(drawn)
    before = Judge(document, drawn)
    later = judged(before, changes)
    new = (
        one.words for at, one in enumerate(drawn) if not before.verdict(at) and later.verdict(at)
    )
    return sorted(islice(new, _SAMPLES), key=len)
