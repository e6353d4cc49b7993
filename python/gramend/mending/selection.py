"""One round of the learner: propose for a sample, try, refine the leader, and accept."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace

from gramend.corpus.sentences import Sentence
from gramend.mending.evaluator import Evaluator, Trial, evaluating
from gramend.mending.sampling import short_sample, spread
from gramend.mending.session import Proposal
from gramend.mending.settings import BUDGETS, WEIGHTS
from gramend.mending.state import State
from gramend.mending.together import joint_repair, separated

def show(tag, t):
    if os.environ.get("TRACE"):
        e = t.effect
        print(f"{tag:8}{t.worth:7.1f}{' ' if t.measured else '?'} m={e.mended:.0f}/{e.failing:.0f} b={e.breadth:.2f} n={e.near_misses:.3f} s={e.shuffles:.3f} p={e.price:.1f} f={e.faults:.1f} st={e.strain:.1f} {t.repair.text if len(t.repair.text)<140 else t.repair.skeleton}", flush=True)


def learn_round(state: State) -> None:
    """Accept what one analysis of a sample of the failing sentences supports."""
    size = state.affordable(BUDGETS.analysed_steps, BUDGETS.analysed_sentences)
    sample = short_sample(state.failing, size)
    proposals = state.model(reweigh=True).rules(sample, max(BUDGETS.skeletons, len(sample) // 2))
    probes = state.affordable(BUDGETS.tried_steps, BUDGETS.tried_sentences)
    if os.environ.get("TRACE"): print("ROUND", len(state.failing), len(sample), probes)
    with evaluating(state, spread(state.failing, state.target_count()), len(state.failing), probes) as evaluator:
        _Round(state, evaluator, sample).select(proposals)
    state.reparse(state.failing)


class _Round:
    def __init__(self, state: State, evaluator: Evaluator, sample: Sequence[Sentence]) -> None:
        self._state, self._evaluator = state, evaluator
        self._first_sample = sample
        self._start(sample)

    def _start(self, sample: Sequence[Sentence]) -> None:
        self._sample = sample
        self._ranked: list[Trial] = []
        self._tried: set[str] = set()
        self._challenged: set[str] = set()
        self._refitted: set[str] = set()
        self._edited: set[str] = set()
        self._polished: set[str] = set()
        self._joined: set[Sentence] = set()

    def select(self, proposals: Sequence[Proposal]) -> None:
        """Accept the best repair, until what is left is far poorer than the best so far."""
        state, best = self._state, 0.0
        self._enter(proposals)
        self._enter(one for one in state.pool.values() if one.is_sound)
        while True:
            leader = self._leader()
            if leader is None and not best:
                self._enter_joint(self._first_sample)
                leader = self._leader()
            others = _one_each(self._ranked)
            state.pool |= {one.repair.skeleton: one.repair for one in others if not one.repair.parts}
            if leader is None or leader.worth * BUDGETS.falling_off < best:
                state.doubtful = [one for one in others if one.measured or one.worth < 0]
                for t in others[:3]: show("  left", t)
                return
            best = max(best, leader.worth)
            show("ACCEPT", leader)
            if os.environ.get("TRACE") == "2":
                for t in self._ranked[1:3] + others[1:5]: show("", t)
            rivals = self._rivals(leader, others)
            state.accepted += [replace(one, rivals=rivals) for one in self._parts(leader)]
            self._start(())
            if leader.effect.mended == leader.effect.failing:
                state.doubtful = []
                return
            self._enter(trial.repair for trial in others[: BUDGETS.skeletons])
            self._enter(one for one in state.pool.values() if one.is_sound)

    def _rivals(self, leader: Trial, others: Sequence[Trial]) -> tuple[Trial, ...]:
        own = set(leader.mends)
        close = [
            one
            for one in others
            if one.repair.skeleton != leader.repair.skeleton
            and 2 * len(own.intersection(one.mends)) >= len(own)
        ][: BUDGETS.rivals]
        unmeasured = [one for one in close if not one.measured]
        measured = self._evaluator.measured(unmeasured, self._state.repairs)
        return tuple(sorted([*(one for one in close if one.measured), *measured], key=_rank))

    def _enter(self, proposals: Iterable[Proposal]) -> None:
        cheapest = {one.text: one for one in sorted(proposals, key=lambda one: -one.price)}
        new = [one for text, one in cheapest.items() if text not in self._tried]
        self._tried.update(cheapest)
        allowed = [one for one in new if self._state.allows(one)]
        self._ranked += self._evaluator.trials(allowed, self._state.repairs)

    def _leader(self) -> Trial | None:
        """The best acceptable trial. Whichever leads gets rivals, other fits and edits first."""
        while self._ranked:
            self._ranked = sorted(map(self._evaluator.hopeful, self._ranked), key=self._promise)
            leader = self._ranked[0]
            repair = leader.repair
            if leader.worth < -repair.price / 2:
                break
            if not leader.measured:
                self._ranked[:1] = self._evaluator.measured([leader], self._state.repairs)
            elif repair.parts:
                if leader.is_acceptable and self._is_finite(repair) and self._parts(leader):
                    return leader
                del self._ranked[0]
            elif repair.skeleton not in self._challenged:
                self._challenge(leader)
            elif repair.skeleton not in self._refitted:
                self._refitted.add(repair.skeleton)
                own = self._sample if self._is_sampled(leader) else self._own_sample(leader)
                self._enter(self._state.model().refitted([repair], own))
            elif repair.text not in self._edited:
                self._edited.add(repair.text)
                self._polished.add(repair.skeleton)
                count = BUDGETS.edits * (10 if leader.effect.forbidden else 1)
                self._enter(self._state.model().edited(repair, count))
            elif leader.worth <= 0:
                break
            elif (repair.daughters > 2 or not repair.is_sound) and self._joined.isdisjoint(leader.mends):
                self._joined.update(leader.mends)
                self._enter_joint(self._own_sample(leader))
            elif leader.is_acceptable and self._is_finite(repair):
                return leader
            else:
                del self._ranked[0]
        return None

    def _promise(self, trial: Trial) -> tuple[float, str]:
        """A rough fit is ranked somewhat above its worth."""
        rough = trial.repair.skeleton not in self._polished and not trial.repair.parts
        return -trial.worth - rough * WEIGHTS.promise * abs(trial.worth), trial.repair.text

    def _is_finite(self, repair: Proposal) -> bool:
        return self._state.session.is_finite([*self._state.repairs, repair.text])

    def _parts(self, trial: Trial) -> list[Trial]:
        return separated(self._state, self._evaluator, trial) if trial.repair.parts else [trial]

    def _enter_joint(self, sentences: Sequence[Sentence]) -> None:
        sample = short_sample(sentences, max(3, len(self._first_sample) // 12))
        self._enter(joint_repair(self._state, self._evaluator, sample))

    def _challenge(self, leader: Trial) -> None:
        """Propose again for the leader's own sentences, if it came from others."""
        self._challenged.add(leader.repair.skeleton)
        if not self._is_sampled(leader):
            self._sample = self._own_sample(leader)
            fresh = self._state.model().rules(self._sample, BUDGETS.skeletons // 4)
            stale = {one.skeleton for one in fresh} - self._refitted
            self._tried -= {one.repair.text for one in self._ranked if one.repair.skeleton in stale}
            self._ranked = [one for one in self._ranked if one.repair.skeleton not in stale]
            self._enter(fresh)

    def _is_sampled(self, trial: Trial) -> bool:
        return 2 * len(set(self._sample).intersection(trial.mends)) > len(self._sample)

    def _own_sample(self, trial: Trial) -> list[Sentence]:
        return short_sample(trial.mends, BUDGETS.refitted_sentences)


def _rank(trial: Trial) -> tuple[float, str]:
    return -trial.worth, trial.repair.text


def _one_each(ranked: Sequence[Trial]) -> list[Trial]:
    """The best fit of each skeleton."""
    best: dict[str, Trial] = {}
    for trial in ranked:
        best.setdefault(trial.repair.skeleton, trial)
    return list(best.values())
