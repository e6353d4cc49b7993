"""Entries for known words in new uses, found by how often each word is in a failing sentence."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from gramend.corpus.sentences import Sentence
from gramend.mending.judging import Court, as_hypothesis
from gramend.mending.ledger import Ledger, spread
from gramend.mending.noise import chance
from gramend.mending.session import Proposal

_SUSPICION = 0.02
_CONTEXTS = 8
_LEAST_SHARE = 0.25
_SHUFFLES = 30
_LEAST_LIFT = 3


def learn_uses(ledger: Ledger) -> None:
    """Try an entry for each suspect word. With many gaps, this is far cheaper than a search."""
    court = Court(ledger)
    suspects = _suspects(ledger)
    ledger.progress("learning new uses", 0, len(suspects))
    contexts = {word: spread(_sentences_with(word, ledger), _CONTEXTS) for word in suspects}
    for word, entries in zip(suspects, court.view.propose_entries(contexts), strict=True):
        own = _sentences_with(word, ledger)
        trials = [(court.mended(own, entry.text), entry) for entry in entries]
        for mends, entry in sorted(trials, key=lambda trial: -len(trial[0])):
            if _is_sound(entry, mends, own, word, court):
                score = sum(entry.gains.values()) - entry.price
                ledger.accept([as_hypothesis(entry, tuple(mends), score)])
                ledger.reparse(mends)
                break


def _sentences_with(word: str, ledger: Ledger) -> list[Sentence]:
    return [words for words in ledger.failing if word in words and not ledger.unknown_words(words)]


def _suspects(ledger: Ledger) -> list[str]:
    """The words that fail more often than chance would have it, the likeliest culprits first."""
    failing = [words for words in ledger.failing if not ledger.unknown_words(words)]
    if not failing or not ledger.passing:
        return []
    failed = Counter(word for words in failing for word in set(words))
    passed = Counter(word for words in ledger.passing for word in set(words))
    rate = len(failing) / (len(failing) + len(ledger.passing))
    suspects = [
        word
        for word, count in failed.items()
        if count >= max(2, 2 * rate * (count + passed[word]))
        and chance(count, count + passed[word], rate) < _SUSPICION
    ]
    return sorted(suspects, key=lambda word: (-failed[word] / (1 + passed[word]), word))


def _is_sound(
    entry: Proposal, mends: Sequence[Sentence], own: Sequence[Sentence], word: str, court: Court
) -> bool:
    if len(mends) < max(2, _LEAST_SHARE * len(own)):
        return False
    ledger = court.ledger
    if court.admitted([words for words in ledger.forbidden if word in words], entry.text):
        return False
    shuffled = court.failing(ledger.near_misses.scrambled(own, _SHUFFLES))
    leaked = court.admitted(shuffled, entry.text)
    return len(mends) * len(shuffled) >= _LEAST_LIFT * len(leaked) * len(own)
