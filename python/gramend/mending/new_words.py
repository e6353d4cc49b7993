"""Entries for words that the grammar does not have. They hardly interact, so all go at once."""

from __future__ import annotations

from gramend.corpus.sentences import Sentence
from gramend.mending.evaluator import evaluating
from gramend.mending.settings import BUDGETS
from gramend.mending.state import State
from gramend.mending.sampling import spread


def learn_words(state: State) -> None:
    """Accept the best entry of each unknown word, judged where it is the only one."""
    unknown = state.unknown_words()
    contexts: dict[str, list[Sentence]] = {}
    for words in state.failing:
        if len(own := unknown.keys() & words) == 1:
            contexts.setdefault(own.pop(), []).append(words)
    # The best attested go first, since their entries show where like words belong.
    queue = sorted(contexts, key=lambda word: (-len(contexts[word]), word))
    for start in range(0, len(queue), 64):
        group = {word: spread(contexts[word], BUDGETS.word_contexts) for word in queue[start : start + 64]}
        proposals = state.model().entries(group)
        targets = [words for word in group for words in contexts[word]]
        with evaluating(state, targets, len(targets), 240) as evaluator:
            trials = evaluator.measured(evaluator.trials([entry for entries in proposals for entry in entries if state.allows(entry)], state.repairs), state.repairs)
        best = {t.repair.words: t for t in sorted(trials, key=lambda t: t.worth) if t.is_acceptable}
        state.accepted += best.values()
    if queue:
        state.reparse(state.failing)
