"""A review: a linguist's decisions on hypotheses, one at a time."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gramend.corpus.growth import split_by_parsing
from gramend.corpus.sentences import Sentence
from gramend.errors import GramendError
from gramend.grammar import Grammar
from gramend.mending.decisions import one_line, read_decisions, with_decisions
from gramend.mending.evidence import Evidence
from gramend.mending.ranking import rerank
from gramend.mending.results import Hypothesis, Mending, with_repairs

Learner = Callable[[Grammar, Sequence[Sentence]], Mending]
"""Learns from the review's corpus, given a grammar and the sentences that must fail."""


@dataclass(frozen=True)
class _State:
    grammar: Grammar
    """With the accepted rules."""
    failing: tuple[Sentence, ...]
    queue: tuple[Hypothesis, ...]
    doubtful: tuple[Hypothesis, ...]
    accepted: tuple[Hypothesis, ...] = ()
    rejected: tuple[str, ...] = ()
    bad: tuple[Sentence, ...] = ()


class Review:
    """Each decision re-ranks what is left, and can be undone.

    `keep` is given the grammar with all decisions so far as soon as one is made, before the
    re-ranking, so that an interrupt loses nothing.
    """

    def __init__(
        self,
        grammar: Grammar,
        learner: Learner,
        *,
        reject: Iterable[Sentence] = (),
        keep: Callable[[Grammar], None] = lambda grammar: None,
        jobs: int | None = None,
    ) -> None:
        self._learner, self._keep, self._jobs = learner, keep, jobs
        self._earlier = read_decisions(grammar)
        self._reject = (*reject, *self._earlier.bad)
        self._favourites: set[str] = set()
        self._first = first = self._learn(grammar, self._reject)
        state = _State(grammar, first.failing, first.ranked, first.doubtful)
        self._history = [self._unrejected(state)]

    @property
    def queue(self) -> tuple[Hypothesis, ...]:
        """The hypotheses still to be judged. Decisions apply to the first."""
        return self._state.queue

    @property
    def grammar(self) -> Grammar:
        """The grammar with the rules accepted so far."""
        return self._state.grammar

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 1

    @property
    def must_fail(self) -> tuple[Sentence, ...]:
        return self._reject + self._state.bad

    def result(self) -> Mending:
        """The accepted rules, with the rest of the queue as alternatives."""
        state = self._state
        return replace(
            self._first,
            accepted=state.accepted,
            alternatives=state.queue,
            unexplained=state.failing,
            doubtful=state.doubtful,
            admitted=tuple(self._admitted(self._first.grammar)),
            still_admitted=tuple(self._admitted(state.grammar)),
        )

    def evidence(self) -> Evidence:
        return Evidence(self._state.grammar, self.queue[0], self._first.sentences, self._jobs)

    def accept(self) -> None:
        accepted = (*self._state.accepted, self.queue[0])
        before, grammar = self.grammar, self._first.mended(accepted)
        self._decide(grammar=grammar, accepted=accepted, queue=self.queue[1:])
        suspects = self._first.sentences if accepted[-1].edited else self._state.failing
        failing = tuple(split_by_parsing(grammar, suspects, self._jobs)[1])
        self._revise(failing=failing)
        queue = [one.renumbered(before, grammar) for one in self.queue]
        wider = [one for one in queue if not one.replaces]
        rest = [
            *filter(None, (self._reassessed(one) for one in queue if one.replaces)),
            *rerank(grammar, wider, failing, reject=self.must_fail, jobs=self._jobs),
        ]
        # A runner-up may mend more than the learner's choice only because it is too wide.
        self._revise(queue=tuple(sorted(rest, key=lambda one: one.text not in self._favourites)))
        self._refill()

    def reject(self) -> None:
        rejected = (*self._state.rejected, one_line(self.queue[0].plain_text))
        self._decide(rejected=rejected, queue=self.queue[1:])
        self._refill()

    def mark_bad(self, sentence: Sentence) -> None:
        """No rule may admit this sentence. Learning starts again, and may find a tighter one."""
        if sentence in self._first.sentences and sentence not in self._state.failing:
            raise GramendError("the corpus has that sentence as a good one")
        self._decide(bad=(*self._state.bad, sentence))
        self._learn_again()

    def edit(self, text: str) -> None:
        """Put the linguist's own version in place of the first hypothesis."""
        state, text = self._state, text.strip()
        first = self.queue[0]
        definition = first.definition if first.definition in text.splitlines() else ""
        # The scores, the notes and the flat form were those of the learner's version.
        edited = replace(first, flat="", terms=(), rivals=(), notes=(), meaning=None)
        edited = replace(edited, text=text, definition=definition, edited=True)
        grammar = state.grammar.extended([edited.text_after(state.grammar.text)])
        added = grammar.rules[len(state.grammar.rules) :]
        if not added:
            raise GramendError("the edited text holds no rule")
        mends = tuple(split_by_parsing(grammar, state.failing, self._jobs)[0])
        if edited.kind == "meaning":
            mends = first.mends
        elif edited.replaces:
            mends = self._shut_out(with_repairs(state.grammar, [edited]))
        edited = replace(edited, skeleton=added[0].skeleton, mends=mends)
        self._history.append(replace(state, queue=(edited, *self.queue[1:])))

    def skip(self) -> None:
        self._revise(queue=self.queue[1:] + self.queue[:1])

    def undo(self) -> None:
        if not self.can_undo:
            raise GramendError("there is nothing to undo")
        self._history.pop()
        self._save()

    @property
    def _state(self) -> _State:
        return self._history[-1]

    def _decide(self, **changes: Any) -> None:
        self._history.append(self._state)
        self._revise(**changes)
        self._save()

    def _revise(self, **changes: Any) -> None:
        self._history[-1] = self._unrejected(replace(self._state, **changes))

    def _unrejected(self, state: _State) -> _State:
        rejected = {*self._earlier.rejected, *state.rejected}
        decided = rejected | {one_line(one.plain_text) for one in state.accepted}
        queue = tuple(one for one in state.queue if one_line(one.plain_text) not in rejected)
        doubtful = tuple(one for one in state.doubtful if one_line(one.text) not in decided)
        return replace(state, queue=queue, doubtful=doubtful)

    def _admitted(self, grammar: Grammar) -> list[Sentence]:
        return split_by_parsing(grammar, list(dict.fromkeys(self.must_fail)), self._jobs)[0]

    def _shut_out(self, tightened: Grammar) -> tuple[Sentence, ...]:
        return tuple(split_by_parsing(tightened, self._admitted(self.grammar), self._jobs)[1])

    def _lost(self, tightened: Grammar) -> list[Sentence]:
        """The corpus's sentences that parse now, and not with this grammar."""
        parsing = sorted(set(self._first.sentences).difference(self._state.failing))
        return split_by_parsing(tightened, parsing, self._jobs)[1]

    def _reassessed(self, tightening: Hypothesis) -> Hypothesis | None:
        """None if the accepted repairs have changed its rule, done its work or come to need it."""
        try:
            tightened = with_repairs(self.grammar, [tightening])
        except GramendError:
            return None
        if tightening.kind == "meaning":
            return tightening
        mends = self._shut_out(tightened)
        return replace(tightening, mends=mends) if mends and not self._lost(tightened) else None

    def _refill(self) -> None:
        if not self.queue and (self._state.failing or self._admitted(self.grammar)):
            self._learn_again()

    def _learn_again(self) -> None:
        mending = self._learn(self.grammar, self.must_fail)
        self._revise(queue=mending.ranked, doubtful=mending.doubtful)

    def _learn(self, grammar: Grammar, reject: Sequence[Sentence]) -> Mending:
        mending = self._learner(grammar, reject)
        self._favourites.update(hypothesis.text for hypothesis in mending.accepted)
        return mending

    def _save(self) -> None:
        state = self._state
        self._keep(with_decisions(state.grammar, state.rejected, state.bad))
