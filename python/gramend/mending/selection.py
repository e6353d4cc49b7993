"""One round of the learner: propose for a sample, and accept the best repairs one by one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from gramend.corpus.sentences import Sentence
from gramend.mending.contest import Contest, is_sound
from gramend.mending.evaluator import Evaluator, evaluating
from gramend.mending.sampling import by_suspect_word, short_sample, trial_sample
from gramend.mending.session import Proposal
from gramend.mending.settings import BUDGETS, WEIGHTS
from gramend.mending.state import State


def learn_round(state: State) -> bool:
    """It ends when what is left is far poorer than its best: new proposals may do better.

    False if it accepts nothing.
    """
    with evaluating(
        state, trial_sample(state.failing, state.target_count()), state.failing
    ) as evaluator:
        sample = _telling_sample(state)
        count = max(BUDGETS.skeletons, len(sample) // 3)
        proposals = state.model(reweigh=True).rules(sample, count)
        if len(state.failing) > 2 * len(sample):  # the very best rule might go unseen
            sound = state.session.sound_rules(state.repairs)
            unseen = [rule for rule in sound if rule.skeleton not in state.pool]
            proposals += fitted_rules(state, evaluator, unseen)
        best = 0.0
        while True:
            contest = Contest(state, evaluator, () if best else sample)
            contest.enter(proposals)
            contest.enter(state.pool.values())
            winner = contest.winner()
            if (
                not winner
                and not best
                and len(state.failing) > WEIGHTS.noise * len(state.sentences)
            ):
                contest.enter_jointly(sample)
                winner = contest.winner()
            state.doubtful = [one for one in contest.standings() if not one.repair.parts]
            repairs = [one.repair for one in state.doubtful]
            state.pool |= {repair.skeleton: repair for repair in repairs if is_sound(repair)}
            if not winner or winner.worth * BUDGETS.falling_off < best:
                break
            state.accepted += contest.repairs_of(winner)
            best, proposals = max(best, winner.worth), repairs[: BUDGETS.skeletons]
            if winner.effect.mended == winner.effect.failing:
                state.doubtful = []
                break
    if best:
        state.reparse(state.failing)
    else:
        state.fruitless.update(sample)
    return bool(best)


def fitted_rules(state: State, evaluator: Evaluator, bare: Sequence[Proposal]) -> list[Proposal]:
    """The most promising of these rules without features, each fitted to its own sentences."""
    # They have faults that their fits will not have.
    trials = evaluator.trials([replace(rule, faults=0) for rule in bare], state.repairs)
    size = min(BUDGETS.analysed_sentences) // 2
    return [
        fit
        for trial in sorted(trials, key=lambda trial: -trial.worth)[: BUDGETS.skeletons]
        if trial.worth > 0
        for fit in state.model().refitted([trial.repair], short_sample(trial.mends, size))
    ]


def _telling_sample(state: State) -> list[Sentence]:
    """Among many gaps, part of a sample is sentences that are likely to share one."""
    size, failing = state.sample_size(), state.failing
    if len(failing) <= 2 * size:
        return short_sample(failing, size)
    failing = [words for words in failing if words not in state.fruitless] or failing
    sample: dict[Sentence, None] = {}
    if state.looks_hard:
        for group in by_suspect_word(failing, state.sentences):
            if len(sample) >= size // 2:
                break
            sample |= dict.fromkeys(group[: BUDGETS.rivals])
    others = [words for words in failing if words not in sample]
    return [*sample, *short_sample(others, size - len(sample))]
