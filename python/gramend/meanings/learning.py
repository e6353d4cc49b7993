"""Learning in a grammar that gives meanings: syntax first, and then what each repair means."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from gramend import engine
from gramend.corpus.entries import Entry, Sentence
from gramend.corpus.growth import split_by_parsing
from gramend.errors import GramendError
from gramend.grammar import Grammar
from gramend.meanings.barring import Barred, daughters
from gramend.meanings.checking import given_meanings, refuse_unreadable
from gramend.meanings.composing import composed, with_runners_up
from gramend.meanings.correcting import with_corrections
from gramend.mending.categories import with_new_categories
from gramend.mending.results import Hypothesis, Mending
from gramend.parsing import parse

Search = Callable[[Grammar, Barred], Mending]
"""Learns the syntax that a grammar lacks."""

_SEARCHES = 5
_RIVALS = 6
_ENOUGH_SENTENCES = 3


def with_meanings(
    search: Search,
    grammar: Grammar,
    entries: Sequence[Entry],
    forbidden: Sequence[Sentence],
    jobs: int | None,
) -> Mending:
    """What `search` finds, with meanings. A repair that misses given ones yields to a rival."""
    refuse_unreadable(grammar, entries)
    if not (view := _view(grammar, "view")):
        return search(grammar, ())
    sentences = [*(entry.words for entry in entries), *forbidden]
    meanings_decide = view is not grammar and (
        split_by_parsing(view, sentences, jobs) != split_by_parsing(grammar, sentences, jobs)
    )
    meanings = tuple(given_meanings(entries))

    def attempt(syntax: Grammar, barred: Barred) -> Mending:
        return replace(search(syntax, barred), grammar=grammar, meanings=meanings)

    syntax = grammar if meanings_decide else view
    best = attempt(syntax, ())
    # With no slash categories, a relative clause is one rule of four daughters.
    if _is_stuck(best) and not meanings_decide and (longer := _view(grammar, "longer")):
        syntax, best = longer, attempt(longer, ())
    best = _searched_again(_as_parsed(composed(best), jobs), partial(attempt, syntax), jobs)
    outside = split_by_parsing(grammar, forbidden, jobs)[1]
    while better := next(_improvements(best, outside, jobs), None):
        best = better
    best = with_runners_up(best)
    return with_corrections(replace(best, accepted=tuple(with_new_categories(view, best.accepted))))


def with_meanings_added(mending: Mending, entries: Sequence[Entry]) -> Mending:
    """The same repairs with meanings, for a learner that cannot search again."""
    refuse_unreadable(mending.grammar, entries)
    if not _view(mending.grammar, "view"):
        return mending
    return with_runners_up(composed(replace(mending, meanings=tuple(given_meanings(entries)))))


def _view(grammar: Grammar, kind: Literal["view", "longer"]) -> Grammar | None:
    """The grammar with its meanings left out of parsing; see prolog/meanings/model.pl."""
    handle = engine.call(f"meanings.{kind}", grammar=grammar.handle)
    if handle in (None, grammar.handle):
        return grammar if handle else None
    view = object.__new__(Grammar)  # Prolog frees it with the grammar.
    vars(view).update(vars(grammar), handle=handle)
    return view


def _is_stuck(mending: Mending) -> bool:
    """Whether most of the failing sentences have no repair at all, not even a refused one."""
    reached = {words for one in mending.doubtful for words in one.mends}
    return 2 * sum(words not in reached for words in mending.unexplained) > len(mending.failing)


def _searched_again(
    first: Mending, attempt: Callable[[Barred], Mending], jobs: int | None
) -> Mending:
    """The best of a few searches, each without what was most to blame in the last."""

    def without(barred: Barred) -> Mending | None:
        found = attempt(barred)
        # Enough odd rules can be made to give any few meanings.
        is_contrived = len(found.accepted) > len(first.accepted) + 1
        return None if is_contrived else _as_parsed(composed(found), jobs)

    found = [first]
    barred: list[str] = []
    while len(barred) < _SEARCHES and (blamed := _culprit(found[-1])):
        culprit, share = blamed
        # Daughters that fail under two mothers are themselves at fault.
        own = daughters(culprit.skeleton)
        barred.append(own if own in map(daughters, barred) else culprit.skeleton)
        if latest := without(barred):
            found.append(latest)
        if not latest or share < 0.5:  # A few misread sentences may be slips.
            break
    # A word that fits no label, such as a first "not", belongs in a rule.
    wrong = (one for one in first.accepted if one.kind == "entry" and one.meaning == "wrong")
    words = {daughters(one.skeleton) for one in wrong}
    if words and all(one.meanings_lacking for one in found) and (latest := without(words)):
        found.append(latest)
    return min(found, key=_shortfall)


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


def _culprit(mending: Mending) -> tuple[Hypothesis, float] | None:
    """The repair with the largest share of misread sentences, and that share. Rules go first."""
    misread = {one.words for one in mending.misread}
    shares = [
        (one, len(misread.intersection(one.mends)) / len(set(one.mends)))
        for one in mending.accepted
        if not misread.isdisjoint(one.mends)
    ]
    return max(shares, key=lambda pair: (pair[1], pair[0].kind != "entry"), default=None)


def _improvements(
    mending: Mending, forbidden: Sequence[Sentence], jobs: int | None
) -> Iterator[Mending]:
    """Mendings with a runner-up that its meanings speak for, and that loses no sentence."""
    wanting = {*(one.words for one in mending.misread), *mending.unexplained}
    rivals = [rival for one in mending.accepted for rival in one.rivals]
    others = {one.text: one for one in (*rivals, *mending.alternatives, *mending.doubtful)}
    given = wanting.intersection(words for words, _ in mending.meanings)
    useful = [
        one
        for one in others.values()
        if not given.isdisjoint(one.mends) or (not given and _is_all_that_lacks(one, mending))
    ]
    for rival in sorted(useful, key=lambda one: -one.score)[:_RIVALS]:
        try:
            trial = _with_rival(mending, rival, given, jobs)
            results = parse(trial.mended(), [*forbidden, *trial.failing], jobs=jobs)
        except GramendError:  # A DCG's cut would prune it.
            continue
        if (
            _is_borne_out(rival, mending, trial)
            and set(trial.unexplained) <= set(mending.unexplained)
            and not any(result.accepted for result in results[: len(forbidden)])
            and all(result.parses != math.inf for result in results)
        ):
            yield trial


def _is_borne_out(rival: Hypothesis, before: Mending, after: Mending) -> bool:
    if not before.meanings_lacking:
        return after.accepted[-1].meaning != "missing" and not after.unexplained
    right = {words for words, _ in after.meanings}.intersection(rival.mends)
    right -= {one.words for one in after.misread}
    # Nearly any rule can be fitted to a meaning or two, so a refused rule must do most of the work.
    gain = before.meanings_lacking - after.meanings_lacking
    is_enough = len(right) > 1 and 2 * gain > before.meanings_lacking
    return gain > 0 and (rival.score > 0 or is_enough)


def _is_all_that_lacks(repair: Hypothesis, mending: Mending) -> bool:
    """Whether it was only just refused, and would leave none of several sentences failing."""
    left = set(mending.unexplained)
    price = dict(repair.terms).get("price", 0)
    return len(left) >= _ENOUGH_SENTENCES and left <= set(repair.mends) and repair.score > price / 4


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
