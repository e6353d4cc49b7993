"""Ranking hypotheses by parsing the corpus again with each of them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from gramend.corpus.sentences import Sentence, as_sentences
from gramend.mending.session import Verdict, learning_session

if TYPE_CHECKING:
    from gramend.grammar import Grammar
    from gramend.mending.results import Hypothesis


def parsed(sentences: Sequence[Sentence], verdicts: Sequence[Verdict]) -> list[Sentence]:
    """The sentences whose verdict is that they parse."""
    return [words for words, verdict in zip(sentences, verdicts, strict=True) if verdict]


def unparsed(sentences: Sequence[Sentence], verdicts: Sequence[Verdict]) -> list[Sentence]:
    """The sentences whose verdict is that they fail."""
    return [words for words, verdict in zip(sentences, verdicts, strict=True) if verdict is False]


def mended_by(
    grammar: Grammar,
    rule_texts: Sequence[str],
    sentences: Sequence[Sentence],
    *,
    jobs: int | None = None,
) -> list[Sentence]:
    """The sentences that parse, within the budget, once all these rules are added."""
    with learning_session(grammar, jobs) as session:
        return parsed(sentences, session.verdicts(sentences, rule_texts))


def rerank(
    grammar: Grammar,
    hypotheses: Iterable[Hypothesis],
    sentences: Iterable[str | Sequence[str]],
    *,
    reject: Iterable[str | Sequence[str]] = (),
    jobs: int | None = None,
) -> list[Hypothesis]:
    """The hypotheses by how many failing sentences each mends alone, with `mends` made anew.

    Ties keep their order. One that mends nothing or admits a sentence of `reject` is left out.
    """
    corpus, forbidden = as_sentences(sentences), as_sentences(reject)
    with learning_session(grammar, jobs) as session:
        failing = unparsed(corpus, session.verdicts(corpus))
        forbidden = unparsed(forbidden, session.verdicts(forbidden))
        tried = [
            replace(hypothesis, mends=tuple(mends))
            for hypothesis in hypotheses
            if (mends := parsed(failing, session.verdicts(failing, [hypothesis.text])))
            and unparsed(forbidden, session.verdicts(forbidden, [hypothesis.text])) == forbidden
        ]
    return sorted(tried, key=lambda hypothesis: -len(hypothesis.mends))
