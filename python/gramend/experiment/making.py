"""Making cases for any grammar and corpus."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from random import Random

from gramend import engine
from gramend.corpus.growth import Treebank, batches, split_by_parsing
from gramend.corpus.sentences import Sentence, as_sentences
from gramend.errors import GramendError
from gramend.experiment.cases import Case
from gramend.grammar import Grammar
from gramend.mending.ranking import mended_by
from gramend.progress import Progress, silent

HELD_OUT = 100
_BATCH = 150
_ROUNDS = 8
_HARD_ROUNDS = 4
_ARROW = re.compile(r"\s*(?:==>|-->|->|→)\s*")


def find_rules(grammar: Grammar, wanted: str) -> list[int]:
    """The positions meant by a position, a rule's text, or a skeleton such as "VP -> V NP"."""
    rules = grammar.rules
    if wanted.strip().isdecimal():
        if int(wanted) >= len(rules):
            raise GramendError(f"the rules of this grammar are numbered 0 to {len(rules) - 1}")
        return [int(wanted)]
    plain = _plain(wanted)
    for fold in (str, str.casefold):
        found = [
            rule.position
            for rule in rules
            if _symbols(fold(plain)) == _symbols(fold(_plain(rule.skeleton)))
            or fold(plain).replace(" ", "") == fold(_plain(rule.text)).replace(" ", "")
        ]
        if found:
            return found
    from difflib import get_close_matches

    near = get_close_matches(plain, list({rule.skeleton: None for rule in rules}), 3, 0.5)
    hint = f"; the nearest are: {', '.join(map(repr, near))}" if near else ""
    raise GramendError(f"the grammar has no rule {wanted!r}{hint}")


def _symbols(skeleton: str) -> list[str]:
    return re.findall(r"'\S*'|[^\s,\[\]]+", skeleton)


def _plain(rule: str) -> str:
    return " ".join(_ARROW.sub(" -> ", rule).replace('"', "'").strip().removesuffix(".").split())


class CaseMaker:
    """Grows the unseen sentences of a case from the parses of a corpus."""

    def __init__(
        self,
        grammar: Grammar,
        sentences: Iterable[str | Sequence[str]],
        *,
        seed: int = 0,
        jobs: int | None = None,
    ) -> None:
        self._grammar, self._seed, self._jobs = grammar, seed, jobs
        self._corpus = as_sentences(sentences)

    @cached_property
    def _treebank(self) -> Treebank:
        treebank = Treebank(self._grammar, self._corpus, self._jobs)
        if not treebank.phrases:
            raise GramendError("the grammar parses no sentence of the corpus, even with every rule")
        return treebank

    @cached_property
    def _users(self) -> dict[int, list[Sentence]]:
        """The sentences that may need each rule: one that they need is in their first tree."""
        users = defaultdict(list)
        for sentence, phrases in self._treebank.phrases.items():
            for position in {phrase.rule for phrase in phrases}:
                users[position].append(sentence)
        return users

    def case(self, positions: Iterable[int]) -> Case:
        """The case that removes these rules together."""
        remove = tuple(sorted(set(positions)))
        damaged = self._grammar.without(remove)
        failing = self._failing(damaged, remove)
        name = "-".join(map(str, ["rule", *remove]))
        if not failing:
            raise GramendError(f"the corpus parses as well without {name}: nothing to learn from")
        random = Random(f"{self._seed} {name}")
        accept = self._accept(damaged, failing, random)
        return Case(
            name, remove, len(failing), accept, self._reject(damaged, remove, failing, random)
        )

    def cases(
        self,
        *,
        together: int = 1,
        sample: int | None = None,
        min_failing: int = 1,
        spare: Container[int] = (),
        progress: Progress | None = None,
    ) -> list[Case]:
        """A case for each phrasal rule that `min_failing` sentences need, or for each group.

        The rules are dealt at random into groups of `together`, and `sample` keeps that many.
        The rules at the positions in `spare` are left alone.
        """
        progress = progress or silent
        rules = self._grammar.rules
        positions = [
            position
            for position, users in sorted(self._users.items())
            if len(users) >= min_failing and not rules[position].lexical and position not in spare
            if rules[position].span[0] < rules[position].span[1]  # Or it is in another file.
        ]
        Random(self._seed).shuffle(positions)
        most = sample or len(positions) // together
        needed = self._needed(positions, min_failing)
        cases: list[Case] = []
        for group in zip(*[needed] * together, strict=False):
            progress("making cases", len(cases), most)
            cases.append(self.case(group))
            if len(cases) == most:
                break
        if not cases:
            wanted = "no rule is" if together == 1 else f"fewer than {together} rules are"
            raise GramendError(f"{wanted} needed by {min_failing} or more sentences of the corpus")
        return sorted(cases, key=lambda case: case.remove)

    def noise(self, count: int) -> list[Sentence]:
        """Up to `count` ungrammatical sentences, to mix into the corpus."""
        if not count:
            return []
        noise: list[Sentence] = []
        for misses in self._misses(list(self._treebank.phrases), Random(self._seed), count):
            noise += misses
            if len(noise) >= count:
                break
        return noise[:count]

    def _needed(self, positions: list[int], min_failing: int) -> Iterator[int]:
        for position in positions:
            if len(self._failing(self._grammar.without([position]), [position])) >= min_failing:
                yield position

    def _failing(self, damaged: Grammar, remove: Sequence[int]) -> list[Sentence]:
        users = {words: None for position in remove for words in self._users.get(position, [])}
        return split_by_parsing(damaged, list(users), self._jobs)[1]

    def _accept(
        self, damaged: Grammar, seeds: list[Sentence], random: Random
    ) -> tuple[Sentence, ...]:
        found: list[Sentence] = []
        for batch in batches(self._treebank.variant, seeds, self._corpus, random, _BATCH, _ROUNDS):
            grammatical, _ = split_by_parsing(self._grammar, batch, self._jobs)
            found += split_by_parsing(damaged, grammatical, self._jobs)[1]
            if len(found) >= HELD_OUT:
                break
        # A corpus may hold the whole language, and then it is all there is to go by.
        return tuple((found or seeds)[:HELD_OUT])

    def _reject(
        self, damaged: Grammar, remove: Sequence[int], seeds: list[Sentence], random: Random
    ) -> tuple[Sentence, ...]:
        """Up to half are hard: the removed rules would accept them, but for their features."""
        bare: list[str] = []
        if self._grammar.notation not in ("cfg", "pcfg"):
            handle = self._grammar.handle
            bare = engine.call("report.without_features", grammar=handle, positions=remove)
        hard: list[Sentence] = []
        easy: list[Sentence] = []
        for tries, misses in enumerate(self._misses(seeds, random, _BATCH), 1):
            # Bare rules can swamp a chart, so they are tried under the learner's budget.
            admitted = mended_by(damaged, bare, misses, jobs=self._jobs) if bare else []
            hard = (hard + admitted)[: HELD_OUT // 2]
            easy += [words for words in misses if words not in admitted]
            enough_hard = not bare or len(hard) == HELD_OUT // 2 or tries >= _HARD_ROUNDS
            if len(hard + easy) >= HELD_OUT and enough_hard:
                break
        return tuple((hard + easy)[:HELD_OUT])

    def _misses(self, seeds: list[Sentence], random: Random, size: int) -> Iterator[list[Sentence]]:
        for batch in batches(self._treebank.near_miss, seeds, self._corpus, random, size, _ROUNDS):
            yield split_by_parsing(self._grammar, batch, self._jobs)[1]
