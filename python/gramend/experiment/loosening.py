"""Making cases in which a rule or an entry lacks one of its feature constraints."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from random import Random

from gramend import engine
from gramend.corpus.growth import Change, Treebank, batches, split_by_parsing
from gramend.corpus.sentences import Sentence
from gramend.errors import GramendError
from gramend.experiment.cases import Case
from gramend.experiment.making import HELD_OUT, CaseMaker
from gramend.grammar import Grammar
from gramend.mending.replacing import can_replace, in_style_of, replaced
from gramend.mending.session import learning_session
from gramend.progress import Progress, silent

STARRED = 10
_LEAST_UNSEEN = 5
_BATCH = 300
_ROUNDS = 4
_DONORS = 80


class LooseCaseMaker(CaseMaker):
    """A constraint makes a case if enough slips of the corpus's sentences parse without it."""

    def loose_cases(
        self,
        positions: Iterable[int] | None = None,
        *,
        sample: int | None = None,
        progress: Progress | None = None,
    ) -> list[Case]:
        """A case for each such constraint of these rules, or of all that the corpus uses.

        `sample` keeps that many, from as many different rules as there are.
        """
        order = sorted(self._users.keys() & (self._users if positions is None else set(positions)))
        Random(self._seed).shuffle(order)
        cases: list[Case] = []
        for case in islice(_in_turn(map(self._cases_of, order)), sample):
            cases.append(case)
            (progress or silent)("making cases", len(cases), sample or 0)
        if not cases:
            raise GramendError(
                f"no feature constraint was found that keeps {STARRED + _LEAST_UNSEEN} slips "
                "of the corpus's sentences from parsing"
            )
        return sorted(cases, key=lambda case: (case.remove, case.name))

    def _cases_of(self, position: int) -> Iterator[Case]:
        grammar, random = self._grammar, Random(f"{self._seed} {position}")
        texts = engine.call("revise.loosened", grammar=grammar.handle, position=position)
        if not texts or not can_replace(grammar, position):
            return
        treebank, users = self._treebank, self._users[position]
        # A constraint on the mother only shows where its phrase does not belong.
        moved = partial(treebank.transplant, rules=[position])
        made = self._changed(treebank.near_miss, users, random)
        made += self._changed(moved, list(treebank.phrases), random)
        slips = split_by_parsing(grammar, list(dict.fromkeys(made)), self._jobs)[1]
        with learning_session(grammar, self._jobs) as session:
            batch = session.batch(slips)
            [[_, *added]] = session.trials([batch], [], [[text] for text in texts])
        for number, text in random.sample(list(enumerate(texts, 1)), len(texts)):
            bits = added[number - 1] or 0
            bad = [words for words, bit in zip(slips, batch.bits, strict=True) if bits >> bit & 1]
            if bad:
                bad = self._more_bad(replaced(grammar, [position], text), bad, random)
            if len(bad) >= STARRED + _LEAST_UNSEEN:
                random.shuffle(bad)
                starred, unseen = tuple(bad[:STARRED]), tuple(bad[STARRED:][:HELD_OUT])
                good = self._good(users, random) + self._good(list(treebank.phrases), random)
                accept = tuple(dict.fromkeys(good or users))
                name = f"rule-{position}-constraint-{number}"
                yield Case(
                    name,
                    (position,),
                    0,
                    accept,
                    unseen,
                    in_style_of(grammar, [position], text),
                    starred,
                )

    def _changed(self, change: Change, seeds: Sequence[Sentence], random: Random) -> list[Sentence]:
        return next(batches(change, seeds, self._corpus, random, _BATCH, rounds=1), [])

    def _more_bad(self, loose: Grammar, bad: list[Sentence], random: Random) -> list[Sentence]:
        """Each round varies those found so far, so that they drift apart."""
        corpus = list(self._treebank.phrases)
        for _ in range(_ROUNDS):
            if len(bad) >= STARRED + HELD_OUT:
                break
            treebank = Treebank(
                loose, bad + random.sample(corpus, min(len(corpus), _DONORS)), self._jobs
            )
            seeds = [words for words in bad if words in treebank.phrases]
            made = [one for one in self._changed(treebank.variant, seeds, random) if one not in bad]
            admitted = split_by_parsing(loose, made, self._jobs)[0]
            if not (more := split_by_parsing(self._grammar, admitted, self._jobs)[1]):
                break
            bad = bad + more
        return bad

    def _good(self, seeds: Sequence[Sentence], random: Random) -> list[Sentence]:
        made = self._changed(self._treebank.variant, seeds, random)
        return split_by_parsing(self._grammar, made, self._jobs)[0][:HELD_OUT]


def _in_turn(sources: Iterable[Iterator[Case]]) -> Iterator[Case]:
    """The first of each, then the second of each, and so on."""
    while True:
        left = []
        for source in sources:
            if case := next(source, None):
                yield case
                left.append(source)
        if not (sources := left):
            return
