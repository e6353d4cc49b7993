"""Refit the weights of the learner's objective, and test them on grammars held out whole.

Each case has one rule removed. Its finalists are measured once, as `learn` would measure them,
and marked by whether they restore the grammar. The weights are then fitted so that a finalist
which does comes first. Copy the last row into python/gramend/mending/settings.py.
"""

import argparse
import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from common import markdown_table
from gramend.corpus.annotations import annotated
from gramend.experiment.cases import Case
from gramend.experiment.outcomes import Outcome
from gramend.mending.evaluator import evaluating
from gramend.mending.objective import Effect, worth
from gramend.mending.sampling import short_sample, trial_sample
from gramend.mending.session import learning_session
from gramend.mending.settings import BUDGETS, WEIGHTS, Weights
from gramend.mending.state import State
from restoration import WORKS, Work

FITTED = ("breadth", "strain", "size", "near_misses", "shuffles")
"""The others set the bar for acceptance or act among many gaps, which these cases cannot test."""
SKELETONS = 5
SHARPNESS = 20
"""A finalist worth 5% more than another is taken to win e times as often."""

Contest = list[tuple[Effect, bool]]


def contest(work: Work, case: Case, jobs: int | None) -> Contest:
    damaged = work.grammar.without(case.remove)
    with learning_session(damaged, jobs) as session:
        state = State(damaged, session, annotated(damaged, work.corpus), ())
        sample, model = short_sample(state.failing, state.sample_size()), state.model()
        targets = trial_sample(state.failing, state.target_count())
        with evaluating(state, targets, state.failing) as evaluator:
            rough = evaluator.trials(model.rules(sample, BUDGETS.skeletons), ())
            best = [one.repair for one in sorted(rough, key=lambda one: -one.worth)[:SKELETONS]]
            fits = {one.text: one for one in [*model.refitted(best, sample), *best]}
            trials = evaluator.measured(evaluator.trials(list(fits.values()), ()), ())

        def restores(text: str) -> bool:
            totals = case.failing, len(case.accept), len(case.reject)
            good = sum(map(bool, session.verdicts(case.accept, [text])))
            bad = sum(map(bool, session.verdicts(case.reject, [text]))) if good else 0
            return Outcome(case.name, "gramend", *totals, good, bad).restored

        return [(trial.effect, restores(trial.repair.text)) for trial in trials]


def contests(name: str, seed: int, folder: Path, jobs: int | None) -> Iterator[Contest]:
    """A work's contests. They are kept in `folder`, since measuring takes minutes."""
    file = folder / f"{name}-{seed}.jsonl"
    if not file.exists():
        work, lines = WORKS[name](seed), []
        for case in work.cases:
            print(name, case.name, file=sys.stderr)
            found = contest(work, case, jobs)
            lines.append(json.dumps([[asdict(effect), right] for effect, right in found]))
        file.write_text("\n".join(lines), "utf-8")
    for line in file.read_text("utf-8").splitlines():
        yield [(Effect(**effect), right) for effect, right in json.loads(line)]


def scaled(logs: Sequence[float]) -> Weights:
    factors = zip(FITTED, np.exp(logs), strict=True)
    return replace(WEIGHTS, **{name: getattr(WEIGHTS, name) * float(by) for name, by in factors})


def loss(logs: np.ndarray, training: Sequence[Contest]) -> float:
    weights, total = scaled(logs), float(np.sum(logs**2))
    for finalists in training:
        right = np.array([restores for _, restores in finalists])
        if right.any():
            scores = SHARPNESS * np.log([max(1, worth(effect, weights)) for effect, _ in finalists])
            # Capped, so that a case which no weights can win does not pull them about.
            total -= np.log(0.02 + np.exp(logsumexp(scores[right]) - logsumexp(scores)))
    return total


def fitted(training: Sequence[Contest]) -> Weights:
    start = np.zeros(len(FITTED))
    return scaled(minimize(loss, start, (training,), bounds=[(-2, 2)] * len(FITTED)).x)


def won(held_out: Sequence[Contest], weights: Weights) -> int:
    return sum(max(one, key=lambda pair: worth(pair[0], weights))[1] for one in held_out if one)


def rows(by_grammar: Mapping[str, Sequence[Contest]]) -> Iterator[list[object]]:
    everything = [one for own in by_grammar.values() for one in own]
    for name, own in [*by_grammar.items(), ("none", everything)]:
        weights = fitted([one for other, all in by_grammar.items() if other != name for one in all])
        winnable = sum(any(right for _, right in one) for one in own)
        values = [f"{getattr(weights, weight):.3g}" for weight in FITTED]
        yield [name, len(own), winnable, won(own, WEIGHTS), won(own, weights), *values]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    default = ["alvey", "alvey-noise", "commandtalk", "english", "feat1", "german"]
    parser.add_argument("works", nargs="*", default=default, metavar="WORK")
    parser.add_argument("--keep", type=Path, default=Path("build/contests"), metavar="FOLDER")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    arguments.keep.mkdir(parents=True, exist_ok=True)
    by_grammar: dict[str, list[Contest]] = {}
    for name in arguments.works:
        found = contests(name, arguments.seed, arguments.keep, arguments.jobs)
        by_grammar.setdefault(name.split("-")[0], []).extend(found)
    headings = ["held out", "cases", "winnable", "won now", "won refitted", *FITTED]
    print(markdown_table(headings, rows(by_grammar)))


if __name__ == "__main__":
    main()
