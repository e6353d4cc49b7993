"""Learning an automaton when there is no negative example to hold it back.

Two things stand in for the negatives. The automaton that predicts the sample in the fewest bits is
chosen. Then each step goes that does more for shuffled copies of the strings than for the strings.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import log2
from random import Random

from gramend.strings.automaton import Automaton, Budget, Coded, PrefixTree
from gramend.strings.counted import Counted, Step, steps_of
from gramend.strings.red_blue import END, RedBlue, Strategy

#: A larger sample is learned from a random part of about this many symbols.
MOST_SYMBOLS = 50_000
MERGING_STEPS = 2e6
SHUFFLED_COPIES = 20
#: Letting in a shuffled string is this many times as bad as leaving out a real one.
SHUFFLE_PRICE = 8
#: A copy counts as wrong only if it is this much less likely than its original. So a language
#: whose order is free keeps its freedom.
UNLIKELY_BITS = 3.0


def generalise(strings: Sequence[Coded], symbols: int, seed: int = 0) -> Automaton:
    """An automaton for the patterns of these different strings. It may leave rare ones out."""
    random = Random(seed)
    part = random.sample(strings, len(strings))
    part = part[: 1 + sum(total < MOST_SYMBOLS for total in accumulate(map(len, part)))]
    found = (
        Counted.of(proposal, part, symbols).simplified(Budget(MERGING_STEPS))
        for proposal in _proposals(part, symbols)
    )
    automaton = min(found, key=lambda counted: counted.bits).automaton()
    real = [steps_of(automaton, string) for string in part]
    for state, symbol in _loose_steps(real, _shuffled_paths(automaton, part, real, random)):
        if symbol == END:
            automaton.accepting[state] = False
        else:
            del automaton.transitions[state][symbol]
    return automaton.minimised()


def _proposals(strings: Sequence[Coded], symbols: int) -> Iterator[Automaton]:
    tree = PrefixTree(dict.fromkeys(strings, (1, 0)))
    for breadth in (1, 8):
        strategy = Strategy(0.0, continuations=True, breadth=breadth, reenters_start=() in strings)
        if automaton := RedBlue(tree, strategy, Budget(MERGING_STEPS)).run():
            yield automaton
    yield _by_last_symbol(strings, symbols)


def _by_last_symbol(strings: Sequence[Coded], symbols: int) -> Automaton:
    """A symbol may be followed by any that has followed it."""
    automaton = Automaton([{} for _ in range(symbols + 1)], [False] * (symbols + 1))
    for string in strings:
        state = 0
        for symbol in string:
            automaton.transitions[state][symbol] = symbol + 1
            state = symbol + 1
        automaton.accepting[state] = True
    return automaton


def _shuffled_paths(
    automaton: Automaton, strings: Sequence[Coded], paths: list[list[Step]], random: Random
) -> list[list[Step]]:
    """The steps of the shuffled copies that the automaton accepts, but finds unlikely."""
    taken = Counter(step for path in paths for step in path)
    visits = Counter(state for path in paths for state, _ in path)
    bits = {step: log2(visits[step[0]] / count) for step, count in taken.items()}
    known, found = set(strings), []
    for string, path in zip(strings, paths, strict=True):
        limit = sum(map(bits.__getitem__, path)) + UNLIKELY_BITS
        for _ in range(SHUFFLED_COPIES):
            copy = tuple(random.sample(string, len(string)))
            steps = steps_of(automaton, copy)
            if copy not in known and sum(map(bits.__getitem__, steps)) > limit:
                found.append(steps)
    return found


def _loose_steps(real: list[list[Step]], shuffled: list[list[Step]]) -> Iterator[Step]:
    """The loosest step first. The paths that it cuts no longer speak for or against any other."""
    support: Counter[Step] = Counter()
    blame: Counter[Step] = Counter()
    paths = [(set(path), support) for path in real] + [(set(path), blame) for path in shuffled]
    through: dict[Step, list[int]] = defaultdict(list)
    for number, (steps, tally) in enumerate(paths):
        tally.update(steps)
        for step in steps:
            through[step].append(number)
    while blame:
        worst = min(blame, key=lambda step: (support[step] / blame[step], step))
        if SHUFFLE_PRICE * blame[worst] <= SHUFFLED_COPIES * support[worst]:
            return
        yield worst
        for steps, tally in map(paths.__getitem__, through[worst]):
            for step in steps:
                tally[step] -= 1
                if not tally[step]:
                    del tally[step]
            steps.clear()
