"""One round of the learner: propose for a sample, and accept the best repairs one by one."""

from __future__ import annotations

from gramend.corpus.sentences import Sentence
from gramend.mending.contest import Contest, is_sound
from gramend.mending.evaluator import Evaluator, evaluating
from gramend.mending.sampling import short_sample, trial_sample
from gramend.mending.settings import BUDGETS, WEIGHTS
from gramend.mending.state import State


def learn_round(state: State) -> None:
    """It ends when what is left is far poorer than its best: new proposals may do better."""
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
    state.reparse(state.failing)


def _telling_sample(state: State, evaluator: Evaluator) -> list[Sentence]:
    """Most real sentences have several gaps, so half the sample is those with one sound repair."""
    size = state.sample_size()
    sample: dict[Sentence, None] = {}
    if len(state.failing) > 2 * size and (rules := state.session.sound_rules(state.repairs)):
        groups = evaluator.mended_by(rules, state.repairs)
        while len(sample) < size // 2 and any(groups):
            largest = max(groups, key=len)
            sample |= dict.fromkeys(short_sample(largest, BUDGETS.rivals))
            done = set(largest)
            groups = [[words for words in group if words not in done] for group in groups]
    others = [words for words in state.failing if words not in sample]
    return [*sample, *short_sample(others, size - len(sample))]
