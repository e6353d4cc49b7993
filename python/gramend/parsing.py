"""Parsing sentences with a grammar, and generating sentences from it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from gramend import engine, voice
from gramend.corpus.entries import Example, Sentence, as_sentences
from gramend.errors import GramendError
from gramend.grammar import Grammar, as_grammar
from gramend.jobs import job_count
from gramend.progress import Progress, silent
from gramend.semantics import reduced
from gramend.trees import Tree

if TYPE_CHECKING:
    import nltk

# Between batches progress is shown, results are handed on and tables may be emptied.
_BATCH = 250


@dataclass(frozen=True)
class Result:
    """What the grammar makes of one sentence."""

    words: Sentence
    parses: int | float | None
    """Exact, or `math.inf`, or None where a limit stopped the count."""
    unknown: tuple[str, ...]
    """The words that the grammar lacks."""
    problem: str | None
    """Why `parses` is no whole number, with the rules to blame."""
    trees: tuple[Tree, ...]
    log_probabilities: tuple[float, ...] = ()
    """Natural logarithms, one for each tree, if the trees were ranked."""

    @property
    def probabilities(self) -> tuple[float, ...]:
        """One for each ranked tree. That of a very long sentence is too small for a float."""
        return tuple(map(math.exp, self.log_probabilities))

    @property
    def accepted(self) -> bool:
        """Whether the sentence is known to have a parse."""
        return bool(self.parses)

    @property
    def count(self) -> int | str:
        """`parses` as it is printed: a number, "infinite" or "limit"."""
        if self.parses is None:
            return "limit"
        return "infinite" if self.parses == math.inf else int(self.parses)


def parse(
    grammar: Grammar | nltk.CFG,
    sentences: Example | Iterable[Example],
    *,
    trees: int | None = None,
    best: bool = False,
    weights: Iterable[Example] | None = None,
    features: bool = True,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Result]:
    """One result a sentence, each with at most `trees` trees. Counting builds no trees.

    With `best` they are the likeliest, one by default: by a `.pcfg`'s probabilities, or by weights
    estimated from the corpus `weights`, which may have brackets. Giving `weights` implies `best`.
    """
    return list(
        parse_each(
            grammar,
            sentences,
            trees=trees,
            best=best,
            weights=weights,
            features=features,
            jobs=jobs,
            progress=progress,
        )
    )


@voice.see("parsing")
def parse_each(
    grammar: Grammar | nltk.CFG,
    sentences: Example | Iterable[Example],
    *,
    trees: int | None = None,
    best: bool = False,
    weights: Iterable[Example] | None = None,
    features: bool = True,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Iterator[Result]:
    """The results of `parse` as they come, for a corpus whose trees would not fit in memory."""
    _must_be_natural(trees=trees)
    grammar, corpus = as_grammar(grammar), as_sentences(sentences)
    uses = _uses(grammar, corpus, weights, jobs) if best or weights is not None else None

    def results(handle: str, batch: list[Sentence]) -> Iterator[Result]:
        replies = engine.call(
            "parse.sentences",
            grammar=handle,
            sentences=batch,
            trees=int(uses is not None) if trees is None else trees,
            uses=uses,
            features=features,
            jobs=job_count(jobs),
        )
        for words, (count, unknown, problem, forest, logs) in zip(batch, replies, strict=True):
            if any(grammar.own_spelling(word) != word for word in unknown):
                [respelt] = results(grammar.handle, [tuple(map(grammar.own_spelling, words))])
                yield replace(respelt, words=words)
                continue
            parses = math.inf if count == "infinite" else count
            found = tuple(map(_tree, forest))
            scores = tuple(-math.inf if log is None else log for log in logs)
            yield Result(words, parses, tuple(unknown), problem, found, scores)

    handle = grammar.handle_for(corpus)
    for done in range(0, len(corpus), _BATCH):
        (progress or silent)("parsing", done, len(corpus))
        yield from results(handle, corpus[done : done + _BATCH])


def _uses(
    grammar: Grammar, corpus: list[Sentence], weights: Iterable[Example] | None, jobs: int | None
) -> list[tuple[int, float]]:
    if weights is None:
        if grammar.notation != "pcfg":
            raise GramendError(
                f"{grammar.name} has no probabilities to rank trees by; give --weights CORPUS"
            )
        return []
    from gramend.weights import rule_counts

    grammar.expect_words(corpus)  # New words would move the rules that are counted.
    counts = rule_counts(grammar, weights, jobs)
    if not counts.parsed:
        raise GramendError(f"{grammar.name} parses no sentence of the corpus for the weights")
    return list(counts.uses.items())


@voice.see("parsing")
def generate(
    grammar: Grammar | nltk.CFG, count: int = 10, *, seed: int = 0, max_words: int | None = None
) -> list[Sentence]:
    """`count` different random sentences, or all there are. The same seed gives the same ones."""
    _must_be_natural(count=count, max_words=max_words)
    grammar = as_grammar(grammar)
    reply = engine.call(
        "parse.generate", grammar=grammar.handle, count=count, seed=seed, max_words=max_words
    )
    return list(map(tuple, reply))


@voice.see("parsing")
def language(grammar: Grammar | nltk.CFG, *, max_words: int | None = None) -> list[Sentence]:
    """Every sentence of the grammar, or every one up to a length, shortest first."""
    _must_be_natural(max_words=max_words)
    grammar = as_grammar(grammar)
    reply = engine.call("parse.language", grammar=grammar.handle, max_words=max_words)
    if reply is None:
        advice = "set --max-words" if max_words is None else "lower --max-words"
        raise GramendError(f"{grammar.name}: endless, or too many sentences to list; {advice}")
    return list(map(tuple, reply))


def _must_be_natural(**numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None and number < 0:
            raise GramendError(f"{name} must be 0 or more, not {number}")


def _tree(postorder: list[Any]) -> Tree:
    built: list[Any] = []
    for element in postorder:
        if isinstance(element, str):
            built.append(element)
            continue
        rule, count, category = element
        first = len(built) - count
        if isinstance(category, str):
            label, text, features = category, category, {}
        else:
            category = reduced(category)
            label, text, features = category["label"], category["text"], category["features"]
        built[first:] = [Tree(label, text, features, rule, tuple(built[first:]))]
    root: Tree = built[0]
    return root
