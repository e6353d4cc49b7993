"""One run of the learner's Prolog side: parsing with trial rules, and proposing repairs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal

from gramend import engine
from gramend.jobs import job_count

if TYPE_CHECKING:
    from gramend.corpus.sentences import Sentence
    from gramend.files import FilePath
    from gramend.grammar import Grammar
    from gramend.mending.results import Kind

Verdict = bool | None
"""Whether a sentence parses, or None if its chart outgrew the budget."""

Causes = Literal["one", "several", "many"]
"""How many gaps a sample seems to have. Noise counts as several."""

_COST_PER_NAT = 100


@dataclass(frozen=True)
class Proposal:
    """A repair as fitted, before any re-parse. Costs are in nats."""

    text: str
    skeleton: str
    kind: Kind
    nearest: int | None
    familiar: bool
    """Whether the grammar has a rule with this skeleton already."""
    featured: bool
    """Whether its labels have features to fit."""
    price: float
    gains: Mapping[Sentence, float]
    """What one use of the repair saves on each sentence that it explains."""


@dataclass(frozen=True)
class View:
    """The grammar with some repairs, weighted as at one time. Prolog keeps its analyses."""

    session: Session
    epoch: int
    repairs: tuple[str, ...]

    def verdicts(self, sentences: Sequence[Sentence], trying: Sequence[str] = ()) -> list[Verdict]:
        """Parse with some more rules."""
        return list(self._call("verdicts", sentences, trying))

    def survey(self, sentences: Sequence[Sentence], trying: Sequence[str] = ()) -> list[Verdict]:
        """Parse, and count the likeliest trees towards the weights of later views."""
        return list(self._call("survey", sentences, trying))

    def trial(
        self, baselines: Mapping[Sentence, float], trying: Sequence[str]
    ) -> tuple[list[Verdict], int, float]:
        """Parse the sentences, and give how many get a plausible tree, and what those save."""
        costs = [round(nats * _COST_PER_NAT) for nats in baselines.values()]
        reply = self._call("trial", list(baselines), trying, baselines=costs)
        return reply["verdicts"], reply["explained"], reply["saving"] / _COST_PER_NAT

    def swells(self, sentences: Sequence[Sentence], trying: Sequence[str], text: str) -> bool:
        """Whether one more rule multiplies the size of a chart."""
        return bool(self._call("swells", sentences, trying, rule=text))

    def users(self, sentences: Sequence[Sentence]) -> list[tuple[Sentence, ...]]:
        """For each repair, the sentences whose likeliest tree has it."""
        reply = self._call("users", sentences, repairs=self.repairs)
        return [tuple(sentences[index] for index in indexes) for indexes in reply]

    def unknown_words(self, sentences: Sequence[Sentence]) -> list[list[str]]:
        """For each sentence, the words that the unrepaired grammar lacks."""
        return list(self._call("unknown", sentences))

    def word_labels(self, words: Sequence[str]) -> dict[str, list[str]]:
        """The labels of each word's entries."""
        return dict(zip(words, self._call("labels", [tuple(words)]), strict=True))

    def guessed_entries(self, word: str) -> list[str]:
        """Entries for a word, going by its spelling alone."""
        return list(self._call("guesses", [(word,)]))

    def propose_rules(
        self, sentences: Sequence[Sentence], causes: Causes
    ) -> tuple[list[Proposal], dict[Sentence, float]]:
        """Roughly fitted repairs of every kind, and the cost of leaving each sentence as it is."""
        reply = self._call("rules", sentences, causes=causes, constraints=self.session.constraints)
        baselines = (cost / _COST_PER_NAT for cost in reply["baselines"])
        proposals = [_proposal(found, sentences) for found in reply["proposals"]]
        return proposals, dict(zip(sentences, baselines, strict=True))

    def refit(
        self, proposal: Proposal, extended: View, beyond: Sequence[Sentence]
    ) -> list[Proposal]:
        """Fit a proposal again, also to sentences that fail in `extended`, which has it."""
        own = list(proposal.gains)
        reply = self._call(
            "refit",
            own,
            rule=proposal.text,
            beyond=beyond,
            constraints=self.session.constraints,
            extended=(extended.epoch, extended.repairs),
        )
        return [_proposal(found, [*own, *beyond]) for found in reply]

    def fitted_with_care(
        self, proposals: Sequence[Proposal], sentences: Sequence[Sentence], causes: Causes
    ) -> list[Proposal]:
        """Other ways to fit the features of these skeletons."""
        texts = [proposal.text for proposal in proposals]
        reply = self._call(
            "careful", sentences, rules=texts, causes=causes, constraints=self.session.constraints
        )
        return [_proposal(found, sentences) for found in reply]

    def narrowed(
        self,
        proposal: Proposal,
        wanted: Sequence[Sentence],
        unwanted: Sequence[Sentence],
        weight: float | None = None,
        widest: Proposal | None = None,
    ) -> list[Proposal]:
        """The proposal with more constraints that `wanted` seem to obey, best first.

        With no `weight`, it must admit none of `unwanted`. With one, they are near misses, and
        `weight` is how many sentences speak for shutting them out. Naming the `widest` version
        that it came from saves parsing again.
        """
        own = list(proposal.gains)
        reply = self._call(
            "narrow",
            own,
            rule=proposal.text,
            widest=(widest or proposal).text,
            wanted=wanted,
            unwanted=unwanted,
            weight=weight,
            constraints=self.session.constraints,
        )
        kind: Kind = "entry" if proposal.kind == "entry" else "rule"
        narrower = (_proposal(found, own) for found in reply)
        return [replace(one, kind=kind, price=proposal.price) for one in narrower]

    def propose_entries(self, contexts: Mapping[str, Sequence[Sentence]]) -> list[list[Proposal]]:
        """For each word, its likeliest entries in the sentences given for it."""
        sentences = list(dict.fromkeys(words for own in contexts.values() for words in own))
        index = {words: number for number, words in enumerate(sentences)}
        words = [[word, [index[words] for words in own]] for word, own in contexts.items()]
        reply = self._call("entries", sentences, words=words, constraints=self.session.constraints)
        return [
            [_proposal(found, own) for found in entries]
            for entries, own in zip(reply, contexts.values(), strict=True)
        ]

    def _call(
        self,
        operation: str,
        sentences: Sequence[Sentence],
        trying: Sequence[str] = (),
        **arguments: object,
    ) -> Any:
        return engine.call(
            f"learn.{operation}",
            session=self.session.name,
            jobs=self.session.jobs,
            epoch=self.epoch,
            accepted=self.repairs,
            trying=trying,
            sentences=sentences,
            **arguments,
        )


def _proposal(found: dict[str, Any], sentences: Sequence[Sentence]) -> Proposal:
    gains = {sentences[index]: gain / _COST_PER_NAT for index, gain in found["gains"]}
    fields: dict[str, Any] = found | {"price": found["price"] / _COST_PER_NAT, "gains": gains}
    return Proposal(**fields)


@dataclass
class Session:
    """A handle on the counts and analyses that Prolog holds for one run."""

    name: str
    jobs: int
    constraints: FilePath | None
    views: int = 0

    def view(self, repairs: Sequence[str] = ()) -> View:
        """The grammar with these repairs, weighted by all that has been surveyed so far."""
        self.views += 1
        return View(self, self.views, tuple(repairs))


@contextmanager
def learning_session(
    grammar: Grammar, jobs: int | None = None, constraints: FilePath | None = None
) -> Iterator[Session]:
    """Prolog forgets the session afterwards."""
    name = engine.call("learn.open", grammar=grammar.handle)
    try:
        yield Session(name, job_count(jobs), constraints)
    finally:
        engine.call("learn.close", session=name)
