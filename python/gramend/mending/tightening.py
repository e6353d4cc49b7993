"""Repairs for sentences that must fail, and parse."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from gramend import engine
from gramend.corpus.growth import split_by_parsing
from gramend.corpus.sentences import Sentence
from gramend.files import FilePath
from gramend.grammar import Grammar
from gramend.mending.decisions import read_decisions
from gramend.mending.replacing import can_replace, in_style_of, joined_entries
from gramend.mending.results import Hypothesis, Mending
from gramend.progress import Progress

_BY_HAND = "Change this rule by hand: it is in another file, or made by a goal."
_STRANDS = "It leaves other rules or entries without a use; `gramend check` lists them."


def tighten(
    grammar: Grammar,
    good: Sequence[Sentence],
    forbidden: Sequence[Sentence],
    jobs: int | None,
    constraints: FilePath | None,
    progress: Progress,
) -> Mending:
    """The repairs that shut out `forbidden`, and leave each of `good` that parses a tree.

    They come before any others, which could rest on the very fault, or be blocked by it.
    """
    admitted = split_by_parsing(grammar, list(dict.fromkeys(forbidden)), jobs)[0]
    if not admitted:
        return Mending(grammar, (), (), (), (), ())
    progress("tightening", 0, 0)
    rejects = read_decisions(grammar).rejects
    accepted, others = [], []
    for found in _tightenings(grammar, good, admitted, constraints):
        choices = [one for one in (found, *found.rivals) if not rejects(one.text)]
        if choices and _BY_HAND not in choices[0].notes:
            accepted.append(choices.pop(0))
        others += choices
    return Mending(grammar, (), (), tuple(accepted), tuple(others), (), admitted=tuple(admitted))


def followed_by(tightened: Mending, rest: Mending, jobs: int | None) -> Mending:
    """One result for the tightenings and for what was learned on top of them."""
    if not tightened.admitted:
        return rest

    def renumbered(repairs: Iterable[Hypothesis]) -> tuple[Hypothesis, ...]:
        return tuple(one.renumbered(rest.grammar, tightened.grammar) for one in repairs)

    return replace(
        rest,
        grammar=tightened.grammar,
        accepted=tightened.accepted + renumbered(rest.accepted),
        alternatives=renumbered(rest.alternatives) + tightened.alternatives,
        doubtful=renumbered(rest.doubtful),
        admitted=tightened.admitted,
        still_admitted=tuple(split_by_parsing(rest.mended(), tightened.admitted, jobs)[0]),
    )


def _tightenings(
    grammar: Grammar,
    good: Iterable[Sentence],
    bad: Sequence[Sentence],
    constraints: FilePath | None,
) -> list[Hypothesis]:
    def hypothesis(reply: dict[str, Any]) -> Hypothesis:
        positions, old, new = zip(*reply["rules"], strict=True)
        terms = tuple((name, round(float(nats), 1)) for name, nats in reply["terms"].items())
        text = "\n".join(joined_entries(grammar, new))
        notes = [_STRANDS] * (reply["terms"]["stranded"] < 0)
        if can_replace(grammar, *positions):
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
        constraints=constraints and os.fspath(constraints),
    )
    return list(map(hypothesis, replies))
