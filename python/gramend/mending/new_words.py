"""Entries for words that the grammar does not have. They hardly interact, so many go at once."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from gramend.corpus.sentences import Sentence
from gramend.mending.evaluator import Trial, evaluating
from gramend.mending.session import Model
from gramend.mending.settings import BUDGETS
from gramend.mending.state import State


def learn_words(state: State) -> None:
    """Accept the best entry of each unknown word, judged where it is the only one."""
    unknown = state.unknown_words()
    contexts: dict[str, list[Sentence]] = {}
    for words in state.failing:
        if len(own := {word for word in words if word in unknown}) == 1:
            contexts.setdefault(own.pop(), []).append(words)
    # Each word's shortest sentences stand for all. The best attested go first:
    # their entries show where like words belong.
    queue = sorted(contexts, key=lambda word: (-len(contexts[word]), word))
    if not queue:
        return
    repairs, model = state.repairs, state.model()
    found: list[Trial] = []
    # The model learns from the entries so far each time that they treble, which keeps time linear.
    start, end = 0, max(BUDGETS.analysed_sentences)
    while start < len(queue):
        with model.assuming([*repairs, *_texts(found)]) as informed:
            for first in range(start, min(end, len(queue)), size := max(BUDGETS.probes)):
                group = {word: contexts[word] for word in queue[first : min(end, first + size)]}
                found += _best_entries(state, informed, group)
        start, end = end, 3 * end
    accept_safe(state, found)
    state.reparse(state.failing)


def accept_safe(state: State, entries: Sequence[Trial]) -> None:
    """Two entries may let in together what neither does alone. Then the earlier one stays."""
    if entries and state.is_safe([*state.repairs, *_texts(entries)]):
        state.accepted += entries
    elif half := len(entries) // 2:
        accept_safe(state, entries[:half])
        accept_safe(state, entries[half:])


def _best_entries(
    state: State, model: Model, contexts: Mapping[str, Sequence[Sentence]]
) -> Iterable[Trial]:
    least, repairs = min(BUDGETS.analysed_sentences), state.repairs
    samples = {word: own[: least // 2] for word, own in contexts.items()}
    entries = [one for found in model.entries(samples) for one in found]
    targets = [words for own in contexts.values() for words in own[:least]]
    with evaluating(state, targets, targets, min(BUDGETS.probes)) as evaluator:
        trials = evaluator.trials(list(filter(state.allows, entries)), repairs)
        trials = sorted(evaluator.measured(trials, repairs), key=lambda trial: trial.worth)
    return {one.repair.words[0]: one for one in trials if one.is_acceptable}.values()


def _texts(entries: Iterable[Trial]) -> list[str]:
    return [entry.repair.text for entry in entries]
