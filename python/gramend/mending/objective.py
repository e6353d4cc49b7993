"""What a repair is worth: the one objective for rules, entries and relaxations."""

from __future__ import annotations

from dataclasses import dataclass
from math import exp, sqrt

from gramend.mending.settings import WEIGHTS, Weights


@dataclass(frozen=True)
class Effect:
    """What a repair does when it is added to the grammar as mended so far."""

    sentences: int
    failing: float
    """The sentences that fail without it."""
    mended: float
    new_words: float
    """For each unknown word that it spells, the share of the word's sentences that it mends."""
    price: float
    faults: float
    strain: float
    breadth: float
    """The share that it admits of the near misses of the sentences that it mends."""
    near_misses: float = 0
    """The share that it admits of other sentences' near misses."""
    shuffles: float = 0
    """The share that it admits of shuffled sentences."""
    looseness: float = 0
    """The share of those that the grammar admits without it."""
    ambiguity: float = 0
    """The mean log of the factor by which it multiplies the trees of sentences that parse."""
    forbidden: int = 0
    """The sentences that must fail, and would parse."""


def terms(effect: Effect, weights: Weights = WEIGHTS) -> dict[str, float]:
    """The parts of a repair's worth, in nats. docs/method.md explains each."""
    failing, mended, prior = effect.failing, effect.mended, weights.prior_sentences
    noise = weights.noise * effect.sentences
    # Sentences with further gaps need it about as often as those that parse.
    hidden = (failing - mended) * mended / (effect.sentences - failing + mended + prior)
    # Among slips or many other gaps, a search finds some repair for a few by luck,
    # and for twice as many once all that fails may be slips.
    slips = min(1, noise / failing)
    lucky = (1.5 * (slips + slips**8) + 0.1 * sqrt(failing)) * (1 - mended / failing)
    needing = max(0, mended + weights.hidden * hidden - lucky)
    # For the same reason, the last failures of a large corpus gain little from being few.
    before = sqrt(failing + noise + prior)
    coverage = weights.coverage * (before - sqrt(failing - needing + noise + prior))
    # Any two or three sentences share accidents, so their breadth is taken to be middling.
    breadth = ((mended - 1) * effect.breadth + 1.5) / (mended + 2)
    narrow = coverage * ((breadth + 0.1) / 0.6) ** -weights.breadth
    # Other gaps may explain its sentences better, unless it leaves no sign of any.
    doubt = 1 - 0.9 * (mended - 1) / (failing + 2)
    sound = narrow * exp(-doubt * weights.faults * effect.faults - weights.size * effect.price)
    # While others still fail, a rule with more than slight faults has a higher bar to clear.
    doubtful = max(0, effect.price) * max(0, (1 - mended / failing) * effect.faults / 2 - 1)
    likely = sound * exp(-doubt * weights.strain * max(0, effect.strain))
    sentence = weights.coverage / (2 * before)
    # The looser a grammar is already, for the share that it parses, the more each leak costs.
    parsed = 1.2 - (failing - mended) / effect.sentences
    loose = (effect.looseness + 0.01) / parsed
    looser = (loose + effect.shuffles / parsed) ** 3 - loose**3
    return {
        "coverage": coverage,
        "new words": weights.new_word * effect.new_words,
        "breadth": narrow - coverage,
        "structure": sound - narrow - doubtful,
        "strain": likely - sound,
        "near misses": -weights.near_misses * effect.near_misses * (noise + prior) * sentence,
        "shuffles": -weights.shuffles * looser * effect.sentences * sentence,
        "ambiguity": -weights.ambiguity
        * effect.ambiguity
        * (effect.sentences - failing)
        * sentence,
        "price": -effect.price,
    }


def worth(effect: Effect, weights: Weights = WEIGHTS) -> float:
    """The sum of the terms."""
    return sum(terms(effect, weights).values())
