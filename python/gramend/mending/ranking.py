"""Ranking hypotheses by parsing the corpus again with each of them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from gramend.corpus.sentences import Sentence, as_sentences
from gramend.mending.session import Session, Verdict, learning_session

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
        tried = []
        for hypothesis in hypotheses:
            verdicts = partial(_verdicts_with, hypothesis, grammar, session)
            mends = parsed(failing, verdicts(failing))
            if mends and unparsed(forbidden, verdicts(forbidden)) == forbidden:
                tried.append(replace(hypothesis, mends=tuple(mends)))
    return sorted(tried, key=lambda hypothesis: -len(hypothesis.mends))


def _verdicts_with(
    hypothesis: Hypothesis, grammar: Grammar, session: Session, sentences: Sequence[Sentence]
) -> list[Verdict]:
    """A session knows only the grammar's own labels and features, and an edit may have others."""
    if not hypothesis.edited:
        return session.verdicts(sentences, [hypothesis.plain_text])
    extended = grammar.extended([hypothesis.text_after(grammar.text)])
    with learning_session(extended, session.jobs) as own:
        return own.verdicts(sentences)
