"""Bayesian state merging, after Stolcke and Omohundro.

An automaton pays for its size, and for every choice that it leaves open along the sample's strings.
So a merge or a loop must save more than it lets in.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import lgamma, log, log2

from gramend.strings.automaton import Automaton, Budget, Coded
from gramend.strings.red_blue import END

#: A state, and the symbol read there or END.
Step = tuple[int, int]
#: A plain list of transitions overstates the size, as their order and the numbering say nothing.
STRUCTURE_WEIGHT = 0.5


def steps_of(automaton: Automaton, string: Sequence[int]) -> list[Step]:
    """The steps by which a string is accepted; none if it is not."""
    state, steps = 0, []
    for symbol in string:
        steps.append((state, symbol))
        if (state := automaton.transitions[state].get(symbol, -1)) < 0:
            return []
    return [*steps, (state, END)] if automaton.accepting[state] else []


class Counted:
    """An automaton with how often the sample takes each step, and the bits that both need."""

    def __init__(self, rows: dict[int, dict[int, tuple[int, int]]], symbols: int) -> None:
        #: `rows[state][symbol]` is the next state and the count. END leads to state 0.
        self.rows, self.symbols = rows, symbols
        choices = sum(map(len, rows.values()))
        transitions = choices - sum(END in row for row in rows.values())
        structure = choices * log2(symbols + 1) + transitions * log2(len(rows))
        paths = sum(_choice_bits([count for _, count in row.values()]) for row in rows.values())
        self.bits = STRUCTURE_WEIGHT * structure + paths

    @classmethod
    def of(cls, automaton: Automaton, strings: Sequence[Coded], symbols: int) -> Counted:
        """The part of an automaton that these strings use."""
        counts = Counter(step for string in strings for step in steps_of(automaton, string))
        rows: dict[int, dict[int, tuple[int, int]]] = {}
        for (state, symbol), count in counts.items():
            target = automaton.transitions[state].get(symbol, 0)
            rows.setdefault(state, {})[symbol] = target, count
        return cls(rows, symbols)

    def simplified(self, budget: Budget) -> Counted:
        """Make the best merge of two states, for as long as one saves bits."""
        best = self
        while True:
            # Merging into the start could let in the empty string.
            states = sorted(state for state in best.rows if state or END in best.rows[0])
            budget.spend(len(states) ** 2 / 2 * sum(map(len, best.rows.values())))
            if budget.spent:
                return best
            merges = (best.merged(*pair) for pair in combinations(states, 2))
            found = min(merges, key=lambda counted: counted.bits, default=best)
            if found.bits >= best.bits:
                return best
            best = found

    def merged(self, first: int, second: int) -> Counted:
        """With two states made one, and then all those that determinism needs."""
        rows, pending = dict(self.rows), [(first, second)]
        became: dict[int, int] = {}

        def now(state: int) -> int:
            while state in became:
                state = became[state]
            return state

        while pending:
            kept, gone = sorted(map(now, pending.pop()))
            if kept == gone:
                continue
            became[gone] = kept
            row = rows[kept] = dict(rows[kept])
            for symbol, (target, count) in rows.pop(gone).items():
                other, more = row.get(symbol, (target, 0))
                row[symbol] = other, count + more
                pending.append((other, target))
        renamed = {
            state: {symbol: (now(target), count) for symbol, (target, count) in row.items()}
            for state, row in rows.items()
        }
        return Counted(renamed, self.symbols)

    def automaton(self) -> Automaton:
        """The automaton without its counts."""
        rows = [self.rows.get(state, {}) for state in range(max(self.rows) + 1)]
        transitions = [{s: target for s, (target, _) in row.items() if s != END} for row in rows]
        return Automaton(transitions, [END in row for row in rows]).trimmed()


def _choice_bits(counts: list[int]) -> float:
    """The bits for a run of choices whose chances are not known beforehand."""
    ways = lgamma(sum(counts) + len(counts)) - lgamma(len(counts))
    return (ways - sum(lgamma(count + 1) for count in counts)) / log(2)
