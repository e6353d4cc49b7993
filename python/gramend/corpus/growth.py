"""New sentences grown from parsed ones: by swapping constituents, and by small slips."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from gramend.corpus.near_misses import near_miss
from gramend.corpus.sentences import Sentence
from gramend.parsing import parse

if TYPE_CHECKING:
    from gramend.grammar import Grammar
    from gramend.trees import Tree

Change = Callable[[Sentence, Random], Sentence]

_SWAPS = (1, 1, 2, 3)
_EXTRA_WORDS = 4
_DRAWS_FOR_EACH = 10


class Phrase(NamedTuple):
    start: int
    end: int
    label: str
    rule: int
    slot: tuple[int, int]
    """The rule above it, and which daughter of that rule it is."""


class Treebank:
    """The phrases in the first parse of each sentence that a grammar accepts."""

    def __init__(self, grammar: Grammar, sentences: Iterable[Sentence], jobs: int | None) -> None:
        results = parse(grammar, list(dict.fromkeys(sentences)), trees=1, features=False, jobs=jobs)
        self.phrases = {
            result.words: _phrases(result.trees[0]) for result in results if result.trees
        }
        self._words = [word for sentence in self.phrases for word in sentence]
        self._most_words = max(map(len, self.phrases), default=0) + _EXTRA_WORDS
        self._by_rule: dict[int, list[Sentence]] = defaultdict(list)
        self._slot_rules: dict[tuple[int, int], list[int]] = defaultdict(list)
        self._label_rules: dict[str, list[int]] = defaultdict(list)
        for sentence, phrases in self.phrases.items():
            for phrase in phrases:
                self._by_rule[phrase.rule].append(sentence[phrase.start : phrase.end])
                self._slot_rules[phrase.slot].append(phrase.rule)
                self._label_rules[phrase.label].append(phrase.rule)
        # Each rule once, so that rare words and constructions get their turn.
        for rules in (*self._slot_rules.values(), *self._label_rules.values()):
            rules[:] = dict.fromkeys(rules)

    def variant(self, sentence: Sentence, random: Random) -> Sentence:
        """The sentence with phrases swapped for ones seen in the same place: often grammatical."""
        phrases = self.phrases[sentence]
        chosen = random.sample(phrases, min(random.choice(_SWAPS), len(phrases)))
        words, limit = sentence, len(sentence)
        for phrase in sorted(chosen, reverse=True):
            if phrase.end <= limit:
                alike = self._slot_rules[phrase.slot]
                rules = alike if random.random() < 0.75 else self._label_rules[phrase.label]
                words, limit = self._swap(words, phrase, rules, random), phrase.start
        return words if len(words) <= self._most_words else sentence

    def near_miss(self, sentence: Sentence, random: Random) -> Sentence:
        """The sentence with one slip: in a word, or a phrase whose features may not fit."""
        if not sentence or random.random() < 0.5:
            phrase = random.choice(self.phrases[sentence])
            return self._swap(sentence, phrase, self._label_rules[phrase.label], random)
        return near_miss(sentence, self._words, random)

    def transplant(self, sentence: Sentence, random: Random, rules: Container[int]) -> Sentence:
        """The sentence with a phrase swapped for one built by one of these rules."""
        places = [
            (phrase, [rule])
            for phrase in self.phrases[sentence]
            for rule in self._label_rules[phrase.label]
            if rule in rules
        ]
        return self._swap(sentence, *random.choice(places), random) if places else sentence

    def _swap(self, words: Sentence, phrase: Phrase, rules: list[int], random: Random) -> Sentence:
        donor = random.choice(self._by_rule[random.choice(rules)])
        return words[: phrase.start] + donor + words[phrase.end :]


def _phrases(tree: Tree) -> list[Phrase]:
    phrases = []

    def visit(node: Tree, start: int, slot: tuple[int, int]) -> int:
        end = start
        for index, child in enumerate(node.children):
            end = end + 1 if isinstance(child, str) else visit(child, end, (node.rule, index))
        phrases.append(Phrase(start, end, node.label, node.rule, slot))
        return end

    visit(tree, 0, (-1, 0))
    return phrases


def batches(
    change: Change,
    seeds: Sequence[Sentence],
    seen: Iterable[Sentence],
    random: Random,
    size: int,
    rounds: int,
) -> Iterator[list[Sentence]]:
    """Changed seeds, none of them in `seen` and none twice, `size` at a time at most."""
    known = {(), *seen}
    for _ in range(rounds if seeds else 0):
        batch = []
        for _ in range(size * _DRAWS_FOR_EACH):
            if (words := change(random.choice(seeds), random)) not in known:
                known.add(words)
                batch.append(words)
                if len(batch) == size:
                    break
        if not batch:
            return
        yield batch


def split_by_parsing(
    grammar: Grammar, sentences: Sequence[Sentence], jobs: int | None
) -> tuple[list[Sentence], list[Sentence]]:
    """Those that the grammar accepts and those that it rejects."""
    results = parse(grammar, sentences, jobs=jobs)
    return (
        [result.words for result in results if result.accepted],
        [result.words for result in results if result.parses == 0],
    )
