"""Repairs for sentences that must fail, and parse."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from gramend import engine
from gramend.corpus.growth import split_by_parsing
from gramend.corpus.sentences import Sentence
from gramend.files import FilePath
from gramend.grammar import Grammar
from gramend.mending.decisions import read_decisions
from gramend.mending.replacing import can_replace, in_style_of, joined_entries, positions_of
from gramend.mending.results import Hypothesis, Mending
from gramend.progress import Progress

_BY_HAND = "Change this rule by hand: it is in another file, or made by a goal."
_STRANDS = "It leaves other rules or entries without a use; `gramend check` lists them."


def with_tightenings(
    mending: Mending,
    forbidden: Sequence[Sentence],
    learner: Callable[[Grammar], Mending],
    jobs: int | None,
    constraints: FilePath | None,
    progress: Progress,
) -> Mending:
    """Add the repairs that shut out `forbidden` and keep all that the other repairs mend.

    Those may rest on the very fault, so `learner` may be asked for others once that is gone.
    """
    admitted = split_by_parsing(mending.grammar, list(dict.fromkeys(forbidden)), jobs)[0]
    if not admitted:
        return mending
    progress("tightening", 0, 0)
    mending = replace(mending, admitted=tuple(admitted))
    last = _tightened(mending, jobs, constraints)
    if not last.still_admitted or not mending.accepted:
        return last
    bare = replace(mending, accepted=(), alternatives=(), unexplained=mending.failing)
    first = _tightened(bare, jobs, constraints)
    if len(first.still_admitted) >= len(last.still_admitted):
        return last
    rest = learner(first.mended())
    if len(rest.unexplained) > len(last.unexplained):
        return last
    return replace(
        first,
        accepted=first.accepted + rest.accepted,
        alternatives=rest.alternatives + first.alternatives,
        unexplained=rest.unexplained,
        doubtful=rest.doubtful,
        still_admitted=rest.still_admitted,
    )


def _tightened(mending: Mending, jobs: int | None, constraints: FilePath | None) -> Mending:
    grammar, admitted = mending.grammar, mending.admitted
    added = [repair.plain_text for repair in mending.accepted]
    grown = grammar.extended(added)
    # An old rule that a repair takes in will be gone.
    fixed = [at for text in added for at in positions_of(grown, text, "subsumes")]
    unexplained = set(mending.unexplained)
    good = [words for words in mending.sentences if words not in unexplained]
    rejects = read_decisions(grammar).rejects
    accepted, others = [], []
    for found in tightenings(grown, good, admitted, fixed, constraints):
        choices = [one for one in (found, *found.rivals) if not rejects(one.text)]
        if choices and _BY_HAND not in choices[0].notes:
            accepted.append(choices.pop(0))
        others += choices
    result = replace(
        mending,
        accepted=(*accepted, *mending.accepted),
        alternatives=(*mending.alternatives, *others),
    )
    still = split_by_parsing(result.mended(), admitted, jobs)[0]
    return replace(result, still_admitted=tuple(still))


def tightenings(
    grammar: Grammar,
    good: Iterable[Sentence],
    bad: Sequence[Sentence],
    fixed: Sequence[int],
    constraints: FilePath | None,
) -> list[Hypothesis]:
    """Those that together shut out most of `bad` and none of `good`, sparing the rules `fixed`."""

    def hypothesis(reply: dict[str, Any]) -> Hypothesis:
        positions, old, new = zip(*reply["rules"], strict=True)
        terms = tuple((name, round(float(nats), 1)) for name, nats in reply["terms"].items())
        text = "\n".join(joined_entries(grammar, new))
        notes = [_STRANDS] * (reply["terms"]["stranded"] < 0)
        if all(can_replace(grammar, at) for at in positions):
            text = in_style_of(grammar, positions, text)
        else:
            notes.append(_BY_HAND)
        return Hypothesis(
            text,
            grammar.rules[positions[0]].skeleton,
            "tightening",
            tuple(bad[number] for number in reply["shut_out"]),
            round(float(sum(reply["terms"].values())), 1),
            positions[0],
            terms,
            tuple(map(hypothesis, reply["rivals"])),
            notes=tuple(notes),
            replaces=old,
        )

    kept = sorted(set(good))
    bad = sorted(set(bad).difference(kept))
    replies = engine.call(
        "revise.tighten",
        grammar=grammar.handle,
        good=kept,
        bad=bad,
        fixed=fixed,
        constraints=constraints and os.fspath(constraints),
    )
    return list(map(hypothesis, replies))
