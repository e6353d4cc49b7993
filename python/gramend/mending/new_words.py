"""Entries for words that the grammar does not have. They hardly interact, so many go at once."""

from __future__ import annotations

from gramend.corpus.sentences import Sentence
from gramend.mending.evaluator import evaluating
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
    least, most = BUDGETS.analysed_sentences
    repairs, start, size = state.repairs, 0, most
    while group := queue[start : start + size]:
        start, size = start + size, min(2 * size, max(BUDGETS.probes))
        samples = {word: contexts[word][: least // 2] for word in group}
        entries = [one for found in state.model().entries(samples) for one in found]
        targets = [words for word in group for words in contexts[word][:least]]
        with evaluating(state, targets, targets, min(BUDGETS.probes)) as evaluator:
            trials = evaluator.trials(list(filter(state.allows, entries)), repairs)
            trials = sorted(evaluator.measured(trials, repairs), key=lambda trial: trial.worth)
        best = {one.repair.words[0]: one for one in trials if one.is_acceptable}
        # Two entries may let in together what neither does alone.
        together = [*state.repairs, *(one.repair.text for one in best.values())]
        if not state.can_take(together):
            best = {word: one for word, one in best.items() if state.can_take([one.repair.text])}
        for words in state.let_through(together):
            best = {word: one for word, one in best.items() if word not in words}
        state.accepted += best.values()
    if queue:
        state.reparse(state.failing)
