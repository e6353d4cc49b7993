"""Giving each repair its meaning, and notes on it."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from gramend import engine
from gramend.corpus.entries import Sentence
from gramend.grammar import Grammar
from gramend.mending.results import Hypothesis, Mending, Verdict
from gramend.mending.sampling import spread

_SENTENCES_EACH = 24
_ALTERNATIVES = 10
_UNCHECKED = "Check the meaning: it has not been worked out."


def composed(mending: Mending) -> Mending:
    """With meanings for the accepted repairs. Only their sentences are looked at."""
    accepted = _compose(mending, mending.accepted, ())
    return replace(mending, accepted=tuple(accepted))


def with_runners_up(mending: Mending) -> Mending:
    """After `composed`: the leading alternatives get meanings too, and the rest a note."""
    fixed = [one.text for one in mending.accepted]
    done = {
        one.text: _compose(mending, [one], fixed)[0] for one in mending.alternatives[:_ALTERNATIVES]
    }

    def others(repairs: Iterable[Hypothesis]) -> tuple[Hypothesis, ...]:
        return tuple(
            replace(one, text=own.text, notes=own.notes, meaning=own.meaning)
            if (own := done.get(one.text))
            else replace(one, notes=(*one.notes, _UNCHECKED), meaning="doubtful")
            for one in repairs
        )

    accepted = [replace(one, rivals=others(one.rivals)) for one in mending.accepted]
    return replace(
        mending,
        accepted=tuple(accepted),
        alternatives=tuple(
            sorted(others(mending.alternatives), key=lambda one: one.meaning == "wrong")
        ),
        doubtful=others(mending.doubtful),
    )


def _compose(
    mending: Mending, repairs: Sequence[Hypothesis], fixed: Sequence[str]
) -> list[Hypothesis]:
    if not repairs:
        return []
    meanings: dict[Sentence, list[str | None]] = {}
    for words, meaning in mending.meanings:
        meanings.setdefault(words, []).append(meaning)
    sample = {words for one in repairs for words in _sample(one.mends, meanings)}
    sentences = [(words, own) for words in sorted(sample) for own in meanings.get(words) or [None]]
    replies = _call(mending.grammar, [one.plain_text for one in repairs], fixed, sentences)
    return [
        replace(
            one,
            text=text,
            skeleton=skeleton,
            definition="",
            flat="",
            notes=tuple(notes),
            meaning=verdict,
        )
        for one, (text, skeleton, verdict, notes) in zip(repairs, replies, strict=True)
    ]


def _call(
    grammar: Grammar,
    repairs: Sequence[str],
    fixed: Sequence[str],
    sentences: Sequence[tuple[Sentence, str | None]],
) -> list[tuple[str, str, Verdict, list[str]]]:
    return list(
        engine.call(
            "meanings.compose",
            grammar=grammar.handle,
            repairs=repairs,
            fixed=fixed,
            sentences=sentences,
        )
    )


def _sample(sentences: Iterable[Sentence], meanings: Container[Sentence]) -> list[Sentence]:
    """Those with a meaning, if any has one, from the shortest on."""
    distinct = sorted(set(sentences), key=lambda words: (len(words), words))
    given = [words for words in distinct if words in meanings]
    return spread(given or distinct, _SENTENCES_EACH)
