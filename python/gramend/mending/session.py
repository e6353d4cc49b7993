"""The learner's Prolog side: parsing with trial rules, and proposing repairs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

from gramend import engine
from gramend.jobs import job_count
from gramend.mending.learned import learned_positions
from gramend.mending.marks import Marked

if TYPE_CHECKING:
    from gramend.corpus.sentences import Sentence
    from gramend.files import FilePath
    from gramend.grammar import Grammar

Verdict = bool | None
"""Whether a sentence parses, or None if its chart outgrew the budget."""

_COST_PER_NAT = 100


def unparsed(sentences: Sequence[Sentence], verdicts: Sequence[Verdict]) -> list[Sentence]:
    """The sentences that are not known to parse."""
    return [words for words, verdict in zip(sentences, verdicts, strict=True) if not verdict]


@dataclass(frozen=True)
class Proposal:
    """A repair as fitted, before any trial. Costs are in nats."""

    text: str
    skeleton: str
    words: tuple[str, ...]
    """The words among its daughters."""
    price: float
    faults: float
    """The part of the price that is for a missing head or a daughter in an odd role."""
    strain: float
    """How much less likely it leaves a sentence's tree than that sentence's best repair."""
    daughters: int
    is_entry: bool
    key: int = field(compare=False)
    """Its name in the session."""
    parts: tuple[Proposal, ...] = ()
    """The repairs that it is made of, if it mends several gaps at once."""

    def takes(self, label: str) -> bool:
        """Whether a daughter has this label."""
        return label in self.skeleton.split()[2:]


class Word(NamedTuple):
    known: bool
    """Whether a rule of the unrepaired grammar has it."""
    categories: tuple[tuple[str, str], ...]
    """The label and a name for the category of each of its entries."""


@dataclass(frozen=True)
class Session:
    """A grammar, with the models and batches that Prolog holds for it."""

    name: str
    jobs: int
    constraints: FilePath | None

    def verdicts(self, sentences: Sequence[Sentence], repairs: Sequence[str] = ()) -> list[Verdict]:
        """Parse each sentence by itself."""
        return list(self.call("verdicts", sentences, repairs))

    def tree_counts(self, sentences: Sequence[Sentence], repairs: Sequence[str]) -> list[int]:
        """How many trees each sentence has, or 0 if they cannot be counted."""
        return list(map(int, self.call("counts", sentences, repairs)))

    def steps(self, sentences: Sequence[Sentence], repairs: Sequence[str]) -> list[int]:
        """The size of each sentence's chart."""
        return list(self.call("steps", sentences, repairs))

    def repairs_used(
        self, sentences: Sequence[Sentence], repairs: Sequence[str]
    ) -> list[list[int]]:
        """For each sentence, the places in `repairs` of those in its likeliest tree."""
        return list(self.call("users", sentences, repairs))

    def words(self, words: Sequence[str], repairs: Sequence[str] = ()) -> dict[str, Word]:
        """What the lexicon says of each word."""
        found = self.call("words", [tuple(words)], repairs)
        return {
            word: Word(known, tuple(map(tuple, categories)))
            for word, (known, categories) in zip(words, found, strict=True)
        }

    def labels(self) -> dict[str, str]:
        """The grammar's labels, under their own spelling and their case-folded one."""
        names = self.call("labels")
        return {name.casefold(): name for name in names} | {name: name for name in names}

    def free_labels(self) -> list[str]:
        """Those that only repairs can give a role, if the grammar is small."""
        return list(self.call("free"))

    def nearest(self, text: str) -> tuple[int | None, bool]:
        """The position of the rule most like a repair, and whether the repair relaxes that."""
        position, relaxes = self.call("nearest", (), [text])
        return position, relaxes

    def sound_rules(self, repairs: Sequence[str]) -> list[Proposal]:
        """Every short skeleton with at most a slight fault, if the grammar is small."""
        return list(map(_proposal, self.call("sound", (), repairs)))

    def faults(
        self, proposals: Sequence[Proposal], repairs: Sequence[str]
    ) -> list[tuple[float, bool]]:
        """The faults of each beside these repairs, and whether it gives a label its first role."""
        if not proposals:  # the request would build a model for nothing
            return []
        found = self.call("faults", (), repairs, rules=[proposal.text for proposal in proposals])
        return [(cost / _COST_PER_NAT, gives_role) for cost, gives_role in found]

    def is_finite(self, repairs: Sequence[str]) -> bool:
        """Whether these repairs build no phrase from itself, which would make parses infinite."""
        return bool(self.call("finite", (), repairs))

    def weighed(
        self, sentences: Sequence[Sentence], repairs: Sequence[str]
    ) -> tuple[Model, list[Verdict]]:
        """The repaired grammar, weighted by the likeliest trees of these sentences."""
        key, verdicts = self.call("weigh", sentences, repairs)
        return Model(self, key), verdicts

    def batch(self, sentences: Sequence[Sentence]) -> Batch:
        """Sentences to try repairs on."""
        starts = accumulate((len(words) + 1 for words in sentences), initial=0)
        return Batch(self.call("batch", sentences), sentences, list(starts)[:-1])

    def trials(
        self,
        batches: Sequence[Batch],
        repairs: Sequence[str],
        trials: Sequence[Sequence[str]],
        leeway: int = 1,
    ) -> list[list[int | None]]:
        """For each batch, the bits of what parses with `repairs`, then of what each trial adds."""
        reply = self.call(
            "trials",
            (),
            repairs,
            batches=[one.key for one in batches],
            trials=trials,
            leeway=leeway,
        )
        return [[None if bits is None else int(bits, 16) for bits in found] for found in reply]

    def forget(self, *things: Model | Batch) -> None:
        """Free their memory."""
        for thing in things:
            self.call("forget", key=thing.key)

    def call(
        self,
        operation: str,
        sentences: Sequence[Sentence] = (),
        repairs: Sequence[str] = (),
        **arguments: object,
    ) -> Any:
        return engine.call(
            f"learn.{operation}",
            session=self.name,
            jobs=self.jobs,
            sentences=list(map(_as_json, sentences)),
            repairs=repairs,
            **arguments,
        )


