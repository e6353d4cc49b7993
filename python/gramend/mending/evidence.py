"""What a linguist needs in order to judge a hypothesis."""

from __future__ import annotations

import sys
from collections.abc import Container, Iterator, Sequence
from functools import cached_property, partial
from random import Random
from typing import TYPE_CHECKING

from gramend.corpus.growth import Change, Treebank, batches, split_by_parsing
from gramend.corpus.sentences import Sentence
from gramend.mending.results import Hypothesis, with_repairs
from gramend.parsing import parse

if TYPE_CHECKING:
    from gramend.grammar import Grammar
    from gramend.trees import Tree

_SEEDS = 30
_DONORS = 60
_TRIES = 40
_SAMPLES = 5

_Use = tuple[object, ...]


class Evidence:
    """The effect of one hypothesis on a grammar. A tightening's is read backwards."""

    def __init__(
        self,
        grammar: Grammar,
        hypothesis: Hypothesis,
        sentences: Sequence[Sentence],
        jobs: int | None = None,
    ) -> None:
        self._sentences, self._jobs = sentences, jobs
        self._rules: Container[int]
        if hypothesis.kind == "tightening":
            self._narrow, self._wide = with_repairs(grammar, [hypothesis]), grammar
            self._rules = hypothesis.replaced_in(grammar)
        elif hypothesis.kind == "meaning":
            self._narrow = self._wide = with_repairs(grammar, [hypothesis])
            self._rules = hypothesis.replaced_in(grammar)
        else:
            self._narrow = grammar
            self._wide = grammar.extended([hypothesis.text_after(grammar.text)])
            self._rules = range(len(grammar.rules), sys.maxsize)
        self._claimed = sorted(hypothesis.mends, key=len)

    @cached_property
    def mends(self) -> list[Sentence]:
        """The sentences that it mends with no further repair, shortest first."""
        return self.admitted(self._claimed)

    def is_new(self, node: Tree) -> bool:
        """Whether the hypothesis built this node, or the rule that it tightens."""
        return node.rule in self._rules

    @cached_property
    def tree(self) -> Tree | None:
        """A parse of the shortest mended sentence."""
        results = (parse(self._wide, [words], trees=1)[0] for words in self._claimed[:_SEEDS])
        return next((result.trees[0] for result in results if result.trees), None)

    @cached_property
    def samples(self) -> list[Sentence]:
        """New sentences that only the hypothesis admits, or that it shuts out.

        Those that use it in a place or with features unseen in the corpus come first, as
        they may well be bad.
        """
        mends, donors = self.mends[:_SEEDS], sorted(self._sentences, key=len)[:_DONORS]
        treebank = Treebank(self._wide, [*mends, *donors], self._jobs)
        seeds = [words for words in mends if words in treebank.phrases]
        changes: list[tuple[Change, list[Sentence]]] = [
            (partial(treebank.transplant, rules=self._rules), list(treebank.phrases)),
            (treebank.near_miss, seeds),
            (treebank.variant, seeds),
        ]
        known = [*self._sentences, *self._claimed]
        made = [
            words
            for change, sources in changes
            for batch in batches(change, sources, known, Random(0), _TRIES, rounds=1)
            for words in batch
        ]
        admitted = sorted(self.admitted(list(dict.fromkeys(made))), key=len)
        seen = set().union(*self._uses(seeds))
        unseen = dict(zip(admitted, self._uses(admitted), strict=True))
        samples: list[Sentence] = []
        while unseen and len(samples) < _SAMPLES:
            samples.append(max(unseen, key=lambda words: _novelty(unseen[words] - seen)))
            seen |= unseen.pop(samples[-1])
        return samples

    def _uses(self, sentences: Sequence[Sentence]) -> list[set[_Use]]:
        """For each sentence, where its first tree uses the hypothesis, and with what features."""
        return [
            {use for tree in result.trees for use in self._tree_uses(tree)}
            for result in parse(self._wide, sentences, trees=1, jobs=self._jobs)
        ]

    def _tree_uses(self, tree: Tree) -> Iterator[_Use]:
        for node in tree.subtrees():
            if self.is_new(node):
                yield (
                    "features",
                    node.text,
                    *(getattr(child, "text", child) for child in node.children),
                )
            for index, child in enumerate(node.children):
                if not isinstance(child, str) and self.is_new(child):
                    yield "place", node.rule, index

    def admitted(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Those that parse with the hypothesis and not without, or the reverse for a tightening."""
        parsing, _ = split_by_parsing(self._wide, sentences, self._jobs)
        return split_by_parsing(self._narrow, parsing, self._jobs)[1]


def _novelty(uses: set[_Use]) -> tuple[bool, bool]:
    return any(use[0] == "place" for use in uses), bool(uses)
