"""Choosing changes, one at a time, until hassil gives every example its meaning.

The cheapest change comes first, and later ones may edit its result. So examples that differ
in a word or in their order end up in one template.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from gramend.progress import Progress, silent
from gramend.voice.examples import Example
from gramend.voice.idioms import Idioms
from gramend.voice.judge import Judge
from gramend.voice.model import Change, Document, Place
from gramend.voice.nearness import Nearness
from gramend.voice.proposals import Proposal, proposals
from gramend.voice.safety import Safety

_MOST_TRIALS = 20
_MOST_PENDING = 12
_PER_DOUBLING = 0.5
_CLEAR_LEAD = 0.25


class Trial(NamedTuple):
    proposal: Proposal
    judge: Judge
    mended: list[int]

    @property
    def cost(self) -> float:
        return self.proposal.cost - _PER_DOUBLING * math.log2(len(self.mended))


class Search:
    def __init__(
        self,
        document: Document,
        examples: Sequence[Example],
        frozen: Collection[Place] = (),
        forbids: Callable[[Change], bool] = lambda change: False,
    ) -> None:
        self.first = self.judge = Judge(document, examples)
        self.failing = [
            at for at, one in enumerate(examples) if not one.starred and not self.judge.agrees(at)
        ]
        self._intents = sorted(filter(None, {examples[at].intent for at in self.failing}))
        self.steps: list[Trial] = []
        self.doubts: list[tuple[Trial, list[str]]] = []
        """Guesses that were not taken, each with the other intents that are as near."""
        self._frozen, self._forbids = frozen, forbids
        self._refused: set[tuple[int, str]] = set()
        self._near: dict[int, Nearness] = {}

    def run(self, progress: Progress = silent) -> None:
        pending = list(self.failing)
        if not pending:
            return
        self._idioms = Idioms(self.first.document)
        self._safety = Safety(self.first.document, [self.judge.examples[at] for at in pending])
        self._first_safety = copy(self._safety)
        pending.sort(key=lambda at: len(self.judge.examples[at].words))
        unlabelled = [at for at in pending if not self.judge.examples[at].intent]
        self._mend([at for at in pending if self.judge.examples[at].intent], progress)
        for done in range(0, len(unlabelled), _MOST_PENDING):
            progress("guessing intents", done, len(unlabelled))
            batch = unlabelled[done : done + _MOST_PENDING]
            self._mend([at for at in batch if self._is_clear(at)], silent)
            self._near.clear()
        self.doubts = [one for one in self.doubts if not all(map(self.judge.agrees, one[0].mended))]

    def _mend(self, pending: list[int], progress: Progress) -> None:
        total = len(pending)
        while pending:
            progress("learning", total - len(pending), total)
            options = {at: self._proposals(at, self.judge) for at in pending[:_MOST_PENDING]}
            trial = self._best(options)
            done = trial.mended if trial else list(options)
            if trial:
                self.steps.append(trial)
                self.judge = trial.judge
                self._safety.advance(trial.judge.document, trial.judge.widened)
            pending = [at for at in pending if at not in done]
            self._near = {at: near for at, near in self._near.items() if at not in done}

    def _is_clear(self, at: int) -> bool:
        """Whether one meaning is nearest to a sentence that still fails. A doubt is noted."""
        if self.judge.agrees(at) or any(at in trial.mended for trial, _ in self.doubts):
            return False
        # A doubt is a change to the first document, as it may be taken without the steps.
        options = self._proposals(at, self.first)
        near = (one.meaning for one in options if one.cost < options[0].cost + _CLEAR_LEAD)
        if len(meanings := list(dict.fromkeys(near))) < 2:
            return True
        for trial in filter(None, (self._tried(one, at, self.first) for one in options)):
            if not self._first_safety.victim(trial.judge.document, trial.judge.widened):
                self.doubts.append(
                    (trial, [one for one in meanings if one != trial.proposal.meaning])
                )
                break
        return False

    def _proposals(self, at: int, judge: Judge) -> list[Proposal]:
        if at not in self._near:
            example = self.judge.examples[at]
            example = replace(example, slots=None) if example.unchecked else example
            self._near[at] = Nearness(self.first.document, self._idioms, example, self._frozen)
        return [
            proposal
            for proposal in proposals(judge.document, self._near[at], self._intents)
            if (at, repr(proposal.changes)) not in self._refused
            and not any(map(self._forbids, proposal.changes))
        ]

    def _best(self, options: dict[int, list[Proposal]]) -> Trial | None:
        """Of the cheapest proposals that do no harm, that which does most for its cost."""
        queue = [(proposal, at) for at, own in options.items() for proposal in own]
        queue.sort(key=lambda pair: pair[0].cost)
        trials: list[tuple[Trial, int]] = []
        while queue or trials:
            while queue and not (trials and self._enough(trials, queue[0][0])):
                proposal, at = queue.pop(0)
                if any(proposal.changes == trial.proposal.changes for trial, _ in trials):
                    continue
                if trial := self._tried(proposal, at, self.judge):
                    trials.append((trial, at))
                else:
                    self._refused.add((at, repr(proposal.changes)))
            if not trials:
                break
            trials.sort(key=lambda pair: pair[0].cost)
            trial, at = trials.pop(0)
            if not self._safety.victim(trial.judge.document, trial.judge.widened):
                return trial
            self._refused.update((one, repr(trial.proposal.changes)) for one in trial.mended)
        return None

    def _enough(self, trials: list[tuple[Trial, int]], following: Proposal) -> bool:
        return (
            len(trials) >= _MOST_TRIALS or following.cost > min(one.cost for one, _ in trials) + 1.5
        )

    @staticmethod
    def _tried(proposal: Proposal, target: int, before: Judge) -> Trial | None:
        """None unless it mends the target, and keeps the meanings of the other examples."""
        document = before.document.changed(proposal.changes)
        try:
            users = [one.place for at, _ in proposal.changes for one in document.users(at)]
            judge = before.after(document, users)
        except ValueError:  # An edit within a word can leave brackets empty.
            return None
        if not judge.agrees(target):
            return None
        mended = []
        for at in sorted(judge.affected):
            if judge.meaning(at) == before.meaning(at):
                continue
            if before.agrees(at) or judge.examples[at].starred:
                return None
            if judge.agrees(at):
                mended.append(at)
        return Trial(proposal, judge, mended)
