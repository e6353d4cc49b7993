"""The review and the report for voice templates. Both use the usual dialogue and page."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from gramend.corpus.entries import Sentence
from gramend.errors import GramendError
from gramend.mending.decisions import one_line, read_decisions, with_decisions
from gramend.mending.results import Hypothesis
from gramend.report import sections
from gramend.report.html import Html, bullets, join, page, tag
from gramend.report.words import samples_heading
from gramend.voice import syntax
from gramend.voice.examples import Example
from gramend.voice.grammar import VoiceGrammar
from gramend.voice.homes import with_homes
from gramend.voice.judge import Judge
from gramend.voice.learning import mending_of
from gramend.voice.model import Change
from gramend.voice.repairs import Repair, VoiceMending, described, judged, new_sentences, texts_of
from gramend.voice.safety import Safety


class Evidence:
    """The effect of one repair, as `gramend.mending.evidence.Evidence` gives it."""

    tree = None

    def __init__(self, repair: Repair) -> None:
        self._repair = repair
        self.mends = sorted(repair.mends, key=len)
        self.samples = new_sentences(repair.base, repair.changes)

    def admitted(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        before = Judge(self._repair.base, [Example(" ".join(words)) for words in sentences])
        after = judged(before, self._repair.changes)
        return [
            sentences[at]
            for at in sorted(after.affected)
            if after.verdict(at) and not before.verdict(at)
        ]


class _State(NamedTuple):
    base: VoiceMending
    """The last result of learning, whose grammar the queue's changes refer to."""
    queue: tuple[Repair, ...]
    taken: tuple[Repair, ...] = ()
    """Accepted since then."""
    earlier: tuple[Repair, ...] = ()
    rejected: tuple[str, ...] = ()
    bad: tuple[Sentence, ...] = ()


class Review:
    """As `gramend.mending.review.Review`."""

    def __init__(
        self,
        grammar: VoiceGrammar,
        learner: Callable[[Any, Sequence[Sentence]], VoiceMending],
        *,
        reject: Iterable[Sentence] = (),
        keep: Callable[[Any], None] = lambda grammar: None,
        **options: object,
    ) -> None:
        self._learner, self._keep = learner, keep
        self._reject = (*reject, *read_decisions(grammar).bad)
        self._first = learner(grammar, self._reject)
        self._history = [_State(self._first, _queue(self._first))]

    @property
    def queue(self) -> tuple[Repair, ...]:
        return self._history[-1].queue

    @property
    def grammar(self) -> VoiceGrammar:
        state = self._history[-1]
        return state.base.mended(state.taken)  # type: ignore[return-value]

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 1

    @property
    def must_fail(self) -> tuple[Sentence, ...]:
        return self._reject + self._history[-1].bad

    def result(self) -> VoiceMending:
        state, first = self._history[-1], self._first
        accepted = state.earlier + state.taken
        return mending_of(first.grammar, first.examples, accepted, state.queue, self.grammar)

    def evidence(self) -> Evidence:
        return Evidence(self.queue[0])

    def accept(self) -> None:
        state, first = self._history[-1], self.queue[0]
        self._decide(taken=(*state.taken, first), queue=self.queue[1:])
        written = {place for place, _ in first.changes if first.base.at(place) is not None}
        rivals = any(place in written for one in self.queue for place, _ in one.changes)
        if rivals or first.edited or first in state.base.doubtful:
            self._learn_again()

    def reject(self) -> None:
        texts = map(one_line, self.queue[0].text.splitlines())
        self._decide(rejected=(*self._history[-1].rejected, *texts), queue=self.queue[1:])
        self._learn_again()

    def mark_bad(self, sentence: Sentence) -> None:
        if sentence in self._first.sentences:
            raise GramendError("the corpus has that sentence as a good one")
        self._decide(bad=(*self._history[-1].bad, sentence))
        self._learn_again()

    def edit(self, text: str) -> None:
        state, first = self._history[-1], self.queue[0]
        changes = _rewritten(first.changes, [line.strip() for line in text.strip().splitlines()])
        grammar, examples = state.base.grammar, state.base.examples
        grammar.changed(changes)  # It refuses a rule that uses itself.
        before = Judge(with_homes(grammar.document, examples), examples)
        after = judged(before, changes)
        mends = [at for at in sorted(after.affected) if after.agrees(at) and not before.agrees(at)]
        edited = described(grammar, before.document, changes, after, mends, first.score)
        safety = Safety(before.document, [examples[at] for at in mends])
        if victim := safety.victim(after.document, after.widened):
            warning = f'Warning: it changes the meaning of "{victim.sentence}".'
            edited = replace(edited, notes=(*edited.notes, warning))
        self._history.append(state._replace(queue=(replace(edited, edited=True), *self.queue[1:])))

    def skip(self) -> None:
        self._history[-1] = self._history[-1]._replace(queue=self.queue[1:] + self.queue[:1])

    def undo(self) -> None:
        if not self.can_undo:
            raise GramendError("there is nothing to undo")
        self._history.pop()
        self._keep(self._decided())

    def _decide(self, **changes: Any) -> None:
        self._history.append(self._history[-1]._replace(**changes))
        self._keep(self._decided())

    def _decided(self) -> Any:
        state = self._history[-1]
        return with_decisions(self.grammar, state.rejected, state.bad)

    def _learn_again(self) -> None:
        state = self._history[-1]
        # The decisions are comments at the end, so the changes fit the text without them too.
        learned = self._learner(self._decided(), self.must_fail)
        base = replace(learned, grammar=self.grammar)
        self._history[-1] = state._replace(
            base=base, queue=_queue(base), taken=(), earlier=state.earlier + state.taken
        )


def _queue(mending: VoiceMending) -> tuple[Repair, ...]:
    return tuple(one for one in mending.ranked if isinstance(one, Repair))


def _rewritten(changes: Sequence[Change], lines: list[str]) -> list[Change]:
    wanted = sum(len(texts_of(value)) for _, value in changes)
    if len(lines) != wanted:
        raise GramendError(f"keep one line for each template: {wanted}, not {len(lines)}")
    for line in lines:
        try:
            syntax.template(line)
        except ValueError as error:
            raise GramendError(f"hassil cannot read {line!r}: {error}") from None
    found = []
    for place, value in changes:
        count = len(texts_of(value))
        own, lines = lines[:count], lines[count:]
        if isinstance(value, dict):
            value = value | ({"sentences": own} if "sentences" in value else {"in": own[0]})
        found.append(Change(place, value if isinstance(value, dict) else own[0]))
    return found


def mending_page(mending: VoiceMending, jobs: int | None = None) -> str:
    return page(
        f"Mending {Path(mending.grammar.name).name}",
        sections.coverage_section(mending),
        *sections.hypothesis_sections(mending, list(map(_at_work, mending.ranked))),
        sections.todo_section(mending),
    )


def _at_work(repair: Hypothesis) -> Html:
    found = Evidence(repair).samples if isinstance(repair, Repair) else []
    return join([tag("h4", samples_heading(repair)), bullets(map(" ".join, found))] * bool(found))
