"""From the final state of the learner to what users see."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gramend.corpus.sentences import Entry, Sentence
from gramend.mending.categories import with_new_categories
from gramend.mending.evaluator import Trial
from gramend.mending.marks import Marked
from gramend.mending.objective import terms
from gramend.mending.results import Hypothesis, Kind, Mending
from gramend.mending.state import State

_ALTERNATIVES = 5


def outcome(state: State, corpus: Sequence[Entry]) -> Mending:
    """Each accepted repair gets the sentences whose likeliest tree has it."""
    left = set(state.still_failing())
    mended = [words for words in state.failed if words not in left]
    users: list[list[Sentence]] = [[] for _ in state.accepted]
    for words, used in zip(mended, state.session.repairs_used(mended, state.repairs), strict=True):
        for place in used:
            users[place].append(words)
    lines: dict[Sentence, list[int]] = {}
    for line, entry in enumerate(corpus):
        for task in state.tasks[entry]:
            lines.setdefault(task, []).append(line)

    def having(tasks: Iterable[Sentence]) -> list[int]:
        return list(dict.fromkeys(line for task in tasks for line in lines.get(task, ())))

    def repeated(tasks: Iterable[Sentence]) -> tuple[Sentence, ...]:
        return tuple(corpus[line].words for line in having(tasks))

    def in_order(tasks: Iterable[Sentence]) -> tuple[Sentence, ...]:
        return tuple(corpus[line].words for line in sorted(having(tasks)))

    def hypothesis(trial: Trial, mends: Iterable[Sentence]) -> Hypothesis:
        repair = trial.repair
        nearest, relaxes = (None, False) if repair.is_entry else state.session.nearest(repair.text)
        kind: Kind = "entry" if repair.is_entry else "relaxation" if relaxes else "rule"
        parts = tuple((name, round(nats, 1)) for name, nats in terms(trial.effect).items())
        score = round(trial.worth, 1)
        return Hypothesis(
            repair.text, repair.skeleton, kind, repeated(mends), score, nearest, parts
        )

    accepted = [
        replace(
            hypothesis(trial, own),
            rivals=tuple(hypothesis(rival, rival.mends) for rival in trial.rivals),
        )
        for trial, own in zip(state.accepted, users, strict=True)
    ]
    accepted.sort(key=lambda one: -len(one.mends))
    doubtful = [hypothesis(trial, trial.mends) for trial in state.doubtful]
    others = {one.text: one for one in [*(r for one in accepted for r in one.rivals), *doubtful]}
    for one in accepted:
        others.pop(one.text, None)
    return Mending(
        state.grammar,
        tuple(entry.words for entry in corpus),
        in_order(state.failed),
        tuple(with_new_categories(state.grammar, accepted)),
        tuple(sorted(others.values(), key=lambda one: -one.score)[:_ALTERNATIVES]),
        in_order(left),
        doubtful=tuple(doubtful),
        is_marked=any(isinstance(task, Marked) for task in state.failed),
    )
