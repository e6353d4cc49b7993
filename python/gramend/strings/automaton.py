"""Deterministic automata over numbered symbols, and the prefix tree of a labelled sample."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

DEAD = 0
START = 1

Coded = tuple[int, ...]
#: How often each string was given as a positive example, and as a negative one.
Tally = Mapping[Coded, tuple[int, int]]
#: ``table[state, symbol]`` is the next state. Nothing leaves DEAD.
Table = NDArray[np.intp]


class PrefixTree:
    """One node for each prefix of the sample; node 0 is the empty string."""

    def __init__(self, tally: Tally) -> None:
        self.children: list[dict[int, int]] = [{}]
        ends = [self._insert(string) for string in tally]
        self.positive = [0] * len(self.children)
        self.negative = [0] * len(self.children)
        for node, (positive, negative) in zip(ends, tally.values(), strict=True):
            self.positive[node], self.negative[node] = positive, negative

    def _insert(self, string: Coded) -> int:
        node, children = 0, self.children
        for symbol in string:
            node = children[node].setdefault(symbol, len(children))
            if node == len(children):
                children.append({})
        return node

    def totals_below(self, counts: list[int]) -> list[int]:
        """For each node, the sum of `counts` over the node and its descendants."""
        totals = counts.copy()
        for node in reversed(range(len(totals))):
            for child in self.children[node].values():
                totals[node] += totals[child]
        return totals


@dataclass
class Automaton:
    """A partial automaton that starts in state 0. A missing transition rejects."""

    transitions: list[dict[int, int]]
    accepting: list[bool]

    @classmethod
    def from_table(cls, table: Table, accepting: Iterable[bool]) -> Automaton:
        """The automaton of a table, without its DEAD row."""
        rows = [
            {symbol: target - START for symbol, target in enumerate(row) if target != DEAD}
            for row in table[START:].tolist()
        ]
        return cls(rows, [bool(flag) for flag in accepting][START:])

    def table(self, symbols: int) -> Table:
        """The transitions as a complete table over `symbols` symbols."""
        table = np.full((len(self.transitions) + START, symbols), DEAD, dtype=np.intp)
        for state, row in enumerate(self.transitions, START):
            for symbol, target in row.items():
                table[state, symbol] = target + START
        return table

    def accepts(self, string: Iterable[int]) -> bool:
        """Whether the string leads to an accepting state."""
        state: int | None = 0
        for symbol in string:
            state = self.transitions[state or 0].get(symbol)
            if state is None:
                return False
        return self.accepting[state or 0]

    def with_exceptions(self, labels: Mapping[Coded, bool]) -> Automaton:
        """The same language, except that these strings get these labels."""
        rows = [dict(row) for row in self.transitions]
        accepting = self.accepting.copy()
        shared = len(rows)

        def copy_of(state: int | None) -> int:
            rows.append({} if state is None else dict(rows[state]))
            accepting.append(state is not None and accepting[state])
            return len(rows) - 1

        start = copy_of(0)
        for string, label in labels.items():
            state = start
            for symbol in string:
                target = rows[state].get(symbol)
                if target is None or target < shared:
                    target = rows[state][symbol] = copy_of(target)
                state = target
            accepting[state] = label
        return Automaton(rows, accepting).trimmed(start)

    def trimmed(self, start: int = 0) -> Automaton:
        """Only the states between `start` and an accepting state, numbered breadth first."""
        useful = self._states_that_can_accept()
        order, number = [start], {start: 0}
        rows = []
        for state in order:
            row = {}
            for symbol, target in sorted(self.transitions[state].items()):
                if target in useful:
                    if target not in number:
                        number[target] = len(order)
                        order.append(target)
                    row[symbol] = number[target]
            rows.append(row)
        return Automaton(rows, [self.accepting[state] for state in order])

    def minimised(self) -> Automaton:
        """The same language, with the states that accept the same strings made one."""
        whole = self.trimmed()
        groups, before = list(map(int, whole.accepting)), 0
        while len(set(groups)) > before:
            before = len(set(groups))
            numbers: dict[object, int] = {}
            rows = [{s: groups[target] for s, target in row.items()} for row in whole.transitions]
            groups = [
                numbers.setdefault((group, *row.items()), len(numbers))
                for group, row in zip(groups, rows, strict=True)
            ]
        members = {group: state for state, group in enumerate(groups)}.values()
        return Automaton(
            [{s: groups[t] for s, t in whole.transitions[state].items()} for state in members],
            [whole.accepting[state] for state in members],
        )

    def _states_that_can_accept(self) -> set[int]:
        sources: list[list[int]] = [[] for _ in self.transitions]
        for state, row in enumerate(self.transitions):
            for target in row.values():
                sources[target].append(state)
        pending = [state for state, flag in enumerate(self.accepting) if flag]
        found = set(pending)
        while pending:
            fresh = set(sources[pending.pop()]) - found
            found |= fresh
            pending.extend(fresh)
        return found


@dataclass
class Budget:
    """Work left, counted in steps and not in seconds, so that every machine gives one result."""

    steps: float

    def spend(self, steps: float) -> None:
        """Take `steps` off what is left."""
        self.steps -= steps

    @property
    def spent(self) -> bool:
        """Whether to stop."""
        return self.steps <= 0
