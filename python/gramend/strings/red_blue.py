"""Evidence-driven state merging in the red-blue order, with evidence that allows for noise.

Red states are final. Their other children are blue, and each roots a tree. A blue state is folded
into the red state with the best evidence, or turns red when no merge is credible. The evidence is a
log Bayes factor: how much likelier the counts are if the two states are one.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cache, partial
from math import exp, inf, lgamma, log, log1p

from gramend.strings.automaton import Automaton, Budget, PrefixTree

#: A new state has a price too, so slightly negative evidence still merges.
CREDIBLE = -2.0
#: A fold whose evidence falls this low is not worth finishing.
HOPELESS = -15.0
#: How many observations the overall symbol frequencies count for in each state.
SMOOTHING = 2.0
END = -1


@dataclass(frozen=True)
class Strategy:
    """What one run assumes."""

    #: The chance that a label is wrong. At 0, no merge may join a positive with a negative.
    noise: float
    #: Whether states should also agree in how the positive strings go on from them.
    continuations: bool = False
    #: How many of the best-attested blue states compete in each round.
    breadth: int = 1
    #: Whether a state may be merged into the start, which may let in the empty string.
    reenters_start: bool = True


class RedBlue:
    """One run of state merging over a private copy of a prefix tree."""

    def __init__(self, tree: PrefixTree, strategy: Strategy, budget: Budget) -> None:
        self.strategy, self.budget = strategy, budget
        self.children = [dict(row) for row in tree.children]
        self.positive, self.negative = tree.positive.copy(), tree.negative.copy()
        if not strategy.noise:
            pairs = list(zip(tree.positive, tree.negative, strict=True))
            self.positive = [p if p > n else 0 for p, n in pairs]
            self.negative = [n if n >= p else 0 for p, n in pairs]
        counted = self.positive
        if not strategy.continuations:
            counted = [p + n for p, n in zip(self.positive, self.negative, strict=True)]
        #: The strings that pass through each state: only the positive ones under `continuations`.
        self.traffic = tree.totals_below(counted)
        self.flow = [{s: self.traffic[c] for s, c in row.items()} for row in self.children]
        self.frequency = self._symbol_frequencies()
        positive_share = (sum(self.positive) + 1) / (sum(self.positive) + sum(self.negative) + 2)
        self.label_likelihood = cache(partial(_label_likelihood, positive_share, strategy.noise))
        self.red = {0: 0}
        budget.spend(3 * len(self.children))

    def run(self) -> Automaton | None:
        """Merge until no blue state is left. None if the budget ends first."""
        while blue := self._blue_edges():
            best = (-inf, 0, 0, 0)
            for parent, symbol in blue:
                evidence, rank = max(
                    (
                        (self._fold(parent, symbol, red, keep=False), -rank)
                        for red, rank in self.red.items()
                        if rank or self.strategy.reenters_start
                    ),
                    default=(-inf, 0),
                )
                if self.budget.spent:
                    return None
                if evidence < CREDIBLE:
                    self.red[self.children[parent][symbol]] = len(self.red)
                    break
                if evidence > best[0]:
                    best = (evidence, parent, symbol, list(self.red)[-rank])
            else:
                self._fold(*best[1:], keep=True)
        rows = [
            {s: self.red[child] for s, child in self.children[state].items() if child in self.red}
            for state in self.red
        ]
        return Automaton(rows, [self.positive[s] > self.negative[s] for s in self.red])

    def _blue_edges(self) -> list[tuple[int, int]]:
        edges = [
            (-self.traffic[child], state, symbol)
            for state in self.red
            for symbol, child in self.children[state].items()
            if child not in self.red and self.traffic[child]
        ]
        self.budget.spend(sum(len(self.children[state]) for state in self.red) / 4)
        return [edge[1:] for edge in sorted(edges)[: self.strategy.breadth]]

    def _fold(self, parent: int, symbol: int, red: int, *, keep: bool) -> float:
        """Fold the blue child of `parent` into `red`, and give the evidence for doing so."""
        children, positive, negative = self.children, self.positive, self.negative
        blue, children[parent][symbol] = children[parent][symbol], red
        pending, relabelled, grafted, pairs = [(red, blue)], [], [], []
        evidence = 0.0
        while pending and (keep or evidence > HOPELESS):
            state, node = pair = pending.pop()
            pairs.append(pair)
            if self.strategy.continuations and self.traffic[node]:
                evidence += self._continuation_evidence(state, node)
            if positive[node] or negative[node]:
                evidence += self._label_evidence(state, node)
                relabelled.append((state, positive[state], negative[state]))
                positive[state] += positive[node]
                negative[state] += negative[node]
            row = children[state]
            for next_symbol, child in children[node].items():
                if next_symbol in row:
                    pending.append((row[next_symbol], child))
                else:
                    row[next_symbol] = child
                    grafted.append((row, next_symbol))
        self.budget.spend(2 + len(pairs) * (2 if self.strategy.continuations else 1))
        if keep:
            self._join_traffic(pairs)
            return evidence
        children[parent][symbol] = blue
        for state, old_positive, old_negative in reversed(relabelled):
            positive[state], negative[state] = old_positive, old_negative
        for row, next_symbol in grafted:
            del row[next_symbol]
        return evidence

    def _join_traffic(self, pairs: list[tuple[int, int]]) -> None:
        for state, node in pairs:
            self.traffic[state] += self.traffic[node]
            for symbol, count in self.flow[node].items():
                self.flow[state][symbol] = self.flow[state].get(symbol, 0) + count

    def _label_evidence(self, state: int, node: int) -> float:
        p, n = self.positive[state], self.negative[state]
        q, m = self.positive[node], self.negative[node]
        likelihood = self.label_likelihood
        return likelihood(p + q, n + m) - likelihood(p, n) - likelihood(q, m)

    def _continuation_evidence(self, state: int, node: int) -> float:
        """How much better `state` predicts what follows `node` than the node's own counts do."""
        evidence, seen, flow = 0.0, 0, self.flow[state]
        steps = [(END, self.positive[node]), *self.flow[node].items()]
        for symbol, count in steps:
            if count:
                prior = SMOOTHING * self.frequency[symbol]
                known = self.positive[state] if symbol == END else flow.get(symbol, 0)
                evidence += _log_rising(prior + known, count) - _log_rising(prior, count)
                seen += count
        total = SMOOTHING + self.traffic[state]
        return evidence - _log_rising(total, seen) + _log_rising(SMOOTHING, seen)

    def _symbol_frequencies(self) -> dict[int, float]:
        if not self.strategy.continuations:
            return {}
        counts = Counter({END: sum(self.positive)})
        for row in self.flow:
            for symbol, count in row.items():
                counts[symbol] += count
        total = max(1, counts.total())
        return {symbol: count / total for symbol, count in counts.items()}


def _label_likelihood(positive_share: float, noise: float, positive: int, negative: int) -> float:
    """The log probability of these labels on one state, which may accept or reject."""
    accepts, rejects = log(positive_share), log1p(-positive_share)
    if not noise:
        if positive and negative:
            return -inf
        return accepts if positive else rejects if negative else 0.0
    accepts += positive * log1p(-noise) + negative * log(noise)
    rejects += negative * log1p(-noise) + positive * log(noise)
    return max(accepts, rejects) + log1p(exp(-abs(accepts - rejects)))


def _log_rising(base: float, count: int) -> float:
    return lgamma(base + count) - lgamma(base)
