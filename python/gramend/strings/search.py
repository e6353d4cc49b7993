"""The search for the automaton that describes a labelled sample in the fewest bits.

State merging proposes automata under several assumptions, local search refines them, and
description length chooses. A large sample is taken in growing parts, until one explains the whole.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from operator import attrgetter

import numpy as np

from gramend.strings.automaton import Automaton, Budget, PrefixTree, Table, Tally
from gramend.strings.description_length import Scored, Scorer
from gramend.strings.red_blue import RedBlue, Strategy
from gramend.strings.refinement import Refiner

#: Cheapest first, since the budget may not last for all.
STRATEGIES = (
    Strategy(0.0),
    Strategy(0.05),
    Strategy(0.05, continuations=True),
    Strategy(0.0, continuations=True),
    Strategy(0.15, continuations=True),
    Strategy(0.05, breadth=8),
    Strategy(0.0, breadth=1000),
)
FIRST_PART = 600
GROWTH = 4
MERGING_STEPS = 5e6
REFINING_STEPS = 2e8
PATIENCE = 120
#: The most transitions that a proposal's table, or the paths of the exceptions, may hold.
LARGEST_TABLE = 2_000_000

_cost = attrgetter("cost")


def find_automaton(tally: Tally, symbols: int, noise: float, seed: int = 0) -> Automaton:
    """The best automaton found. It gets at most the share `noise` of the labels wrong.

    A string found in both classes takes its commoner label, and the other is not counted as wrong.
    """
    random = np.random.default_rng(seed)
    whole = Scorer(tally, noise)
    merging = Budget(MERGING_STEPS)
    best = whole.best(Automaton([dict.fromkeys(range(symbols), 0)], [True]).table(symbols)[None])
    for round_number, part in enumerate(_growing_parts(tally, random)):
        scorer = whole if part is tally else Scorer(part, noise)
        refiner = Refiner(scorer, Budget(REFINING_STEPS / (1 + round_number)), random)
        tables = [best.table, *_proposals(part, symbols, merging)]
        tables.sort(key=lambda table: scorer.best(table[None]).cost)
        found = min(map(refiner.descend, tables), key=_cost)
        found = whole.best(refiner.explore(found, PATIENCE).table[None])
        best = min(best, found, key=_cost)
        if not found.errors or merging.spent:
            break
    return _within_allowance(best, tally, whole.allowed_errors)


def _growing_parts(tally: Tally, random: np.random.Generator) -> Iterator[Tally]:
    """Half of each part is the shortest strings, which tell most for their size."""
    strings = list(tally)
    shortest = sorted(strings, key=len)
    shuffled = [strings[index] for index in random.permutation(len(strings))]
    size = FIRST_PART
    while 2 * size < len(strings):
        chosen = [*islice(shortest, size // 2), *islice(shuffled, size // 2)]
        yield {string: tally[string] for string in chosen}
        size *= GROWTH
    yield tally


def _proposals(tally: Tally, symbols: int, budget: Budget) -> Iterator[Table]:
    tree = PrefixTree(tally)
    for strategy in STRATEGIES:
        # No run may use up what the others need.
        share = Budget(budget.steps / 2)
        if share.steps < 6 * len(tree.children):
            budget.spend(budget.steps)
            return
        automaton = RedBlue(tree, strategy, share).run()
        budget.spend(budget.steps / 2 - share.steps)
        if automaton is not None and len(automaton.transitions) * symbols <= LARGEST_TABLE:
            yield automaton.table(symbols)


def _within_allowance(best: Scored, tally: Tally, allowed_errors: int) -> Automaton:
    """Where no small automaton fits the sample, the strings it gets wrong are listed in it."""
    automaton = Automaton.from_table(best.table, best.accepting).trimmed()
    if best.errors <= allowed_errors:
        return automaton
    wrong = {
        string: positive > negative
        for string, (positive, negative) in tally.items()
        if positive != negative and automaton.accepts(string) != (positive > negative)
    }
    if sum(map(len, wrong)) * max(map(len, automaton.transitions)) <= LARGEST_TABLE:
        return automaton.with_exceptions(wrong)
    positives = {string: True for string, counts in tally.items() if counts[0] > counts[1]}
    return Automaton([{}], [False]).with_exceptions(positives)
