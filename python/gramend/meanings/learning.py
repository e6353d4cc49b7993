"""Learning in a grammar that gives meanings: syntax first, and then what each repair means."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace

from gramend import engine
from gramend.corpus.entries import Entry, Sentence
from gramend.corpus.growth import split_by_parsing
from gramend.errors import GramendError
from gramend.grammar import Grammar
from gramend.meanings.checking import given_meanings, refuse_unreadable
from gramend.meanings.composing import composed, with_runners_up
from gramend.mending.categories import with_new_categories
from gramend.mending.results import Hypothesis, Mending
from gramend.parsing import parse

Search = Callable[[Grammar, Collection[str]], Mending]
"""Learns syntax for a grammar, without the skeletons that are barred."""

_SEARCHES = 3
_RIVALS = 6


def with_meanings(
    search: Search,
    grammar: Grammar,
    entries: Sequence[Entry],
    forbidden: Sequence[Sentence],
    jobs: int | None,
) -> Mending:
    """What `search` finds, with meanings. A repair that misses given ones yields to a rival."""
    refuse_unreadable(grammar, entries)
    if not (view := _syntax_view(grammar)):
        return search(grammar, ())
    sentences = [*(entry.words for entry in entries), *forbidden]
    meanings_decide = view is not grammar and (
        split_by_parsing(view, sentences, jobs) != split_by_parsing(grammar, sentences, jobs)
    )
    meanings = tuple(given_meanings(entries))
    outside = split_by_parsing(grammar, forbidden, jobs)[1]

    def attempt(barred: Collection[str]) -> Mending:
        found = search(grammar if meanings_decide else view, barred)
        return _as_parsed(composed(replace(found, grammar=grammar, meanings=meanings)), jobs)

    best = latest = attempt(())
    barred: list[str] = []
    for _ in range(_SEARCHES):
        if not (culprit := _culprit(latest)):
            break
        barred.append(culprit.skeleton)
        latest = attempt(barred)
        best = min(best, latest, key=_shortfall)
    while better := next(_improvements(best, outside, jobs), None):
        best = better
    best = with_runners_up(best)
    return replace(best, accepted=tuple(with_new_categories(view, best.accepted)))


def _syntax_view(grammar: Grammar) -> Grammar | None:
    """The grammar with its meanings left out of parsing, or None if it has no meanings."""
    handle = engine.call("meanings.view", grammar=grammar.handle)
    if handle in (None, grammar.handle):
        return grammar if handle else None
    view = object.__new__(Grammar)  # Prolog frees it with the grammar.
    vars(view).update(vars(grammar), handle=handle)
    return view


def _as_parsed(mending: Mending, jobs: int | None) -> Mending:
    """Meanings that unify may clash, so the mended grammar says what is still unexplained."""
    if not mending.accepted:
        return mending
    failing = split_by_parsing(mending.mended(), mending.failing, jobs)[1]
    if set(failing) <= set(mending.unexplained):
        return mending
    return replace(mending, unexplained=tuple(failing))


def _shortfall(mending: Mending) -> tuple[int, int]:
    """How many given meanings it does not give, and how many sentences it does not parse."""
    return mending.meanings_lacking, len(mending.unexplained)


def _culprit(mending: Mending) -> Hypothesis | None:
    """The repair with the largest share of misread sentences, if any has one."""
    misread = {one.words for one in mending.misread}

    def blame(repair: Hypothesis) -> tuple[float, bool]:
        share = len(misread.intersection(repair.mends)) / len(set(repair.mends))
        return share, repair.kind != "entry"

    suspects = [one for one in mending.accepted if not misread.isdisjoint(one.mends)]
    return max(suspects, key=blame, default=None)


def _improvements(
    mending: Mending, forbidden: Sequence[Sentence], jobs: int | None
) -> Iterator[Mending]:
    """Mendings with a runner-up that gives more of the meanings, and loses no sentence."""
    wanting = {one.words for one in mending.misread}
    wanting |= {words for words, _ in mending.meanings}.intersection(mending.unexplained)
    rivals = [rival for one in mending.accepted for rival in one.rivals]
    others = {one.text: one for one in (*rivals, *mending.alternatives, *mending.doubtful)}
    useful = [one for one in others.values() if not wanting.isdisjoint(one.mends)]
    for rival in sorted(useful, key=lambda one: -one.score)[:_RIVALS]:
        try:
            trial = _with_rival(mending, rival, wanting, jobs)
            results = parse(trial.mended(), [*forbidden, *trial.failing], jobs=jobs)
        except GramendError:  # A DCG's cut would prune it.
            continue
        # Nearly any rule can be fitted to one meaning, so a refused rule needs two.
        gain = mending.meanings_lacking - trial.meanings_lacking
        if (
            gain >= (1 if rival.score > 0 else 2)
            and set(trial.unexplained) <= set(mending.unexplained)
            and not any(result.accepted for result in results[: len(forbidden)])
            and all(result.parses != math.inf for result in results)
        ):
            yield trial


def _with_rival(
    mending: Mending, rival: Hypothesis, wanting: set[Sentence], jobs: int | None
) -> Mending:
    """The rival is accepted, and takes the place of each repair that its sentences then spare."""
    grammar, kept = mending.grammar, [*mending.accepted, rival]
    parsing = set(mending.failing).difference(mending.unexplained)
    for one in mending.accepted:
        if not wanting.isdisjoint(one.mends):
            rest = [other for other in kept if other is not one]
            without = grammar.extended(other.text for other in rest)
            if not split_by_parsing(without, list(parsing.intersection(one.mends)), jobs)[1]:
                kept = rest
    losers = [one for one in mending.accepted if one not in kept]
    trial = composed(replace(mending, accepted=tuple(kept)))
    return replace(
        trial,
        alternatives=tuple(
            one for one in (*mending.alternatives, *losers) if one.text != rival.text
        ),
        doubtful=tuple(one for one in mending.doubtful if one.text != rival.text),
        unexplained=tuple(split_by_parsing(trial.mended(), mending.failing, jobs)[1]),
    )
