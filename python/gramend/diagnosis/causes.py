"""Why a sentence has no parse, or has one though it must not."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from gramend import engine, voice
from gramend.corpus.annotations import annotated, split_star
from gramend.corpus.entries import Example, as_sentences
from gramend.diagnosis.vocabulary import likely_spellings
from gramend.grammar import Grammar
from gramend.parsing import Result, parse

CauseKind = Literal[
    "unknown_word",
    "empty_terminal",
    "clash",
    "not_start",
    "missing_rule",
    "too_loose",
    "rules_used",
]


@dataclass(frozen=True)
class Cause:
    """One reason for a wrong result. `message` says it all; the other fields are its parts."""

    kind: CauseKind
    message: str
    line: int | None = None
    """Of the rule to blame."""
    word: str | None = None
    spellings: tuple[str, ...] = ()
    """Known words that the unknown one resembles."""
    feature: str | None = None
    values: tuple[str, ...] = ()
    """The two sides of a clash, each a category with that value alone."""
    labels: tuple[str, ...] = ()
    """Of the phrases that span the whole sentence."""
    fragments: tuple[str, ...] = ()
    hypotheses: tuple[str, ...] = ()
    """Rules or entries in the grammar's notation, best first."""


@dataclass(frozen=True)
class Explanation:
    """A sentence's result and, if that is the wrong one, the causes, likeliest first."""

    result: Result
    causes: tuple[Cause, ...]
    must_fail: bool = False


@voice.see("diagnosis")
def explain(
    grammar: Grammar,
    sentence: Example,
    *,
    must_fail: bool = False,
    keep: Iterable[str | Iterable[str]] = (),
) -> Explanation:
    """Parse a sentence and say why it fails, or why no tree has the phrases that it marks.

    If it `must_fail`, or is a text with a star, say which rule lets it in. The tightenings that
    are named leave the sentences `keep` their parses.
    """
    if isinstance(sentence, str):
        starred, sentence = split_star(grammar, sentence)
        must_fail |= starred
    [entry] = annotated(grammar, [sentence])
    (result,) = parse(grammar, [entry.words], trees=1, jobs=1)
    causes: tuple[Cause, ...] = ()
    if not must_fail and (result.parses == 0 or (result.accepted and entry.phrases)):
        known = {"phrases": entry.phrases, "parses": result.accepted}
        causes = _causes("causes", grammar, result.words, **known)
    elif must_fail and result.accepted:
        good = sorted({tuple(map(grammar.own_spelling, words)) for words in as_sentences(keep)})
        grammar.expect_words(good)
        causes = _causes("admission", grammar, result.words, good=good)
    return Explanation(result, causes, must_fail)


def hints(grammar: Grammar, result: Result) -> tuple[Cause, ...]:
    """The causes that are cheap enough for a whole corpus: spellings, and an assumed start."""
    if result.unknown:
        known = likely_spellings(grammar, result.unknown)
        return _causes("word_hints", grammar, result.words, known=known)
    if result.parses == 0 and any(warning.kind == "assumed_start" for warning in grammar.warnings):
        return _causes("phrase_hints", grammar, result.words)
    return ()


def _causes(
    operation: str, grammar: Grammar, words: tuple[str, ...], **more: object
) -> tuple[Cause, ...]:
    words = tuple(map(grammar.own_spelling, words))
    # Only the search for a repair may need entries for other words.
    grammar.expect_words([words])
    handle = grammar.handle_for([words]) if operation.endswith("hints") else grammar.handle
    found = engine.call(f"diagnose.{operation}", grammar=handle, words=words, **more)
    return tuple(map(_cause, found))


def _cause(fields: dict[str, Any]) -> Cause:
    fields |= {name: tuple(value) for name, value in fields.items() if isinstance(value, list)}
    return Cause(**fields)
