"""Entries for unknown words that a treebank has tagged.

Such a word is presumed to have the classes that fit its tags, so that its sentences can teach
rules, and hold several new words. Only the entries that parses come to need are kept.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from gramend import engine
from gramend.mending.evaluator import Trial
from gramend.mending.marks import is_whole
from gramend.mending.new_words import accept_safe, learn_words
from gramend.mending.objective import Effect
from gramend.mending.session import Proposal
from gramend.mending.settings import BUDGETS, WEIGHTS
from gramend.mending.state import State
from gramend.mending.tags import Analysis, TagModel, WordClass, analysis

_Ranks = dict[str, int]
"""Each presumed entry's text, and how many of its word's are likelier."""


@contextmanager
def presuming(state: State) -> Iterator[None]:
    """While the block learns rules. After it, a word with no useful entry loses its tags."""
    tagged: dict[str, Counter[Analysis]] = defaultdict(Counter)
    for entry in state.entries.values():
        for word, token in zip(entry.words, entry.tokens, strict=False):
            if token.tag:
                tagged[word][analysis(token)] += 1
    entries = _fitting_entries(state, tagged) if tagged else {}
    ranks = {one.repair.text: rank for own in entries.values() for rank, one in enumerate(own)}
    if ranks:
        accept_safe(state, [one for own in entries.values() for one in own])
        state.reparse(state.failing)
        _forgive_slips(state, {w: own for w, own in entries.items() if tagged[w].total() == 1})
    yield
    if ranks:
        _keep_needed(state, ranks)
        learn_words(state)


def _fitting_entries(
    state: State, tagged: Mapping[str, Counter[Analysis]]
) -> dict[str, list[Trial]]:
    unknown = state.unknown_words()
    if unknown.keys().isdisjoint(tagged):
        return {}
    known = [
        ([name for _, name in own.categories], one)
        for word, own in state.session.words(sorted(tagged)).items()
        for one in sorted(tagged[word])
    ]
    model = TagModel([WordClass(*one) for one in _call(state, "classes")], known)
    words = sorted(unknown.keys() & tagged.keys())
    fitting = {one: model.fitting(one) for one in {one for word in words for one in tagged[word]}}
    costs: dict[tuple[str, str], float] = {}
    for word in words:
        usual = max(tagged[word].values())
        for one, count in sorted(tagged[word].items()):
            # A rare analysis of a common word is probably a slip.
            for name, cost in fitting[one].items() if BUDGETS.rivals * count >= usual else ():
                costs[word, name] = min(cost, costs.get((word, name), cost))
    found = defaultdict(list)
    for word, name, text, skeleton, cents in _call(state, "entries", wanted=list(costs)):
        repair = Proposal(text, skeleton, (word,), cents / 100, 0, 0, 1, True, key=-1)
        if state.allows(repair):
            found[word].append((repair.price + costs[word, name], text, repair))
    return {
        word: [_trial(state, repair) for *_, repair in sorted(own)[: 2 * BUDGETS.rivals]]
        for word, own in found.items()
    }


def _trial(state: State, repair: Proposal) -> Trial:
    effect = Effect(len(state.sentences), len(state.failing), 1, 1, repair.price, 0, 0, 0.5)
    return Trial(repair, (), effect, measured=True)


def _forgive_slips(state: State, doubtful: Mapping[str, list[Trial]]) -> None:
    """Where next to nothing fails, a word's only tag is likelier wrong than a rule is missing."""
    failing = [words for words in state.failing if is_whole(words)]
    if len(failing) > max(1, WEIGHTS.noise * len(state.entries)):
        return
    suspects = {word for words in failing for word in words if word in doubtful}
    texts = {one.repair.text for word in suspects for one in doubtful[word]}
    withdrawn = [one for one in state.accepted if one.repair.text in texts]
    state.accepted = [one for one in state.accepted if one.repair.text not in texts]
    learn_words(state)
    unknown = state.unknown_words()
    accept_safe(state, [one for one in withdrawn if one.repair.words[0] in unknown])


def _keep_needed(state: State, ranks: _Ranks) -> None:
    """A sentence gets a less likely entry only if it fails with the likelier ones."""
    failing = set(state.failing)
    waiting = [words for words in state.within_reach(state.failed) if words not in failing]
    uses: Counter[str] = Counter()
    for rank in range(max(ranks.values()) + 1):
        repairs = [text for text in state.repairs if ranks.get(text, 0) <= rank]
        found = state.session.repairs_used(waiting, repairs)
        uses.update(repairs[place] for used in found for place in used)
        waiting = [words for words, used in zip(waiting, found, strict=True) if not used]
    state.accepted = [
        replace(one, effect=replace(one.effect, mended=uses[text])) if text in ranks else one
        for one in state.accepted
        if (text := one.repair.text) not in ranks or uses[text]
    ]
    state.reparse(state.within_reach(state.failed))


def _call(state: State, operation: str, **arguments: object) -> Any:
    session = state.session
    return engine.call(
        f"lexicon.{operation}",
        session=session.name,
        model=state.model().key,
        constraints=session.constraints,
        **arguments,
    )
