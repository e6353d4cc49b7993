"""Finding the best next repair. Only those that lead are measured in full and refined."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gramend.corpus.sentences import Sentence
from gramend.mending.evaluator import Evaluator, Trial
from gramend.mending.sampling import short_sample
from gramend.mending.session import Proposal
from gramend.mending.settings import BUDGETS, WEIGHTS
from gramend.mending.state import State
from gramend.mending.together import joint_repair, separated


class Contest:
    """Proposals, on top of the repairs accepted so far. `sample` is what they were made for.

    If there are `required` sentences, only repairs that mend nearly all of them compete. Several
    may compete `jointly` against a leader that is flat or faulty.
    """

    def __init__(
        self,
        state: State,
        evaluator: Evaluator,
        sample: Sequence[Sentence] = (),
        required: Sequence[Sentence] = (),
        jointly: bool = True,
    ) -> None:
        self._state, self._evaluator, self._sample = state, evaluator, sample
        self._required, self._jointly = set(required), jointly
        self._ranked: list[Trial] = []
        self._entered: set[str] = set()
        self._challenged: set[str] = set()
        self._refitted: set[str] = set()
        self._edited: dict[str, str] = {}
        self._finite: set[str] = set()
        self._looping: set[str] = set()
        self._joined: set[Sentence] = set()

    def enter(self, proposals: Iterable[Proposal]) -> None:
        """Try those that are new. Of two with one text, the cheaper counts."""
        cheapest = {one.text: one for one in sorted(proposals, key=lambda one: -one.price)}
        new = [one for text, one in cheapest.items() if text not in self._entered]
        self._entered.update(cheapest)
        allowed = list(filter(self._state.allows, new))
        spare = BUDGETS.promise * len(self._required)
        self._ranked += [
            trial
            for trial in self._evaluator.trials(allowed, self._state.repairs)
            if len(self._required.difference(trial.mends)) <= spare
        ]

    def defend(self, standing: Trial) -> None:
        """Enter a repair that was accepted earlier."""
        self._entered.add(standing.repair.text)
        self._ranked = [one for one in self._ranked if one.repair.text != standing.repair.text]
        self._ranked.append(standing)

    def enter_jointly(self, sentences: Sequence[Sentence]) -> None:
        """Try to mend these sentences with several repairs at once."""
        self._joined.update(sentences)
        sample = short_sample(sentences, max(3, self._state.sample_size() // 12))
        self.enter(joint_repair(self._state, self._evaluator, sample))

    def standings(self) -> list[Trial]:
        """The best fit of each skeleton, best first."""
        best: dict[str, Trial] = {}
        for trial in sorted(self._ranked, key=lambda one: -one.worth):
            best.setdefault(trial.repair.skeleton, trial)
        return list(best.values())

    def winner(self) -> Trial | None:
        """The best acceptable repair."""
        while self._ranked:
            self._ranked = sorted(map(self._evaluator.hopeful, self._ranked), key=self._promise)
            leader = self._ranked[0]
            if leader.worth < -leader.repair.price / 2:
                break
            if not self._is_finite(leader):
                continue
            if self._refine(leader):
                continue
            if leader.worth <= 0:
                break
            for trial in (*self._wider(leader), leader):
                repairs = [*self._state.repairs, trial.repair.text]
                safe = trial.is_acceptable and self._state.is_safe(repairs)
                if safe and self.repairs_of(trial, rivals=0):
                    return trial
            del self._ranked[0]
        return None

    def repairs_of(self, winner: Trial, rivals: int = BUDGETS.rivals) -> list[Trial]:
        """The winner, or each of its parts, with the next best for the same sentences."""
        parts = separated(self._state, self._evaluator, winner) if winner.repair.parts else [winner]
        own = set(winner.mends)
        close = [
            one
            for one in self.standings()
            if one.repair.skeleton != winner.repair.skeleton
            and not one.repair.parts
            and 2 * len(own.intersection(one.mends)) >= len(own)
        ][:rivals]
        return [replace(part, rivals=tuple(self._all_measured(close))) for part in parts]

    def _wider(self, leader: Trial) -> list[Trial]:
        """Fits of its skeleton that are nearly as good, and for which more sentences speak."""
        bar = leader.worth * (1 - BUDGETS.promise)
        close = [
            trial
            for trial in self._ranked
            if trial.repair.skeleton == leader.repair.skeleton
            and len(trial.mends) > len(leader.mends) + 1
            and trial.worth > bar
        ]
        return [trial for trial in self._all_measured(close) if trial.worth > bar]

    def _all_measured(self, trials: Sequence[Trial]) -> list[Trial]:
        unmeasured = [trial for trial in trials if not trial.measured]
        measured = [trial for trial in trials if trial.measured]
        measured += self._evaluator.measured(unmeasured, self._state.repairs)
        return sorted(measured, key=lambda trial: -trial.worth)

    def _promise(self, trial: Trial) -> tuple[float, str]:
        rough = not trial.repair.parts and trial.repair.skeleton not in self._edited.values()
        return -trial.worth - rough * BUDGETS.promise * abs(trial.worth), trial.repair.text

    def _is_finite(self, leader: Trial) -> bool:
        """If not, it leaves. The first of its skeleton gets edits, which may break the cycle."""
        repair, state = leader.repair, self._state
        if repair.text in self._finite or state.session.is_finite([*state.repairs, repair.text]):
            self._finite.add(repair.text)
            return True
        del self._ranked[0]
        if not repair.parts and repair.skeleton not in self._looping:
            self._looping.add(repair.skeleton)
            self.enter(state.model().refitted([repair], _own_sample(leader)))
            self.enter(state.model().edited(repair, BUDGETS.edits))
        return False

    def _refine(self, leader: Trial) -> bool:
        """Take the next step that might find something better. False if none is left."""
        repair = leader.repair
        if not leader.measured:
            self._ranked[:1] = self._evaluator.measured([leader], self._state.repairs)
        elif repair.parts:
            return False
        elif repair.skeleton not in self._challenged:
            self._challenge(leader)
        elif repair.skeleton not in self._refitted:
            self._refitted.add(repair.skeleton)
            own = self._sample if self._is_sampled(leader) else _own_sample(leader)
            self.enter(self._state.model().refitted([repair], own))
        elif repair.text not in self._edited and self._edit_rounds(repair) < BUDGETS.edits:
            self._edited[repair.text] = repair.skeleton
            # To shut a sentence out, any constraint will do, however unlikely.
            count = BUDGETS.edits ** (2 if leader.effect.forbidden else 1)
            self.enter(self._state.model().edited(repair, count))
        elif not self._jointly or not self._joined.isdisjoint(leader.mends):
            return False
        elif repair.daughters > 2 or not is_sound(repair):
            self.enter_jointly(leader.mends)
        else:
            return False
        return True

    def _edit_rounds(self, repair: Proposal) -> int:
        return list(self._edited.values()).count(repair.skeleton)

    def _gap_sample(self, leader: Trial) -> list[Sentence]:
        """The leader may be a special case, so the sentences of its wider rivals count too."""
        own = set(leader.mends)
        wider = [
            one
            for one in self.standings()[: BUDGETS.skeletons // 4]
            if 4 * len(own.intersection(one.mends)) >= 3 * max(len(own), len(one.mends) * 2 // 3)
        ]
        gap = dict.fromkeys(words for one in (leader, *wider) for words in one.mends)
        return short_sample(list(gap), min(BUDGETS.analysed_sentences))

    def _challenge(self, leader: Trial) -> None:
        """Propose again for the leader's own sentences, if it was proposed for others."""
        self._challenged.add(leader.repair.skeleton)
        if self._is_sampled(leader):
            return
        self._sample = self._gap_sample(leader)
        fresh = self._state.model().rules(self._sample, BUDGETS.skeletons // 2)
        if all(one.skeleton != leader.repair.skeleton for one in fresh):
            fresh += self._state.model().refitted([leader.repair], self._sample)
        stale = {one.skeleton for one in fresh} - self._refitted
        self._entered -= {one.repair.text for one in self._ranked if one.repair.skeleton in stale}
        self._ranked = [one for one in self._ranked if one.repair.skeleton not in stale]
        self.enter(fresh)

    def _is_sampled(self, trial: Trial) -> bool:
        if self._required:
            return True
        return 2 * len(set(self._sample).intersection(trial.mends)) > len(self._sample)


def is_sound(repair: Proposal) -> bool:
    """Whether its faults leave it most of its worth."""
    return WEIGHTS.faults * repair.faults < 0.5


def _own_sample(trial: Trial) -> list[Sentence]:
    return short_sample(trial.mends, min(BUDGETS.analysed_sentences))
