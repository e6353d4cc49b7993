"""Repairs for sentences that must fail, and parse."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from gramend import engine
from gramend.corpus.growth import split_by_parsing
from gramend.corpus.sentences import Sentence
from gramend.grammar import Grammar
from gramend.mending.decisions import read_decisions
from gramend.mending.replacing import can_replace, joined_entries, positions_of
from gramend.mending.results import Hypothesis, Mending
from gramend.progress import Progress, silent

_BY_HAND = "Change this rule by hand: it is in another file, or made by a goal."


def with_tightenings(
    mending: Mending, forbidden: Sequence[Sentence], jobs: int | None, progress: Progress = silent
) -> Mending:
    """Add the repairs that shut out `forbidden` and keep all that the other repairs mend."""
    grammar = mending.grammar
    admitted = split_by_parsing(grammar, list(dict.fromkeys(forbidden)), jobs)[0]
    if not admitted:
        return mending
    progress("tightening", 0, 0)
    added = [repair.plain_text for repair in mending.accepted]
    grown = grammar.extended(added)
    # An old rule that a repair takes in will be gone.
    fixed = [at for text in added for at in positions_of(grown, text, "subsumes")]
    unexplained = set(mending.unexplained)
    good = [words for words in mending.sentences if words not in unexplained]
    rejects = read_decisions(grammar).rejects
    accepted, others = [], []
    for found in tightenings(grown, good, admitted, fixed):
        choices = [one for one in (found, *found.rivals) if not rejects(one.text)]
        if choices and not choices[0].notes:
            accepted.append(choices.pop(0))
        others += choices
    result = replace(
        mending,
        accepted=(*accepted, *mending.accepted),
        alternatives=(*mending.alternatives, *others),
        admitted=tuple(admitted),
    )
    still = split_by_parsing(result.mended(), admitted, jobs)[0]
    return replace(result, still_admitted=tuple(still))


def tightenings(
    grammar: Grammar, good: Iterable[Sentence], bad: Sequence[Sentence], fixed: Iterable[int] = ()
) -> list[Hypothesis]:
    """Those that together shut out most of `bad` and none of `good`, sparing the rules `fixed`."""

    def hypothesis(reply: dict[str, Any]) -> Hypothesis:
        positions, old, new = zip(*reply["rules"], strict=True)
        terms = tuple((name, round(float(nats), 1)) for name, nats in reply["terms"].items())
        return Hypothesis(
            "\n".join(joined_entries(grammar, new)),
            grammar.rules[positions[0]].skeleton,
            "tightening",
            tuple(bad[number] for number in reply["shut_out"]),
            round(float(sum(reply["terms"].values())), 1),
            positions[0],
            terms,
            tuple(map(hypothesis, reply["rivals"])),
            notes=() if all(can_replace(grammar, at) for at in positions) else (_BY_HAND,),
            replaces=old,
        )

    kept = sorted(set(good))
    bad = sorted(set(bad).difference(kept))
    replies = engine.call(
        "revise.tighten", grammar=grammar.handle, good=kept, bad=bad, fixed=list(fixed)
    )
    return list(map(hypothesis, replies))
