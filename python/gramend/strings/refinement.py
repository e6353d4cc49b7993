"""Local search that undoes the early mistakes of state merging.

A move redirects one transition, splits a state in two, or merges two states.
"""

from __future__ import annotations

import numpy as np

from gramend.strings.automaton import DEAD, START, Budget, Table
from gramend.strings.description_length import Scored, Scorer

#: Neighbours are scored in batches of about this many steps.
BATCH_STEPS = 400_000
#: What a call of the scorer costs for each level of the prefix tree, whatever the batch.
LEVEL_STEPS = 4_000
#: Larger tables have too many neighbours to list.
MOST_CELLS = 20_000
MOST_STATES = 100
LARGEST_RANDOM_START = 7
REDIRECT, SPLIT, MERGE = range(3)


class Refiner:
    """Descends from given automata, then from perturbed and random ones."""

    def __init__(self, scorer: Scorer, budget: Budget, random: np.random.Generator) -> None:
        self.scorer, self.budget, self.random = scorer, budget, random

    def descend(self, table: Table) -> Scored:
        """Make improving moves until none is left."""
        current = self._score(table[None])
        while not self.budget.spent and (better := self._improve(current)):
            current = better
        return current

    def explore(self, best: Scored, patience: int) -> Scored:
        """Restart until `patience` descents in a row have found nothing better."""
        failures = 0
        while failures < patience and not self.budget.spent:
            found = self.descend(self._shaken(best) if failures % 2 else self._random_table(best))
            failures += 1
            if found.cost < best.cost - 1e-6:
                best, failures = found, 0
        return best

    def _score(self, tables: Table) -> Scored:
        overhead = LEVEL_STEPS * (len(self.scorer.levels) + 10)
        self.budget.spend(overhead + len(tables) * self.scorer.steps(tables[0]))
        return self.scorer.best(tables)

    def _improve(self, current: Scored) -> Scored | None:
        table, used = _with_one_spare_state(current)
        if table.size > MOST_CELLS or len(table) > MOST_STATES:
            return None
        moves = self.random.permutation(_moves(table, used))
        size = max(1, BATCH_STEPS // self.scorer.steps(table))
        for first in range(0, len(moves), size):
            found = self._score(_moved(table, moves[first : first + size]))
            if found.cost < current.cost - 1e-6:
                return found
            if self.budget.spent:
                break
        return None

    def _random_table(self, best: Scored) -> Table:
        states = START + int(self.random.integers(2, LARGEST_RANDOM_START + 1))
        table = self.random.integers(START, states, (states, best.table.shape[1]), dtype=np.intp)
        table[DEAD] = DEAD
        return table

    def _shaken(self, best: Scored) -> Table:
        """A copy of one state is added, and a few transitions go astray."""
        table, _ = _with_one_spare_state(best)
        states, symbols = table.shape
        pick = self.random.integers
        table[-1] = table[pick(START, states - 1)]
        table[pick(START, states - 1), pick(symbols)] = states - 1
        for _ in range(pick(1, 4)):
            table[pick(START, states), pick(symbols)] = pick(states)
        return table


def _with_one_spare_state(scored: Scored) -> tuple[Table, Table]:
    """The table without unreached states but with an empty last row, and its used cells."""
    kept = np.union1d([DEAD, START], scored.table)
    renumbered = np.searchsorted(kept, scored.table[kept])
    used = np.argwhere(scored.used[kept])
    return np.vstack([renumbered, np.full_like(renumbered[:1], DEAD)]), used[used[:, 0] != DEAD]


def _moves(table: Table, used: Table) -> Table:
    """Rows of (kind, state, symbol, other state)."""
    spare = len(table) - 1
    states, symbols = np.repeat(used, spare + 1, axis=0).T
    others = np.tile(np.arange(spare + 1), len(used))
    redirects = np.column_stack(
        [np.where(others == spare, SPLIT, REDIRECT), states, symbols, others]
    )
    merges = [
        (MERGE, state, 0, other)
        for state in range(START + 1, spare)
        for other in range(DEAD, spare)
        if other != state
    ]
    changing = redirects[table[states, symbols] != others]
    return np.vstack([changing, np.array(merges, dtype=np.intp).reshape(-1, 4)])


def _moved(table: Table, moves: Table) -> Table:
    tables = np.repeat(table[None], len(moves), axis=0)
    kinds, states, symbols, others = moves.T
    single = np.flatnonzero(kinds != MERGE)
    tables[single, states[single], symbols[single]] = others[single]

    split = np.flatnonzero(kinds == SPLIT)
    copied = table[states[split], symbols[split]]
    loops = (table[copied] == copied[:, None]) & (copied[:, None] != DEAD)
    tables[split, -1] = np.where(loops, len(table) - 1, table[copied])

    merge = np.flatnonzero(kinds == MERGE)
    gone, kept = states[merge], others[merge]
    inherits = (table[kept] == DEAD) & (kept[:, None] != DEAD)
    tables[merge, kept] = np.where(inherits, table[gone], table[kept])
    merged = tables[merge]
    tables[merge] = np.where(merged == gone[:, None, None], kept[:, None, None], merged)
    return tables
