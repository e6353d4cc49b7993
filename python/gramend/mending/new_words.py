"""Entries for words that the grammar does not have."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gramend.corpus.sentences import Sentence
from gramend.mending.judging import as_hypothesis
from gramend.mending.ledger import Ledger
from gramend.mending.ranking import keeps_out
from gramend.mending.session import View

_CONTEXTS = 6
_WORDS_PER_CALL = 48
_MOST_UNKNOWN = 3
"""With more unknown words than this, a sentence says next to nothing about any of them."""


def learn_words(ledger: Ledger, least_share: float) -> None:
    """Give an entry to each unknown word, if one explains this share of its sentences.

    A word is first judged where it is the only unknown one. Each entry makes more such places.
    """
    tried: dict[str, list[Sentence]] = {}
    while fresh := {w: own for w, own in _contexts(ledger, 1).items() if tried.get(w) != own}:
        tried |= fresh
        # The best attested go first, since their entries show where like words belong.
        words = sorted(fresh, key=lambda word: -len(fresh[word]))
        for start in range(0, len(words), _WORDS_PER_CALL):
            ledger.progress("learning words", start, len(words))
            batch = {word: fresh[word] for word in words[start : start + _WORDS_PER_CALL]}
            _add_entries(ledger, ledger.view(), batch, least_share)
        _reparse(ledger, words)
    if least_share == 0:
        _learn_companions(ledger)


def _learn_companions(ledger: Ledger) -> None:
    """Words that only occur together: guess the others from their spelling, and solve for one."""
    words = list(_contexts(ledger, _MOST_UNKNOWN))
    for done, word in enumerate(words):
        ledger.progress("learning words", done, len(words))
        if own := _contexts(ledger, _MOST_UNKNOWN).get(word):
            others = sorted({other for s in own for other in ledger.unknown_words(s)} - {word})
            plain = ledger.view()
            guesses = [entry for other in others for entry in plain.guessed_entries(other)]
            _add_entries(ledger, ledger.view(guesses), {word: own}, 0)
    _reparse(ledger, words)


def _contexts(ledger: Ledger, most_unknown: int) -> dict[str, list[Sentence]]:
    contexts: dict[str, list[Sentence]] = {}
    for words in ledger.failing:
        if len(unknown := ledger.unknown_words(words)) <= most_unknown:
            for word in unknown:
                contexts.setdefault(word, []).append(words)
    return {word: contexts[word][:_CONTEXTS] for word in sorted(contexts)}


def _add_entries(
    ledger: Ledger, view: View, contexts: Mapping[str, Sequence[Sentence]], least_share: float
) -> None:
    for (word, own), entries in zip(contexts.items(), view.propose_entries(contexts), strict=True):
        at_risk = [words for words in ledger.forbidden if word in words]
        safe = [
            as_hypothesis(entry, tuple(entry.gains), sum(entry.gains.values()) - entry.price)
            for entry in entries
            if len(entry.gains) >= least_share * len(own)
            and (not at_risk or keeps_out(ledger.view(), [entry.text], at_risk))
        ]
        if safe:
            ledger.accept(safe[:1], [word])
            ledger.note_alternatives(safe[1:])


def _reparse(ledger: Ledger, words: Sequence[str]) -> None:
    learned = set(words)
    ledger.reparse(
        s for s in ledger.failing if not learned.isdisjoint(s) and not ledger.unknown_words(s)
    )
