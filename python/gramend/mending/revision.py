"""Second thoughts: each accepted repair is judged again, given all the others."""

from __future__ import annotations

from gramend.mending.evaluator import evaluating
from gramend.mending.selection import show
from gramend.mending.settings import BUDGETS
from gramend.mending.state import State
from gramend.mending.sampling import spread
from gramend.progress import Progress


def revise(state: State, progress: Progress) -> bool:
    """Drop or replace repairs. True if that leaves sentences to mend again."""
    rules = [trial for trial in state.accepted if not trial.is_new_word]
    if not rules or len(state.accepted) < 2 or state.repairs == state.revised:
        return False
    failed, before = state.within_reach(state.failed), len(state.failing)
    size = state.affordable(BUDGETS.tried_steps, BUDGETS.tried_sentences)
    with evaluating(state, spread(failed, 2 * size), len(failed), size) as evaluator:
        for done, trial in enumerate(sorted(rules, key=lambda one: -one.repair.faults)):
            progress("revising", done, len(rules))
            others = [text for text in state.repairs if text != trial.repair.text]
            rivals = [one.repair for one in trial.rivals if state.allows(one.repair)]
            again = evaluator.measured(evaluator.trials([trial.repair, *rivals], others), others)
            best = max((one for one in again if one.is_acceptable), key=lambda one: one.worth, default=None)
            if best is None or best.repair != trial.repair:
                show("DROP", trial)
                state.drop(trial)
                if best:
                    show("INSTEAD", best)
                    state.accepted.append(best)
    state.revised = state.repairs
    state.reparse(failed)
    return len(state.failing) > before
