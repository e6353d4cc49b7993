"""What a linguist needs in order to judge a hypothesis."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from gramend.corpus.growth import Treebank, batches, split_by_parsing
from gramend.corpus.sentences import Sentence
from gramend.parsing import parse

if TYPE_CHECKING:
    from gramend.grammar import Grammar
    from gramend.mending.results import Hypothesis
    from gramend.trees import Tree

_SEEDS = 30
_DONORS = 60
_TRIES = 60
_SAMPLES = 5


class Evidence:
    """The effect of adding one hypothesis to a grammar."""

    def __init__(
        self,
        grammar: Grammar,
        hypothesis: Hypothesis,
        sentences: Sequence[Sentence],
        jobs: int | None = None,
    ) -> None:
        self._before, self._sentences, self._jobs = grammar, sentences, jobs
        self._after = grammar.extended([hypothesis.text])
        self.mends = sorted(dict.fromkeys(hypothesis.mends), key=len)
        """The sentences that it mends, shortest first."""

    def is_new(self, node: Tree) -> bool:
        """Whether the hypothesis built this node."""
        return node.rule >= len(self._before.rules)

    @cached_property
    def tree(self) -> Tree | None:
        """A parse of the shortest mended sentence."""
        results = parse(self._after, self.mends[:_SAMPLES], trees=1, jobs=self._jobs)
        return next((result.trees[0] for result in results if result.trees), None)

    @cached_property
    def samples(self) -> list[Sentence]:
        """New sentences that only the hypothesis admits.

        Those that use it with features unseen in the corpus come first: they may well be bad.
        """
        mends, donors = self.mends[:_SEEDS], sorted(self._sentences, key=len)[:_DONORS]
        treebank = Treebank(self._after, [*mends, *donors], self._jobs)
        seeds = [words for words in mends if words in treebank.phrases]
        made = [
            words
            for change in (treebank.near_miss, treebank.variant)
            for batch in batches(change, seeds, self._sentences, Random(0), _TRIES, rounds=1)
            for words in batch
        ]
        admitted = sorted(self.admitted(list(dict.fromkeys(made))), key=len)
        seen = set().union(*self._uses(seeds))
        novel = []
        for words, uses in zip(admitted, self._uses(admitted), strict=True):
            if not uses <= seen:
                seen |= uses
                novel.append(words)
        return list(dict.fromkeys(novel + admitted))[:_SAMPLES]

    def _uses(self, sentences: Sequence[Sentence]) -> list[set[tuple[str, ...]]]:
        """For each sentence, the categories that the hypothesis joins in its first tree."""
        return [
            {
                (node.text, *(one if isinstance(one, str) else one.text for one in node.children))
                for tree in result.trees
                for node in tree.subtrees()
                if self.is_new(node)
            }
            for result in parse(self._after, sentences, trees=1, jobs=self._jobs)
        ]

    def admitted(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Those that parse with the hypothesis, and not without."""
        parsing, _ = split_by_parsing(self._after, sentences, self._jobs)
        return split_by_parsing(self._before, parsing, self._jobs)[1]
