"""The chance that a statement is right: a logistic function of the weights of its facts.

`python benchmarks/anaphora.py calibrate` fits the weights in confidence.json.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from functools import cache
from math import exp, prod
from pathlib import Path

WEIGHTS_FILE = Path(__file__).with_name("confidence.json")


@cache
def fitted_weights() -> Mapping[str, float]:
    """The weight of each fact."""
    weights: dict[str, float] = json.loads(WEIGHTS_FILE.read_text("utf-8"))["weights"]
    return weights


def chance(facts: Iterable[str], weights: Mapping[str, float]) -> float:
    """From 0 to 1."""
    return 1 / (1 + exp(-sum(weights.get(fact, 0.0) for fact in facts)))


def combined(chances: Iterable[float]) -> float:
    """The chance that one of several independent passages is right.

    Those that are likelier wrong than right add nothing: such mistakes recur in any long text.
    """
    best, *others = sorted(chances, reverse=True)
    return 1 - (1 - best) * prod(1 - other for other in others if other > 0.5)
