"""Gaps that only occur together: no one rule mends a sentence, unless it is flat or a pun."""

from __future__ import annotations

from collections.abc import Sequence

from gramend.corpus.sentences import Sentence
from gramend.mending.evaluator import Evaluator, Trial
from gramend.mending.session import Proposal, unparsed
from gramend.mending.settings import BUDGETS
from gramend.mending.state import State


def joint_repair(state: State, evaluator: Evaluator, sample: Sequence[Sentence]) -> list[Proposal]:
    """Several repairs as one proposal, if they mend some of these sentences together.

    Rules that would join up fragments are assumed, the usual search finds what still lacks,
    and then every rule that can be spared is left out, the most doubtful first.
    """
    count = BUDGETS.skeletons // 3
    local = state.model().local_rules(sample, count)
    # With faulty rules too, anything would parse.
    least = min((part.faults for part in local), default=0)
    parts = [part for part in local if part.faults < least + 1][:count]
    assumed = [*state.repairs, *(part.text for part in parts)]
    if left := unparsed(sample, state.session.verdicts(sample, assumed)):
        with state.model().assuming(assumed) as model:
            parts += model.rules(left, count)[: count // 2]
    parts = sorted(
        filter(state.allows, parts), key=lambda part: (-part.faults, -part.price, part.text)
    )
    # A rule that each sentence needs twice completes none by one use.
    unary = [part for part in local if part.daughters == 1]
    if not (wanted := _mended(state, sample, parts)):
        return unary
    for part in list(parts):
        others = [other for other in parts if other is not part]
        if _mended(state, wanted, others) == wanted:
            parts = others
    if len(parts) < 2:
        return unary
    for place, part in enumerate(parts):
        others = parts[:place] + parts[place + 1 :]
        given = [*state.repairs, *(other.text for other in others)]
        with state.model().assuming(given) as model:
            fits = [part, *model.refitted([part], wanted)]
        trials = evaluator.measured(evaluator.trials(fits, given), given)
        if not trials:
            return []
        parts[place] = max(trials, key=lambda trial: trial.worth).repair
    return [as_one(parts), *unary]


def as_one(parts: Sequence[Proposal]) -> Proposal:
    """A proposal to add all of these."""
    return Proposal(
        text="\n".join(part.text for part in parts),
        skeleton="; ".join(part.skeleton for part in parts),
        words=tuple(word for part in parts for word in part.words),
        price=sum(part.price for part in parts),
        faults=sum(part.faults for part in parts) + len(parts) - 1,
        strain=max(part.strain for part in parts),
        daughters=0,
        is_entry=False,
        key=-1,
        parts=tuple(parts),
    )


def separated(state: State, evaluator: Evaluator, joint: Trial) -> list[Trial]:
    """The parts of a joint repair, each judged given the others. Nothing if one fails."""
    trials = []
    for part in joint.repair.parts:
        given = [*state.repairs, *(other.text for other in joint.repair.parts if other != part)]
        trials += evaluator.measured(evaluator.trials([part], given), given)
    sound = sum(trial.is_acceptable for trial in trials) == len(joint.repair.parts)
    return trials if sound else []


def _mended(
    state: State, sentences: Sequence[Sentence], parts: Sequence[Proposal]
) -> list[Sentence]:
    verdicts = state.session.verdicts(sentences, [*state.repairs, *(part.text for part in parts)])
    return [words for words, verdict in zip(sentences, verdicts, strict=True) if verdict]
