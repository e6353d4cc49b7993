"""The cost in bits of an automaton together with a sample, for many automata at once.

    cost = the automaton + the labels that it gets wrong - a reward for a tight language

The reward is the size principle: a positive string is better explained by a language that holds few
strings of its length. It stops the language from spreading where no negative example stands guard.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gramend.strings.automaton import DEAD, START, Table, Tally

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

BITS_PER_STATE = 2.0
#: The price of supposing that any label is wrong at all.
BITS_FOR_NOISE = 8.0
BITS_PER_EXCESS_ERROR = 64.0
#: Samples are seldom uniform, so the size principle counts for this many strings at most.
TIGHTNESS_STRINGS = 30
LONGEST_MEASURED = 40


@dataclass(frozen=True)
class Scored:
    """An automaton with each state labelled by the majority of the strings that end there."""

    cost: float
    #: Wrong labels, apart from those that no automaton avoids: a string found in both classes.
    errors: int
    #: Transitions that no string takes lead to DEAD.
    table: Table
    accepting: Flags
    used: Flags


class Scorer:
    """Runs a sample through a stack of transition tables, one level of its prefix tree a step."""

    def __init__(self, tally: Tally, noise: float) -> None:
        counts = np.array(list(tally.values()), dtype=np.float64)
        self.positive, self.negative = counts[:, 0], counts[:, 1]
        self.lengths = np.array([len(string) for string in tally], dtype=np.intp)
        self.unavoidable = counts.min(axis=1).sum()
        self.labels = int(counts.sum() - self.unavoidable)
        self.allowed_errors = int(noise * self.labels)
        self.levels = self._levels(np.array([s for string in tally for s in string], dtype=np.intp))
        self.nodes = len(tally) + sum(len(parents) for parents, *_ in self.levels)
        self.measured = np.flatnonzero((self.positive > 0) & (self.lengths <= LONGEST_MEASURED))
        self.longest = int(self.lengths[self.measured].max(initial=0))
        self.tightness = min(1.0, TIGHTNESS_STRINGS / max(1.0, self.positive.sum()))
        if not self.negative.any():
            self.tightness = max(self.tightness, 0.5)
        self._log_factorials = np.zeros(1)

    def _levels(self, symbols: Table) -> list[tuple[Table, Table, Table, Table]]:
        """For each depth: its nodes' parents and symbols, the strings that end there, and where."""
        width = int(symbols.max(initial=0)) + 1
        offsets = np.cumsum(self.lengths) - self.lengths
        strings = np.flatnonzero(self.lengths)
        nodes = np.zeros(len(strings), dtype=np.intp)
        levels = []
        for depth in range(int(self.lengths.max())):
            keys = nodes * width + symbols[offsets[strings] + depth]
            edges, nodes = np.unique(keys, return_inverse=True)
            ending = self.lengths[strings] == depth + 1
            levels.append(
                (edges // width, (edges % width)[:, None], strings[ending], nodes[ending])
            )
            strings, nodes = strings[~ending], nodes[~ending]
        return levels

    def steps(self, table: Table) -> int:
        """The work of scoring one automaton of this size."""
        return self.nodes + table.size * (self.longest + 4) // 2

    def best(self, tables: Table) -> Scored:
        """The cheapest of a stack of tables of one shape."""
        count, states, symbols = tables.shape
        first_rows = np.arange(count) * states
        targets = (tables + first_rows[:, None, None]).ravel()
        ends, used = self._run(targets * symbols, (first_rows + START) * symbols)
        ends //= symbols
        positive, negative = (
            np.bincount(ends.ravel(), np.repeat(side, count), count * states).reshape(count, states)
            for side in (self.positive, self.negative)
        )
        accepting = positive > negative
        accepting[:, DEAD] = False
        errors = np.where(accepting, negative, positive).sum(axis=1) - self.unavoidable
        used = used.reshape(tables.shape)
        live = used & (tables != DEAD)
        costs = (
            self._automaton_bits(live, used.any(axis=2) | (positive + negative > 0))
            + self._error_bits(errors.astype(np.intp))
            - self._tightness_bits(targets, live, accepting, ends)
        )
        at = int(costs.argmin())
        table = np.where(live[at], tables[at], DEAD)
        return Scored(float(costs[at]), int(errors[at]), table, accepting[at], used[at])

    def _run(self, next_row: Table, start_rows: Table) -> tuple[Table, Flags]:
        """Where each string ends in each automaton, and which transitions were taken."""
        used = np.zeros(len(next_row), dtype=np.bool_)
        ends = np.tile(start_rows, (len(self.lengths), 1))
        rows = start_rows[None, :]
        for parents, symbols, ending, nodes in self.levels:
            cells = rows[parents]
            cells += symbols
            used[cells] = True
            rows = next_row.take(cells)
            ends[ending] = rows[nodes]
        return ends, used

    def _automaton_bits(self, live: Flags, visited: Flags) -> Floats:
        """Which transitions exist and where they lead, less the states' arbitrary numbering."""
        states = np.maximum(1, visited[:, START:].sum(axis=1))
        transitions = live.sum(axis=(1, 2))
        bits: Floats = (
            BITS_PER_STATE * states
            + self._log_choose(states * live.shape[2], transitions)
            + transitions * np.log2(states)
            - self._log_factorial(states - 1)
        )
        return bits

    def _error_bits(self, errors: Table) -> Floats:
        bits: Floats = (
            self._log_choose(
                np.full_like(errors, self.labels), np.minimum(errors, self.labels // 2)
            )
            + BITS_FOR_NOISE * (errors > 0)
            + BITS_PER_EXCESS_ERROR * np.maximum(0, errors - self.allowed_errors)
        )
        return bits

    def _tightness_bits(self, targets: Table, live: Flags, accepting: Flags, ends: Table) -> Floats:
        count, states, symbols = live.shape
        cells = np.flatnonzero(live)
        sources, targets = cells // symbols, targets[cells]
        reached = np.zeros(count * states)
        reached[START::states] = 1.0
        share_accepted = np.empty((self.longest + 1, count))
        for length in range(self.longest + 1):
            share_accepted[length] = (reached.reshape(count, states) * accepting).sum(axis=1)
            reached = np.bincount(targets, reached[sources], count * states) / symbols
        surprise = -np.log2(np.maximum(share_accepted, 1e-300))
        rewards = surprise[self.lengths[self.measured]] * accepting.ravel()[ends[self.measured]]
        bits: Floats = self.tightness * (self.positive[self.measured, None] * rewards).sum(axis=0)
        return bits

    def _log_choose(self, total: Table, chosen: Table) -> Floats:
        log_factorial = self._log_factorial
        return log_factorial(total) - log_factorial(chosen) - log_factorial(total - chosen)

    def _log_factorial(self, numbers: Table) -> Floats:
        if numbers.max() >= len(self._log_factorials):
            factors = np.maximum(1, np.arange(2 * numbers.max() + 1))
            self._log_factorials = np.cumsum(np.log2(factors))
        return self._log_factorials[numbers]
