"""Learning a rule list from its end: each new rule goes in front, where it mends most mistakes.

Sets of examples are the bits of integers.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from heapq import nlargest
from math import sqrt

from gramend.anaphora.decisions import Labelled
from gramend.anaphora.phrase_facts import LEXICAL
from gramend.anaphora.rules import Rule, RuleList, rule_facts

MOST_RULES = 30
MOST_CONDITIONS = 4
BEAM = 20
#: Each condition must mend this share of the examples, or it is likely to be an accident.
CONDITION_PRICE = 0.0004

#: A fact, and whether it is to hold.
Condition = tuple[str, bool]


def learn_rules(examples: Sequence[Labelled], price: float = CONDITION_PRICE) -> RuleList:
    """Add rules while one is worth its conditions."""
    holders: dict[str, int] = defaultdict(int)
    usable = [(e.case, e.referring) for e in examples if e.case is not None and e.case.links]
    referring, everything = 0, (1 << len(usable)) - 1
    for index, (case, refers) in enumerate(usable):
        referring |= refers << index
        for fact in rule_facts(case):
            if not fact.startswith(LEXICAL):
                holders[fact] |= 1 << index
    # A condition that holds is easier to read than one that does not, so it wins ties.
    conditions = {(fact, True): holders[fact] for fact in sorted(holders)}
    conditions |= {(fact, False): everything ^ holders[fact] for fact in sorted(holders)}
    cost = max(0.6, price * len(usable))

    rules: list[Rule] = []
    accepted = 0
    while len(rules) < MOST_RULES:
        rejected = everything ^ accepted
        gain, chosen, covered, refers = max(
            (*_best_conjunction(conditions, changed & right, changed & ~right, cost), refers)
            for refers, changed, right in (
                (True, rejected, referring),
                (False, accepted, ~referring),
            )
        )
        if gain <= 0:
            break
        when, unless = (tuple(f for f, holds in chosen if holds == side) for side in (True, False))
        rules.insert(0, Rule(refers, when, unless))
        accepted = accepted | covered if refers else accepted & ~covered
    return RuleList(tuple(rules))


def _best_conjunction(
    conditions: dict[Condition, int], mended: int, broken: int, cost: float
) -> tuple[float, tuple[Condition, ...], int]:
    """Beam search for the conditions that cover most of `mended` and least of `broken`."""
    best: tuple[float, tuple[Condition, ...], int] = (0.0, (), 0)
    changed = mended | broken
    base_rate = mended.bit_count() / max(1, changed.bit_count())
    beam: list[tuple[tuple[Condition, ...], int]] = [((), changed)]
    for length in range(1, MOST_CONDITIONS + 1):
        longer: dict[tuple[int, int], tuple[float, tuple[Condition, ...], int]] = {}
        for chosen, covered in beam:
            hopeful = covered & mended
            for condition, holders in conditions.items():
                good = (hopeful & holders).bit_count()
                if good - cost * length <= best[0]:
                    continue
                narrowed = covered & holders
                size = narrowed.bit_count()
                if narrowed == covered or (good, size) in longer:
                    continue
                promise = (good - base_rate * size) / sqrt(size)
                longer[good, size] = (promise, (*chosen, condition), narrowed)
                if (gain := 2 * good - size - cost * length) > best[0]:
                    best = (gain, (*chosen, condition), narrowed)
        beam = [entry[1:] for entry in nlargest(BEAM, longer.values(), key=lambda entry: entry[0])]
    return best
