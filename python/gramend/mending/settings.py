"""The settings of the choice of repairs. Those of the search are in prolog/learn/settings.pl."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    """The objective (see objective.py and docs/method.md). benchmarks/tune.py refits them."""

    coverage: float = 125.0
    """Nats for each unit by which the square root of the failing sentences falls."""
    hidden: float = 0.5
    """How much it counts that sentences with further gaps probably need the repair too."""
    new_word: float = 10.0
    breadth: float = 1.4
    faults: float = 0.27
    strain: float = 0.05
    size: float = 0.015
    near_misses: float = 1.5
    shuffles: float = 70.0
    ambiguity: float = 0.03
    """The mended sentences that make up for giving a sentence e times as many trees."""
    noise: float = 0.05
    """The share of a corpus that may be slips."""
    prior_sentences: float = 8.0
    """Added to small counts, so that nothing hangs on whether they are 1 or 2."""


@dataclass(frozen=True)
class Budgets:
    """How much work the learner does. Steps are those of charts, never seconds."""

    longest_sentence: int = 60
    weighed_sentences: int = 500
    analysed_steps: int = 5_000
    analysed_sentences: tuple[int, int] = (12, 80)
    """The least and the most in a round. The least is also what a repair is refitted to."""
    probe_steps: int = 90_000
    probes: tuple[int, int] = (140, 1_000)
    skeletons: int = 24
    edits: int = 10
    rivals: int = 3
    promise: float = 0.12
    """How far behind the leader a rough fit may be, and still be refined."""
    falling_off: int = 6
    """A round ends when the next repair is worth so many times less than its best."""


WEIGHTS = Weights()
BUDGETS = Budgets()
