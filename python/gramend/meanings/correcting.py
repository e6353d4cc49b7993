"""Another meaning for a rule that the grammar has, where sentences parse and are misread."""

from __future__ import annotations

from dataclasses import replace

from gramend import engine
from gramend.mending.decisions import read_decisions
from gramend.mending.learned import learned_positions
from gramend.mending.replacing import can_replace
from gramend.mending.results import Hypothesis, Mending
from gramend.mending.sampling import spread

_SENTENCES = 24
_ROUNDS = 8
_RUNNERS_UP = 3


def with_corrections(mending: Mending) -> Mending:
    """Add the changes of meaning that put misread sentences right, and no other one wrong."""
    for _ in range(_ROUNDS):
        if not mending.misread:
            break
        before = {one[:2] for one in mending.misread}
        sound = []
        for correction in _corrections(mending):
            trial = replace(mending, accepted=(correction, *mending.accepted))
            if (after := {one[:2] for one in trial.misread}) < before:
                sound.append(replace(correction, mends=tuple(sorted(w for w, _ in before - after))))
        sound.sort(key=lambda one: -len(one.mends))
        # One sentence is likelier to have a slip in its meaning than the author's rule is.
        learned = learned_positions(mending.grammar)
        if not sound or (len(sound[0].mends) < 2 and sound[0].nearest not in learned):
            return replace(mending, alternatives=(*mending.alternatives, *sound[:_RUNNERS_UP]))
        mending = replace(mending, accepted=(sound[0], *mending.accepted))
    return mending


def _corrections(mending: Mending) -> list[Hypothesis]:
    """Likeliest first. A rule that `learn` wrote is likelier to be wrong than the author's."""
    grammar = mending.grammar
    wrong = {(one.words, one.wanted) for one in mending.misread}
    sample = {
        words
        for misread in (True, False)
        for words in spread(
            [pair[0] for pair in mending.meanings if (pair in wrong) == misread], _SENTENCES
        )
    }
    taken = [one for one in mending.accepted if one.kind in ("meaning", "relaxation")]
    replies = engine.call(
        "meanings.correct",
        grammar=grammar.handle,
        fixed=[one.plain_text for one in mending.accepted],
        spared=[one.nearest for one in taken],
        learned=learned_positions(grammar),
        sentences=[pair for pair in mending.meanings if pair[0] in sample],
    )
    rejects = read_decisions(grammar).rejects
    return [
        Hypothesis(
            text,
            grammar.rules[position].skeleton,
            "meaning",
            (),
            0,
            position,
            notes=tuple(notes),
            replaces=(old,),
            meaning=verdict,
        )
        for position, old, text, verdict, notes in replies
        if can_replace(grammar, position) and not rejects(text) and verdict != "wrong"
    ]
