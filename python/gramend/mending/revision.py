"""Second thoughts: each accepted repair is judged again, given all the others.

An early choice was made while most sentences failed for other reasons too. Without it, its
sentences now have just the one gap, so they are searched again.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from gramend.corpus.sentences import Sentence
from gramend.mending.contest import Contest
from gramend.mending.evaluator import Trial, evaluating
from gramend.mending.sampling import short_sample, spread, trial_sample
from gramend.mending.selection import fitted_rules
from gramend.mending.session import Proposal, unparsed
from gramend.mending.settings import BUDGETS
from gramend.mending.state import State
from gramend.mending.together import as_one
from gramend.progress import Progress


def revise(state: State, progress: Progress) -> bool:
    """Drop, refit, replace or merge repairs. True if that leaves more sentences to mend."""
    rules = [trial for trial in state.accepted if not trial.is_new_word]
    if not rules or len(state.accepted) < 2 or state.repairs == state.revised:
        return False
    failed, before = state.within_reach(state.failed), set(state.failing)
    revision = _Revision(state, [words for words in failed if words not in before])
    for label in state.session.free_labels():
        revision.reconsider_role(label)
    for done, trial in enumerate(sorted(rules, key=lambda one: -one.repair.faults)):
        progress("revising", done, len(rules))
        if trial in state.accepted:
            revision.reconsider(trial)
    revision.drop_spare()
    state.revised = state.repairs
    doubtful = before.union(revision.endangered)
    state.reparse([words for words in failed if words in doubtful])
    return not before.issuperset(state.failing)


class _Revision:
    def __init__(self, state: State, mended: Sequence[Sentence]) -> None:
        self._state = state
        self._uses: dict[Sentence, set[str]] = {}
        """The repairs in each mended sentence's likeliest tree."""
        self._note_uses(mended)
        self.endangered: list[Sentence] = []
        """Those whose tree had a repair that is gone."""
        self._replaceable: dict[str, list[Trial]] = {}
        """For each skeleton, the accepted repairs whose sentences it could mend."""

    def reconsider(self, trial: Trial) -> None:
        """Drop or replace it, and then see whether one rule could do for it and others."""
        if not (own := self._owed_to([trial])):
            self._replace([trial], None)
            return
        reviewed, is_back = self._state.reviewed, trial.repair.text in self._state.dropped
        if 0.8 < len(own) / reviewed.get(trial.repair.text, inf) < 1.25:
            self._merge(trial, [trial.repair])
            return
        with self._state.without([trial]):
            sample = _sample(own)
            proposals = [rival.repair for rival in trial.rivals]
            proposals += self._state.model().rules(sample, BUDGETS.skeletons // 2)
            standing, better, rivals = self._contest([trial], own, sample, proposals)
        if better:
            self._replace([trial], trial := better)
        elif standing and not is_back and _has_lost_its_case(trial, standing):
            self._replace([trial], None)
            return
        reviewed[trial.repair.text] = len(own)
        self._merge(trial, [trial.repair, *rivals])

    def reconsider_role(self, label: str) -> None:
        """A free label's first use set the price of its others, and may have been a pun."""
        state = self._state
        group = [one for one in state.accepted if one.repair.takes(label)]
        if not group or label in state.reviewed or not (own := self._owed_to(group)):
            return
        state.reviewed[label] = len(own)
        targets = trial_sample(own, state.target_count())
        with state.without(group), evaluating(state, targets, own, replacing=group) as evaluator:
            contest = Contest(state, evaluator, jointly=False)
            rules = [one for one in state.session.sound_rules(state.repairs) if one.takes(label)]
            contest.enter(fitted_rules(state, evaluator, rules))
            contest.enter(one.repair for one in group)
            if not (winner := contest.winner()):
                return
            # Coordination is one schema, whatever it joins.
            schema = [one for one in contest.standings() if _coordinates(one.repair)]
            schema = [one for one in evaluator.measured(schema, state.repairs) if one.is_acceptable]
            if sum(one.worth for one in schema) > winner.worth:
                winner = max(schema, key=lambda one: one.worth)
            known = winner.repair.skeleton in {one.repair.skeleton for one in group}
            if known or not state.is_safe([*state.repairs, winner.repair.text]):
                return
            [better] = contest.repairs_of(winner)
        # The others may come back, at their new price.
        self._replace(group, better, for_good=False)

    def drop_spare(self) -> None:
        """A replacement may have taken over from a repair that was judged before it."""
        for trial in [one for one in self._state.accepted if not one.is_new_word]:
            if self.endangered and not self._is_needed(trial):
                self._replace([trial], None)

    def _merge(self, trial: Trial, proposals: Sequence[Proposal]) -> None:
        """Repairs that each could give way to one skeleton may be special cases of one rule."""
        state = self._state
        groups: dict[tuple[Trial, ...], list[Proposal]] = {}
        for skeleton, proposal in {one.skeleton: one for one in proposals}.items():
            known = self._replaceable.setdefault(skeleton, [])
            known[:] = dict.fromkeys([*(one for one in known if one in state.accepted), trial])
            if len(known) > 1:
                groups.setdefault(tuple(known), []).append(proposal)
        for group in sorted(groups, key=len, reverse=True)[: BUDGETS.rivals]:
            if not (own := self._owed_to(group)):
                continue
            # The rule has to be fitted to each member's sentences, however few they are.
            sample = [*_sample(own), *(words for one in group for words in one.mends[:2])]
            sample = list(dict.fromkeys(sample))
            with state.without(group):
                fits = state.model().refitted(groups[group][: BUDGETS.rivals], sample)
                _, better, _ = self._contest(group, own, sample, fits)
            if (
                better
                and self._does_for_each(group, better)
                and not self._adds_trees(group, better, own)
            ):
                self._replace(group, better)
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
        state, others = self._state, self._state.repairs
        targets = trial_sample(own, state.target_count())
        size = min(state.probe_count(), max(min(BUDGETS.probes), 8 * len(targets)))
        with evaluating(state, targets, own, size, replacing=group) as evaluator:
            contest = Contest(state, evaluator, sample, required=targets, jointly=False)
            contest.enter(proposals)
            rivals = [one.repair for one in contest.standings()]
            repair = group[0].repair if len(group) == 1 else _joint(group)
            if repair.parts and not rivals:
                return None, None, []
            # A strain is only comparable with those of the same search.
            alike = [one for one in rivals if one.skeleton == repair.skeleton or repair.parts]
            repair = replace(repair, strain=(alike or [repair])[0].strain)
            if not (measured := evaluator.measured(evaluator.trials([repair], others), others)):
                return None, None, rivals
            [standing] = measured
            if not repair.parts:
                contest.defend(standing)
            winner = contest.winner()
            if not winner or winner.repair.text == repair.text:
                return standing, None, rivals
            # Measurements wobble. The benefit of the doubt goes to fewer rules, or what stands.
            margin = BUDGETS.promise / (1 + (winner.repair.skeleton == repair.skeleton))
            if winner.worth <= standing.worth * (1 - margin if repair.parts else 1 + margin):
                return standing, None, rivals
            return standing, contest.repairs_of(winner)[0], rivals

    def _does_for_each(self, group: Sequence[Trial], better: Trial) -> bool:
        """The sentences of a small member could be lost among those of a large one."""
        repairs = [one.repair.text for one in self._state.accepted if one not in group]
        for one in group:
            own = spread(self._owed_to([one]), BUDGETS.skeletons)
            verdicts = self._state.session.verdicts(own, [*repairs, better.repair.text])
            if 2 * len(unparsed(own, verdicts)) > len(own):
                return False
        return True

    def _adds_trees(self, group: Sequence[Trial], better: Trial, own: Sequence[Sentence]) -> bool:
        """One rule is no simpler than several if it gives their sentences far more trees."""
        session, sample = (
            self._state.session,
            [words[:] for words in spread(own, BUDGETS.skeletons)],
        )
        before = session.tree_counts(sample, self._state.repairs)
        with self._state.without(group):
            after = session.tree_counts(sample, [*self._state.repairs, better.repair.text])
        return sum(after) > (1 + 2 * BUDGETS.promise) * sum(before)

    def _owed_to(
        self, group: Sequence[Trial], among: Sequence[Sentence] | None = None
    ) -> list[Sentence]:
        """The sentences that fail without these repairs."""
        others = [one.repair.text for one in self._state.accepted if one not in group]
        users = self._users(group) if among is None else among
        return unparsed(users, self._state.session.verdicts(users, others))

    def _is_needed(self, trial: Trial) -> bool:
        few = spread(self._users([trial]), BUDGETS.rivals)
        return bool(self._owed_to([trial], few) or self._owed_to([trial]))

    def _users(self, group: Sequence[Trial]) -> list[Sentence]:
        texts = {one.repair.text for one in group}
        return [words for words, used in self._uses.items() if not used.isdisjoint(texts)]

    def _replace(self, group: Sequence[Trial], better: Trial | None, for_good: bool = True) -> None:
        users = self._users(group)
        self._state.replace(group, better, for_good)
        self.endangered += users
        self._note_uses(users)

    def _note_uses(self, sentences: Sequence[Sentence]) -> None:
        repairs = self._state.repairs
        used = self._state.session.repairs_used(sentences, repairs)
        for words, places in zip(sentences, used, strict=True):
            self._uses[words] = {repairs[place] for place in places}


def _coordinates(repair: Proposal) -> bool:
    mother, _, *daughters = repair.skeleton.split()
    return len(daughters) == 3 and daughters[0] == daughters[2] == mother


def _has_lost_its_case(trial: Trial, now: Trial) -> bool:
    superseded = 2 * now.effect.mended < trial.effect.mended and not now.is_acceptable
    return superseded or now.worth < -trial.repair.price


def _joint(group: Sequence[Trial]) -> Proposal:
    """The repairs as one, with the faults of the one that a sentence is likely to need."""
    total = sum(one.effect.mended for one in group)
    faults = sum(one.effect.faults * one.effect.mended / total for one in group)
    return replace(as_one([one.repair for one in group]), faults=faults)


def _sample(sentences: Sequence[Sentence]) -> list[Sentence]:
    return short_sample(sentences, min(BUDGETS.analysed_sentences))
