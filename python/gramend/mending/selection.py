"""One round of the learner: propose for a sample, try, refine the leader, and accept."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence

from gramend.corpus.sentences import Sentence
from gramend.mending.evaluator import Evaluator, Trial, evaluating
from gramend.mending.objective import terms
from gramend.mending.session import Model, Proposal
from gramend.mending.settings import BUDGETS, WEIGHTS
from gramend.mending.state import State, spread

def show(tag, t):
    if os.environ.get("TRACE"):
        e = t.effect
        print(f"{tag:8}{t.worth:7.1f} m={e.mended:.0f}/{e.failing:.0f} b={e.breadth:.2f} n={e.near_misses:.3f} s={e.shuffles:.3f} p={e.price:.1f} f={e.faults:.1f} st={e.strain:.1f} {t.repair.text if len(t.repair.text)<140 else t.repair.skeleton}", flush=True)


def learn_round(state: State) -> None:
    """Accept what one analysis of a sample of the failing sentences supports."""
    size = state.affordable(BUDGETS.analysed_steps, BUDGETS.analysed_sentences)
    sample = _short_sample(state.failing, size)
    proposals = state.model(reweigh=True).rules(sample, max(BUDGETS.skeletons, len(sample) // 2))
    probes = state.affordable(BUDGETS.tried_steps, BUDGETS.tried_sentences)
    if os.environ.get("TRACE"): print("ROUND", len(state.failing), len(sample), probes)
    with evaluating(state, spread(state.failing, probes), len(state.failing), probes) as evaluator:
        _Round(state, evaluator, sample, proposals).select()
    state.reparse(state.failing)


def _short_sample(sentences: Sequence[Sentence], size: int) -> list[Sentence]:
    """Short sentences are cheaper, and have fewer gaps at once."""
    longest = len(sentences[min(len(sentences) - 1, max(size, len(sentences) * 2 // 3))])
    return spread([words for words in sentences if len(words) <= longest], size)


class _Round:
    def __init__(
        self,
        state: State,
        evaluator: Evaluator,
        sample: Sequence[Sentence],
        proposals: Sequence[Proposal],
    ) -> None:
        self._state, self._evaluator, self._sample = state, evaluator, sample
        self._pool = state.pool
        self._pool |= {proposal.skeleton: proposal for proposal in reversed(proposals)}
        self._first = proposals
        self._ranked: list[Trial] = []
        self._refitted: set[str] = set()
        self._edited: set[str] = set()
        self._focused: set[str] = set()

    def select(self) -> None:
        self._enter([*self._first, *self._pool.values()])
        best = 0.0
        while self._ranked:
            self._refine()
            leader = next((trial for trial in self._ranked if trial.is_acceptable), None)
            if leader is None or leader.worth < best / 6:
                for t in self._ranked[:3]: show("  left", t)
                self._pool |= {trial.repair.skeleton: trial.repair for trial in _one_each(self._ranked)}
                for key in [k for k, one in self._pool.items() if one.faults > 4.6]: del self._pool[key]
                return
            best = max(best, leader.worth)
            show("ACCEPT", leader)
            if os.environ.get("TRACE") == "2":
                for t in self._ranked[1:3] + _one_each(self._ranked)[1:5]: show("", t)
            self._state.accepted.append(leader)
            self._sample = ()
            self._refitted.clear()
            self._focused.clear()
            # Of a skeleton's many fits, the best stands for all.
            tried = {trial.repair.skeleton: trial.repair for trial in _one_each(self._ranked)}
            self._pool |= tried
            self._ranked = []
            self._enter([*list(tried.values())[:8], *(one for one in self._pool.values() if one.faults < 2)])
            if not self._ranked or self._ranked[0].worth < best / 3:
                self._enter(tried.values())

    def _enter(self, proposals: Iterable[Proposal]) -> None:
        known = {trial.repair.text for trial in self._ranked}
        cheapest = {one.text: one for one in sorted(proposals, key=lambda one: -one.price)}
        self._ranked += self._evaluator.trials([p for t, p in cheapest.items() if t not in known])
        self._ranked.sort(key=lambda trial: (-trial.worth, trial.repair.text))

    def _refine(self) -> None:
        """Give whichever leads its rivals, other fits and edits, until it has had all."""
        while self._ranked:
            leader = self._ranked[0]
            if leader.worth < -leader.repair.price:
                return
            if leader.repair.skeleton not in self._refitted:
                self._refit(leader)
            elif leader.repair.text not in self._edited:
                self._edited.add(leader.repair.text)
                self._enter(self._state.model().edited(leader.repair, BUDGETS.edits))
            else:
                return

    def _refit(self, leader: Trial) -> None:
        model, own = self._state.model(), self._sample
        if leader.repair.skeleton not in self._focused and 2 * len(set(own).intersection(leader.mends)) <= len(own):
            # The leader was proposed for other sentences or an earlier grammar, and so were its rivals.
            own = _short_sample(leader.mends, BUDGETS.refitted_sentences)
            fresh = model.rules(own, BUDGETS.skeletons // 4)
            stale = {leader.repair.skeleton, *(one.skeleton for one in fresh)} - self._refitted
            self._ranked = [one for one in self._ranked if one.repair.skeleton not in stale]
            self._enter(fresh)
            self._sample = own
            if any(one.skeleton == leader.repair.skeleton for one in fresh):
                self._focused.add(leader.repair.skeleton)
                return
        self._refitted.add(leader.repair.skeleton)
        self._enter(model.refitted([leader.repair], own))


def _one_each(ranked: Sequence[Trial]) -> list[Trial]:
    """The best fit of each skeleton."""
    best: dict[str, Trial] = {}
    for trial in ranked:
        best.setdefault(trial.repair.skeleton, trial)
    return list(best.values())


def drop_needless(state: State) -> None:
    """Judge each repair again, given all the others."""
    failed = state.within_reach(state.failed)
    probes = state.affordable(BUDGETS.tried_steps, BUDGETS.tried_sentences)
    if len(state.accepted) < 2:
        return
    with evaluating(state, spread(failed, 2 * probes), len(failed), probes) as evaluator:
        for trial in sorted(state.accepted, key=lambda t: -t.effect.faults):
            if trial.effect.new_words: continue
            others = [text for text in state.repairs if text != trial.repair.text]
            again = evaluator.trials([trial.repair], others)
            if not again or not again[0].is_acceptable:
                show("DROP", (again or [trial])[0])
                state.accepted.remove(trial)
    state.reparse(failed)
