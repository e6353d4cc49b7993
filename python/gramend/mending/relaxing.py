"""Relaxing an old rule, where a new one would repeat it but for one value."""

from dataclasses import replace

from gramend import engine
from gramend.mending.decisions import read_decisions
from gramend.mending.replacing import can_replace
from gramend.mending.results import Hypothesis, Mending


def with_twins_joined(mending: Mending) -> Mending:
    """The sentences stay the same, but none gets a tree from each of the two rules."""
    grammar, taken = mending.grammar, set[int]()
    rejects = read_decisions(grammar).rejects

    def joined(repair: Hypothesis) -> Hypothesis:
        is_twin = repair.nearest is not None and (
            grammar.rule(repair.nearest).skeleton == repair.skeleton
        )
        if repair.kind != "rule" or repair.definition or not is_twin:
            return repair
        position, text = engine.call("revise.twin", grammar=grammar.handle, text=repair.text)
        if not text or position in taken or rejects(text) or not can_replace(grammar, position):
            return repair
        taken.add(position)
        return replace(repair, text=text, kind="relaxation", nearest=position)

    return replace(mending, accepted=tuple(map(joined, mending.accepted)))
