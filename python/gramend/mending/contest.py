"""Choosing among proposals in heats, so that only the close ones get a careful fit and trial."""

from __future__ import annotations

import math
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace

from gramend.corpus.sentences import Sentence
from gramend.mending.judging import GLANCE, THOROUGH, Court, Judgement, estimate
from gramend.mending.session import Proposal

_LIKELIEST = 8
_SIMPLEST = 2
_FAMILIAR = 2
_REFITS = 5
_VARIANTS = 4
_FINALISTS = 6
_GLANCE_ERROR = 3.5
"""How far a glance may undersell a score, times the square root of the sentences mended."""
_LEEWAY = 3
"""Among several gaps, rivals mend different sentences, and a first impression is less sure."""


def competing(proposals: Sequence[Proposal], baselines: Mapping[Sentence, float]) -> list[Proposal]:
    """The likeliest proposal, and those that compete for its sentences."""
    ranked = _ranked(proposals, baselines)
    stake = baselines.keys() & ranked[0].gains.keys() if ranked else set()
    return [other for other in ranked if 2 * len(stake & other.gains.keys()) >= len(stake) > 0]


def entrants(proposals: Sequence[Proposal], baselines: Mapping[Sentence, float]) -> list[Proposal]:
    """The proposals that are worth a trial, likeliest first."""
    ranked = _ranked(proposals, baselines)
    # Single uses undersell a recursive rule, so the simplest get a trial too.
    promising = [other for other in ranked if estimate(other, baselines) > 0]
    simplest = sorted(promising, key=lambda other: other.price)[:_SIMPLEST]
    familiar = [other for other in promising if other.familiar][:_FAMILIAR]
    return _ranked([*ranked[:_LIKELIEST], *simplest, *familiar], baselines)


def contest(
    court: Court, proposals: Sequence[Proposal], baselines: Mapping[Sentence, float]
) -> list[Judgement]:
    """The finalists among these roughly fitted proposals and their variants, best first.

    Whichever leads at a glance is fitted with care, or else tried in full, until none is near.
    """
    waiting: dict[str, Judgement] = {}
    refitted: set[str] = set()
    leeway = _LEEWAY if court.causes == "several" else 1
    finalists: dict[str, Judgement] = {}

    def refit(rough: Iterable[Proposal]) -> None:
        new = {one.skeleton: one for one in rough if _can_refit(one, refitted)}
        refitted.update(new)
        if not new:
            return
        fits = court.view.fitted_with_care(list(new.values()), list(baselines), court.causes)
        fresh = [one for one in _ranked(fits, baselines) if one.text not in finalists]
        for judgement in court.judge(fresh[: _VARIANTS * leeway * len(new)], baselines, GLANCE):
            waiting[judgement.proposal.text] = judgement

    # A rough fit can be far too wide or too narrow, so the likeliest skeletons do not rest on it.
    refit([*proposals[:2], *(one for one in proposals if one.familiar)])
    tried = {judgement.proposal.skeleton for judgement in waiting.values()}
    rough = [one for one in proposals if one.skeleton not in tried]
    waiting |= {one.proposal.text: one for one in court.judge(rough, baselines, GLANCE)}
    bar = -math.inf
    while waiting and len(finalists) < _FINALISTS:
        leader = max(waiting.values(), key=_score)
        if leader.score < bar:
            break
        if len(refitted) < _REFITS and _can_refit(leader.proposal, refitted):
            refit([leader.proposal])
            continue
        del waiting[leader.proposal.text]
        for final in court.judge([leader.proposal], baselines, THOROUGH):
            finalists[final.proposal.text] = final
            doubt = _GLANCE_ERROR * leeway * math.sqrt(len(leader.mends))
            bar = max(bar, leader.score - (final.leakage - leader.leakage) - doubt)
    return sorted(finalists.values(), key=_score, reverse=True)


def _can_refit(proposal: Proposal, done: Container[str]) -> bool:
    return proposal.featured and proposal.kind == "rule" and proposal.skeleton not in done


def _score(judgement: Judgement) -> float:
    return judgement.score


def _ranked(proposals: Iterable[Proposal], baselines: Mapping[Sentence, float]) -> list[Proposal]:
    distinct: dict[str, Proposal] = {}
    for proposal in sorted(proposals, key=lambda one: -estimate(one, baselines)):
        first = distinct.setdefault(proposal.text, proposal)
        if proposal.kind == "relaxation":  # however else it was found, that is what it is
            distinct[proposal.text] = replace(first, kind=proposal.kind, nearest=proposal.nearest)
    return list(distinct.values())
