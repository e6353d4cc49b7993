"""One round of the learner: propose for a sample, and accept the best repairs one by one."""

from __future__ import annotations

from gramend.mending.contest import Contest, is_sound
from gramend.mending.evaluator import evaluating
from gramend.mending.sampling import short_sample, trial_sample
from gramend.mending.settings import BUDGETS, WEIGHTS
from gramend.mending.state import State


def learn_round(state: State) -> None:
    """It ends when what is left is far poorer than its best: new proposals may do better."""
    sample = short_sample(state.failing, state.sample_size())
    proposals = state.model(reweigh=True).rules(sample, max(BUDGETS.skeletons, len(sample) // 3))
    with evaluating(
        state, trial_sample(state.failing, state.target_count()), state.failing
    ) as evaluator:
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
