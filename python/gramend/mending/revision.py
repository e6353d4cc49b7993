"""Second thoughts: each accepted repair is judged again, given all the others.

An early choice was made while most sentences failed for other reasons too. Without it, its
sentences now have just the one gap, so they are searched again.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from gramend.corpus.sentences import Sentence
from gramend.mending.contest import Contest
from gramend.mending.evaluator import Evaluator, Trial, evaluating
from gramend.mending.sampling import short_sample, trial_sample
from gramend.mending.session import Proposal
from gramend.mending.settings import BUDGETS
from gramend.mending.state import State
from gramend.mending.together import as_one
from gramend.progress import Progress


def revise(state: State, progress: Progress) -> bool:
    """Drop, refit, replace or merge repairs. True if that leaves more sentences to mend."""
    rules = [
        trial
        for trial in state.accepted
        if not trial.is_new_word and trial.repair.text not in state.dropped
    ]
    if not rules or len(state.accepted) < 2 or state.repairs == state.revised:
        return False
    failed, before = state.within_reach(state.failed), set(state.failing)
    targets = trial_sample(failed, 4 * state.target_count())
    with evaluating(state, targets, failed, revising=True) as evaluator:
        revision = _Revision(state, evaluator)
        for done, trial in enumerate(sorted(rules, key=lambda one: -one.repair.faults)):
            progress("revising", done, len(rules))
            if trial in state.accepted:
                revision.reconsider(trial)
    state.revised = state.repairs
    state.reparse(failed)
    return not before.issuperset(state.failing)


class _Revision:
    def __init__(self, state: State, evaluator: Evaluator) -> None:
        self._state, self._evaluator = state, evaluator
        self._replaceable: dict[str, list[Trial]] = {}
        """For each skeleton, the accepted repairs whose sentences it could mend."""

    def reconsider(self, trial: Trial) -> None:
        """Drop or replace it, and then see whether one rule could do for it and others."""
        state = self._state
        own = self._evaluator.owed_to([trial.repair.text])
        if own is None:
            return
        if not own:
            state.replace([trial], None)
            return
        with state.without([trial]):
            sample = _sample(own)
            proposals = [rival.repair for rival in trial.rivals]
            proposals += state.model().rules(sample, BUDGETS.skeletons // 2)
            standing, better, rivals = self._contest([trial], own, sample, proposals)
        if better:
            state.replace([trial], trial := better)
        elif standing and _has_lost_its_case(trial, standing):
            state.replace([trial], None)
            return
        self._merge(trial, [trial.repair, *rivals])

    def _merge(self, trial: Trial, proposals: Sequence[Proposal]) -> None:
        """Repairs that each could give way to one skeleton may be special cases of one rule."""
        state = self._state
        groups: dict[tuple[Trial, ...], list[Proposal]] = {}
        for skeleton, proposal in {one.skeleton: one for one in proposals}.items():
            known = self._replaceable.setdefault(skeleton, [])
            known[:] = [*(one for one in known if one in state.accepted), trial]
            if len(known) > 1:
                groups.setdefault(tuple(known), []).append(proposal)
        for group in sorted(groups, key=len, reverse=True)[: BUDGETS.rivals]:
            if not (own := self._evaluator.owed_to([one.repair.text for one in group])):
                continue
            # The rule has to be fitted to each member's sentences, however few they are.
            sample = [*_sample(own), *(words for one in group for words in one.mends[:2])]
            sample = list(dict.fromkeys(sample))
            with state.without(group):
                fits = state.model().refitted(groups[group][: BUDGETS.rivals], sample)
                _, better, _ = self._contest(group, own, sample, fits)
            if better:
                state.replace(group, better)
                for one in groups[group]:
                    self._replaceable[one.skeleton].append(better)
                return

    def _contest(
        self,
        group: Sequence[Trial],
        own: Sequence[Sentence],
        sample: Sequence[Sentence],
        proposals: Sequence[Proposal],
    ) -> tuple[Trial | None, Trial | None, list[Proposal]]:
        """The group as measured now, what beats it, and all that could mend its sentences."""
        evaluator, others = self._evaluator, self._state.repairs
        contest = Contest(self._state, evaluator, sample, required=own)
        contest.enter(proposals)
        rivals = [one.repair for one in contest.standings()]
        repair = group[0].repair if len(group) == 1 else _joint(group)
        # A strain is only comparable with those of the same search.
        alike = [one for one in rivals if one.skeleton == repair.skeleton or repair.parts]
        repair = replace(repair, strain=(alike or [repair])[0].strain)
        measured = evaluator.measured(evaluator.trials([repair], others), others)
        if not measured:
            return None, None, rivals
        [standing] = measured
        if not repair.parts:
            contest.defend(standing)
        winner = contest.winner()
        if not winner or winner.repair.text == repair.text:
            return standing, None, rivals
        # Measurements wobble, so what stands has the benefit of the doubt.
        is_new = not repair.parts and winner.repair.skeleton != repair.skeleton
        if winner.worth <= standing.worth * (1 + is_new * BUDGETS.promise):
            return standing, None, rivals
        return standing, contest.repairs_of(winner)[0], rivals


def _has_lost_its_case(trial: Trial, now: Trial) -> bool:
    superseded = now.effect.mended < trial.effect.mended and not now.is_acceptable
    return superseded or now.worth < -trial.repair.price


def _joint(group: Sequence[Trial]) -> Proposal:
    """The repairs as one, with the faults of the one that a sentence is likely to need."""
    total = sum(one.effect.mended for one in group)
    faults = sum(one.effect.faults * one.effect.mended / total for one in group)
    return replace(as_one([one.repair for one in group]), faults=faults)


def _sample(sentences: Sequence[Sentence]) -> list[Sentence]:
    return short_sample(sentences, min(BUDGETS.analysed_sentences))
