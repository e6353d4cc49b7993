"""Every number that the choice of repairs depends on. prolog/learn/settings.pl has the search's."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    """The terms of the objective (see objective.py). benchmarks/tune.py refits them."""

    coverage: float = 240.0
    hidden: float = 0.5
    size: float = 0.015
    promise: float = 0.12
    noise: float = 0.05
    breadth: float = 1.5
    near_misses: float = 0.3
    shuffles: float = 0.8
    strain: float = 0.08
    price: float = 1.0
    faults: float = 0.4
    new_word: float = 10.0
    exposure: float = 8.0


@dataclass(frozen=True)
class Budgets:
    """How much work a round may take. Steps are those of charts, never seconds."""

    longest_sentence: int = 60
    weighed_sentences: int = 500
    analysed_steps: int = 6_000
    analysed_sentences: tuple[int, int] = (12, 96)
    tried_steps: int = 120_000
    tried_sentences: tuple[int, int] = (160, 1_000)
    skeletons: int = 24
    refitted_sentences: int = 12
    falling_off: int = 6
    rivals: int = 3
    edits: int = 10
    word_contexts: int = 6


WEIGHTS = Weights()
BUDGETS = Budgets()
