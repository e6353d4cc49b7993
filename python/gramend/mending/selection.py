"""One round of the learner: propose for a sample, and accept the best repairs one by one."""

from __future__ import annotations

from gramend.corpus.sentences import Sentence
from gramend.mending.contest import Contest, is_sound
from gramend.mending.evaluator import Evaluator, evaluating
from gramend.mending.sampling import by_suspect_word, short_sample, trial_sample
from gramend.mending.settings import BUDGETS, WEIGHTS
from gramend.mending.state import State


def learn_round(state: State) -> bool:
    """It ends when what is left is far poorer than its best: new proposals may do better.

    False if it accepts nothing.
    """
    with evaluating(
        state, trial_sample(state.failing, state.target_count()), state.failing
    ) as evaluator:
        sample = _telling_sample(state, evaluator)
        count = max(BUDGETS.skeletons, len(sample) // 3)
        proposals = state.model(reweigh=True).rules(sample, count)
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


def _telling_sample(state: State, evaluator: Evaluator) -> list[Sentence]:
    """Most real sentences have several gaps, so part of a sample is those that share a likely one."""
    size, failing = state.sample_size(), state.failing
    if len(failing) <= 2 * size:
        return short_sample(failing, size)
    failing = [words for words in failing if words not in state.fruitless] or failing
    sample: dict[Sentence, None] = {}
    if rules := state.session.sound_rules(state.repairs):
        groups = evaluator.mended_by(rules, state.repairs)
        while len(sample) < size // 3 and any(groups):
            largest = max(groups, key=len)
            sample |= dict.fromkeys(short_sample(largest, BUDGETS.rivals))
            done = set(largest)
            groups = [[words for words in group if words not in done] for group in groups]
    if state.looks_hard:
        for group in by_suspect_word(failing, state.sentences):
            if len(sample) >= 2 * size // 3:
                break
            sample |= dict.fromkeys(group[: BUDGETS.rivals])
    others = [words for words in failing if words not in sample]
    return [*sample, *short_sample(others, size - len(sample))]
