"""Fitting the weights: a log-linear ranker for which any correct antecedent will do."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from gramend.anaphora.decisions import Labelled
from gramend.anaphora.link_facts import TIES
from gramend.anaphora.phrase_facts import LEXICAL
from gramend.anaphora.weights import ALWAYS, Weights, weighed_facts
from gramend.corpus.documents import Reference

Floats = NDArray[np.float64]
FEWEST_OCCURRENCES = 3
ITERATIONS = 80
SMALLEST_WEIGHT = 0.005


@dataclass(frozen=True)
class Settings:
    """Chosen by cross-validation: see benchmarks/anaphora.py."""

    #: The L2 penalties on a general fact's weight and on a single word's.
    penalty: float = 20.0
    word_penalty: float = 12.0
    #: How much more it costs for a fact about the phrase to weigh differently under one tie.
    tie_penalty: float = 4.0
    #: An indirect anaphor counts for this many examples: they are rare, and the ones worth finding.
    indirect_weight: float = 2.0


def fit_weights(examples: Sequence[Labelled], settings: Settings | None = None) -> Weights:
    """Maximise the penalised likelihood of the correct links, or of none where there is none."""
    problem = _Problem(examples, settings or Settings())
    start = np.zeros(len(problem.penalties))
    found = minimize(
        problem.loss, start, jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS}
    )
    return problem.weights(found.x)


class _Problem:
    """The parameters are a weight for each tie and link fact, then a row for each phrase fact.

    A row has a weight that all ties share, and a correction for each tie.
    """

    def __init__(self, examples: Sequence[Labelled], settings: Settings) -> None:
        usable = [(example, example.case) for example in examples if example.case is not None]
        links = [link for _, case in usable for link in case.links]
        self.phrases, self.phrase_facts = fact_matrix(
            [ALWAYS, *weighed_facts(case)] for _, case in usable
        )
        self.links, self.link_facts = fact_matrix(
            [f"{TIES.index(k.tie)}{f}" for f in k.facts] for k in links
        )
        self.owner = np.repeat(np.arange(len(usable)), [len(case.links) for _, case in usable])
        self.column = 1 + np.array([TIES.index(link.tie) for link in links], dtype=np.intp)
        # Where a phrase refers but its antecedent is out of reach, any link will do.
        self.correct = np.array(
            [c or (e.referring and not any(e.correct)) for e, _ in usable for c in e.correct]
        )
        indirect = np.array([example.truth is Reference.INDIRECT for example, _ in usable])
        self.importance = np.where(indirect, settings.indirect_weight, 1.0)

        def penalties(facts: Iterable[str]) -> Floats:
            lexical = [fact.startswith(LEXICAL) for fact in facts]
            return np.where(lexical, settings.word_penalty, settings.penalty)

        row = [1.0] + [settings.tie_penalty] * len(TIES)
        phrase_penalties = np.outer(penalties(self.phrase_facts), row)
        phrase_penalties[np.array(self.phrase_facts) == ALWAYS] = 1.0
        link_penalties = penalties(fact[1:] for fact in self.link_facts)
        self.penalties = np.concatenate([link_penalties, phrase_penalties.ravel()])
        # Scaling each parameter by its likely curvature saves most of the iterations.
        counts = [self.links.getnnz(axis=0), np.repeat(self.phrases.getnnz(axis=0), len(row))]
        self.scale = 1 / np.sqrt(self.penalties + 0.025 * np.concatenate(counts))

    def _split(self, scaled: Floats) -> tuple[Floats, Floats]:
        for_links, for_phrases = np.split(scaled * self.scale, [len(self.link_facts)])
        return for_links, for_phrases.reshape(-1, 1 + len(TIES))

    def loss(self, scaled: Floats) -> tuple[float, Floats]:
        """The objective and its gradient."""
        owner, cases, width = self.owner, len(self.importance), 1 + len(TIES)
        for_links, for_phrases = self._split(scaled)
        shared = self.phrases @ for_phrases
        scores = self.links @ for_links + shared[owner, 0] + shared[owner, self.column]
        odds = np.exp(np.clip(scores, -40, 40))
        everything = 1 + np.bincount(owner, odds, cases)
        wanted = np.bincount(owner, odds * self.correct, cases).astype(np.float64)
        wanted[wanted == 0] = 1.0
        slopes = (
            self.importance[owner] * odds * (1 / everything[owner] - self.correct / wanted[owner])
        )
        by_tie = np.bincount(owner * width + self.column, slopes, cases * width).reshape(-1, width)
        by_tie[:, 0] = by_tie.sum(axis=1)
        weights = scaled * self.scale
        gradient = np.concatenate([self.links.T @ slopes, (self.phrases.T @ by_tie).ravel()])
        value = self.importance @ np.log(everything / wanted) + self.penalties @ weights**2 / 2
        return float(value), (gradient + self.penalties * weights) * self.scale

    def weights(self, scaled: Floats) -> Weights:
        """The parameters by name, rounded, without those too small to matter."""
        for_links, for_phrases = self._split(scaled)
        tables = [
            dict(zip(self.phrase_facts, (for_phrases[:, 0] + column).tolist(), strict=True))
            for column in for_phrases.T[1:]
        ]
        for fact, weight in zip(self.link_facts, for_links.tolist(), strict=True):
            tables[int(fact[0])][fact[1:]] = weight
        return Weights(
            {
                tie: {f: round(w, 3) for f, w in sorted(table.items()) if abs(w) >= SMALLEST_WEIGHT}
                for tie, table in zip(TIES, tables, strict=True)
            }
        )


def fact_matrix(rows: Iterable[list[str]]) -> tuple[csr_matrix, list[str]]:
    """A row of ones for each list of facts, and the facts that are common enough to be columns."""
    numbers: dict[str, int] = {}
    columns: list[int] = []
    ends = [0]
    for row in rows:
        columns += [numbers.setdefault(fact, len(numbers)) for fact in row]
        ends.append(len(columns))
    matrix = csr_matrix((np.ones(len(columns)), columns, ends), shape=(len(ends) - 1, len(numbers)))
    kept = np.flatnonzero(matrix.getnnz(axis=0) >= min(FEWEST_OCCURRENCES, len(ends) - 1))
    facts = list(numbers)
    return matrix[:, kept], [facts[column] for column in kept]
