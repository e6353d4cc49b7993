"""Rule weights from a corpus: for ranking trees, and for the new rules of a `.pcfg`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from gramend import engine
from gramend.corpus.annotations import annotated
from gramend.corpus.entries import Example, Phrase, Sentence
from gramend.grammar import Grammar, Rule
from gramend.jobs import job_count

_PIECE = re.compile(r"""'[^']*'|"[^"]*"|\[[^\]]*\]|\||#.*|[^\s'"\[|#]+""")
# NLTK has no escapes in words, but Gramend reads "\'" as one where more of the word follows.
_ESCAPED_PIECE = re.compile(r"""'(?:\\.|[^'])*'|"(?:\\.|[^"])*"|""" + _PIECE.pattern)


class Counts(NamedTuple):
    """How often the sentences that parse use each rule, shared among their trees."""

    uses: dict[int, float]
    """By the rule's position."""
    parsed: int
    sentences: int


def rule_counts(
    grammar: Grammar, sentences: Example | Iterable[Example], jobs: int | None = None
) -> Counts:
    """Count by the inside-outside algorithm, in the trees that agree best with the brackets."""
    examples = tuple(
        (tuple(map(grammar.own_spelling, entry.words)), entry.phrases)
        for entry in annotated(grammar, sentences)
        if entry.grammatical
    )
    grammar.expect_words(words for words, _ in examples)
    return _counts(grammar.handle, examples, job_count(jobs))


# A program may parse one sentence at a time with the same corpus for its weights.
@lru_cache(maxsize=2)
def _counts(
    handle: str, examples: tuple[tuple[Sentence, tuple[Phrase, ...]], ...], jobs: int
) -> Counts:
    uses, parsed = engine.call("parse.rule_counts", grammar=handle, examples=examples, jobs=jobs)
    return Counts(dict(uses), parsed, len(examples))


def with_probabilities(original: Grammar, mended: Grammar, sentences: Iterable[Example]) -> Grammar:
    """A mended `.pcfg` in which each new rule has its share of its mother's uses in `sentences`.

    Every rule counts as used once more. The mother's old rules divide the rest in their old
    proportions. Only numbers change in the text, and only for mothers with new rules.
    """
    if mended.notation != "pcfg":
        return mended
    old = {rule.skeleton for rule in original.rules}
    by_mother = defaultdict(list)
    for rule in mended.rules:
        by_mother[rule.skeleton.split()[0]].append(rule)
    grown = [rules for rules in by_mother.values() if any(r.skeleton not in old for r in rules)]
    if not grown:
        return mended
    written = engine.call("parse.probabilities", grammar=mended.handle)
    # Equal shares to start from, as a rule with no probability would get no uses.
    even = Grammar.loads(
        _rewritten(mended, _shares(grown, old, written, {})), "pcfg", start=mended.start
    )
    uses = rule_counts(even, sentences).uses
    return mended.with_text(_rewritten(mended, _shares(grown, old, written, uses)))


def _shares(
    mothers: list[list[Rule]], old: set[str], written: list[float], uses: dict[int, float]
) -> dict[int, Decimal]:
    shares = {}
    for rules in mothers:
        kept = [rule.position for rule in rules if rule.skeleton in old]
        weights = {rule.position: uses.get(rule.position, 0) + 1 for rule in rules}
        if mass := sum(written[at] for at in kept):
            scale = sum(weights[at] for at in kept) / mass
            weights.update({at: written[at] * scale for at in kept})
        shares.update(_summing_to_one(weights))
    return shares


def _summing_to_one(weights: dict[int, float]) -> dict[int, Decimal]:
    """The likeliest rule takes up the rounding, with as many digits as keep that from showing."""
    likeliest, total = max(weights, key=weights.__getitem__), sum(weights.values())
    for digits in range(4, 17):
        rounded = {at: Decimal(f"{weight / total:.{digits}g}") for at, weight in weights.items()}
        rest = 1 - sum(rounded.values(), Decimal())
        if abs(rest) < rounded[likeliest] / 1000:
            break
    rounded[likeliest] += rest
    return rounded


def _rewritten(grammar: Grammar, shares: dict[int, Decimal]) -> str:
    pieces, done = [], 0
    for (begin, end), group in groupby(grammar.rules, lambda rule: rule.span):
        rules = list(group)
        if rules[0].position not in shares:
            continue
        statement = grammar.text[begin:end]
        places = list(_number_places(statement, _PIECE))
        if len(places) != len(rules):
            places = list(_number_places(statement, _ESCAPED_PIECE))
        for rule, (start, stop) in reversed(list(zip(rules, places, strict=True))):
            number = f"{shares[rule.position].normalize():f}"
            text = f"{' ' * (start == stop)}[{number}{'.0' * ('.' not in number)}]"
            statement = statement[:start] + text + statement[stop:]
        pieces += [grammar.text[done:begin], statement]
        done = end
    return "".join(pieces) + grammar.text[done:]


def _number_places(statement: str, piece: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    """Where each alternative has its probability, or else where it ends."""
    place, end = None, 0
    for found in piece.finditer(statement):
        if found[0] == "|":
            yield place or (end, end)
            place = None
        elif found[0].startswith("["):
            place = found.span()
        if not found[0].startswith(("#", "\\")):
            end = found.end()
    yield place or (end, end)