@dataclass(frozen=True)
class Batch:
    """Sentences in one chart. Each has one bit in the result of a trial."""

    key: int
    sentences: Sequence[Sentence]
    bits: Sequence[int]

    @cached_property
    def with_word(self) -> dict[str, int]:
        """The bits of the sentences that have each word."""
        found: dict[str, int] = {}
        for words, bit in zip(self.sentences, self.bits, strict=True):
            for word in words:
                found[word] = found.get(word, 0) | 1 << bit
        return found


@dataclass(frozen=True)
class Model:
    """A weighted grammar, which proposes repairs."""

    session: Session
    key: int

    def with_repairs(self, repairs: Sequence[str]) -> Model:
        """A model with these weights and other repairs."""
        return Model(self.session, self.session.call("extend", (), repairs, weights=self.key))

    def misplacement(
        self, proposal: Proposal, repairs: Sequence[str], sentences: Sequence[Sentence]
    ) -> float:
        """Faults for building its phrases, in these sentences, only in a few of their places."""
        texts = [proposal.text, *repairs]
        cost: int = self.session.call("misplacement", sentences, texts, weights=self.key)
        return cost / _COST_PER_NAT

    def rules(self, sentences: Sequence[Sentence], skeletons: int) -> list[Proposal]:
        """Rough fits of this many skeletons, best first."""
        return list(map(_proposal, self._call("rules", sentences, count=skeletons)))

    def local_rules(self, sentences: Sequence[Sentence], skeletons: int) -> list[Proposal]:
        """Rules that join up fragments, whether or not that completes a sentence."""
        return list(map(_proposal, self._call("local", sentences, count=skeletons)))

    @contextmanager
    def assuming(self, repairs: Sequence[str]) -> Iterator[Model]:
        """As `with_repairs`, for a while."""
        model = self.with_repairs(repairs)
        yield model
        self.session.forget(model)

    def refitted(self, rough: Sequence[Proposal], sentences: Sequence[Sentence]) -> list[Proposal]:
        """Other ways to fit the features of these skeletons."""
        found = self._call("refit", sentences, rules=[proposal.text for proposal in rough])
        return list(map(_proposal, found))

    def edited(self, proposal: Proposal, count: int) -> list[Proposal]:
        """The proposal with one constraint more or less, for the most doubtful ones."""
        return list(map(_proposal, self._call("edits", (), rule=proposal.key, count=count)))

    def entries(self, contexts: Mapping[str, Sequence[Sentence]]) -> list[list[Proposal]]:
        """For each word, its likeliest entries in the sentences given for it."""
        sentences = list(dict.fromkeys(words for own in contexts.values() for words in own))
        index = {words: number for number, words in enumerate(sentences)}
        words = [[word, [index[words] for words in own]] for word, own in contexts.items()]
        found = self._call("entries", sentences, words=words)
        return [list(map(_proposal, entries)) for entries in found]

    def _call(self, operation: str, sentences: Sequence[Sentence], **arguments: object) -> Any:
        constraints = self.session.constraints
        return self.session.call(
            operation, sentences, (), model=self.key, constraints=constraints, **arguments
        )


def _as_json(words: Sentence) -> object:
    if isinstance(words, Marked):
        return {"words": words, "root": words.root, "barred": words.barred}
    return words


def _proposal(found: dict[str, Any]) -> Proposal:
    costs = {name: found[name] / _COST_PER_NAT for name in ("price", "faults", "strain")}
    fields: dict[str, Any] = found | costs | {"words": tuple(found["words"])}
    return Proposal(**fields)


@contextmanager
def learning_session(
    grammar: Grammar, jobs: int | None = None, constraints: FilePath | None = None
) -> Iterator[Session]:
    """Prolog forgets the session afterwards."""
    name = engine.call("learn.open", grammar=grammar.handle, learned=learned_positions(grammar))
    session = Session(name, job_count(jobs), constraints)
    try:
        yield session
    finally:
        session.call("close")
