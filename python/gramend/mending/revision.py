"""Second thoughts: each accepted repair is judged again, given all the others."""

from __future__ import annotations

from dataclasses import replace

from gramend.mending.evaluator import Evaluator, Trial, evaluating
from gramend.mending.sampling import short_sample, trial_sample
from gramend.mending.settings import BUDGETS
from gramend.mending.state import State
from gramend.progress import Progress


def revise(state: State, progress: Progress) -> bool:
    """Drop, refit or replace repairs. True if that leaves more sentences to mend."""
    rules = [
        trial
        for trial in state.accepted
        if not trial.is_new_word and trial.repair.text not in state.dropped
    ]
    if not rules or len(state.accepted) < 2 or state.repairs == state.revised:
        return False
    failed, before = state.within_reach(state.failed), set(state.failing)
    with evaluating(state, trial_sample(failed, 4 * state.target_count()), failed) as evaluator:
        # Otherwise every repair would seem to mend nothing.
        if not evaluator.can_measure(state.repairs):
            rules = []
        for done, trial in enumerate(sorted(rules, key=lambda one: -one.repair.faults)):
            progress("revising", done, len(rules))
            better = _successor(state, evaluator, trial)
            if better is not trial:
                state.replace(trial, better)
    state.revised = state.repairs
    state.reparse(failed)
    return not before.issuperset(state.failing)


def _successor(state: State, evaluator: Evaluator, trial: Trial) -> Trial | None:
    """The trial itself if it still stands, or else what is better, if anything."""
    others = [text for text in state.repairs if text != trial.repair.text]
    if not (own := evaluator.measured(evaluator.trials([trial.repair], others), others)):
        return None
    # A label's later uses are no fault of its first.
    faults = min(own[0].effect.faults, trial.effect.faults)
    standing = replace(own[0], effect=replace(own[0].effect, faults=faults))
    candidates = [rival.repair for rival in trial.rivals]
    # Rules with one skeleton may be halves of a more general one.
    twins = [one for one in state.accepted if one.repair.skeleton == trial.repair.skeleton]
    if len(twins) > 1 or standing.effect.mended >= 2 * trial.effect.mended:
        size = min(BUDGETS.analysed_sentences)
        groups = [standing.mends if one is trial else one.mends for one in twins]
        sample = [words for group in groups for words in short_sample(group, size)]
        texts = {one.repair.text for one in twins}
        with state.model().assuming([text for text in others if text not in texts]) as model:
            candidates += model.refitted([trial.repair], sample)
    if any(one.text == trial.repair.text for one in candidates):
        candidates = [one for one in candidates if one.skeleton != trial.repair.skeleton]
    allowed = list(filter(state.allows, candidates))

    def beats(other: Trial) -> bool:
        if other.repair.skeleton == trial.repair.skeleton and other.mends == standing.mends:
            return True  # it was fitted to more instances
        # Measurements wobble, so what stands has the benefit of the doubt.
        clearly = other.worth > max(0, standing.worth) * (1 + 2 * BUDGETS.promise)
        return clearly and len(other.mends) >= len(standing.mends) * (1 - BUDGETS.promise)

    hopeful = map(evaluator.hopeful, evaluator.trials(allowed, others))
    measured = evaluator.measured(list(filter(beats, hopeful)), others)
    for other in sorted(filter(beats, measured), key=lambda one: -one.worth):
        if other.is_acceptable and state.is_safe([*others, other.repair.text]):
            rivals = (standing, *(one for one in trial.rivals if one.repair != other.repair))
            return replace(other, rivals=rivals[: BUDGETS.rivals])
    superseded = standing.effect.mended < trial.effect.mended and not standing.is_acceptable
    return None if superseded or standing.worth < -trial.repair.price else trial
