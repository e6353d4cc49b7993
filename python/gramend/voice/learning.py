"""`learn` for voice templates."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from gramend.errors import GramendError
from gramend.mending.decisions import one_line, read_decisions
from gramend.progress import Progress, silent
from gramend.voice.examples import Example, Given, as_examples
from gramend.voice.grammar import VoiceGrammar
from gramend.voice.homes import with_homes
from gramend.voice.judge import Judge, verdicts
from gramend.voice.model import Change
from gramend.voice.repairs import VoiceMending, changes_of, described, repairs_of, texts_of
from gramend.voice.sampling import ANY_AREA
from gramend.voice.search import Search


def learn(
    grammar: VoiceGrammar,
    sentences: Given | Iterable[Given],
    *,
    reject: Iterable[str | Sequence[str]] = (),
    method: str = "gramend",
    jobs: int | None = None,
    constraints: Path | None = None,
    progress: Progress | None = None,
    **others: object,
) -> VoiceMending:
    """As `gramend.learn`. An example fails unless hassil gives it its intent and its slots."""
    if method != "gramend" or constraints:
        raise GramendError(f"{grammar.name}: --method and --constraints are not for voice templates")
    decisions = read_decisions(grammar)
    bad = [replace(one, starred=True) for one in as_examples([*reject, *decisions.bad])]
    examples = list(map(_heard, [*as_examples(sentences), *bad]))
    distinct = list({one.key: one for one in examples}.values())
    document = with_homes(grammar.document, examples)
    rejected = "\n".join(f" {text} " for text in decisions.rejected)

    def forbids(change: Change) -> bool:
        is_block = change.place[0] == "intents" and len(change.place) == 4
        is_written = grammar.document.at(change.place[:4]) is not None or change.place[0] != "intents"
        if not is_block and is_written and not grammar.sources.can_change(change.place):
            return True
        return any(f" {one_line(text)} " in rejected for text in texts_of(change.value))

    scopes = {document.scope(), *(block.scope for block in document.blocks)}
    places = {place for scope in scopes for place, _ in scope.definitions()}
    places |= {place[:-2] for place in places if place[-2] == "values"}
    frozen = {place for place in places if not grammar.sources.can_change(place)}
    search = Search(document, distinct, frozen, forbids)
    search.run(progress or silent)
    accepted = repairs_of(grammar, search.first, search.steps)
    doubtful = [
        replace(one, notes=(*one.notes, f"As likely: {', '.join(rivals)}. Give the intent."))
        for trial, rivals in search.doubts
        for one in [described(grammar, trial.proposal.changes, trial.judge, trial.mended, -trial.cost)]
    ]
    # The last word is hassil's, on the text that will be written.
    mended = grammar.changed(changes_of(accepted))
    before = _wrong(search.first)
    found = verdicts(with_homes(mended.document, examples), distinct) if accepted else None
    after = before
    if found is not None:
        pairs = zip(distinct, found, strict=True)
        after = {one.key for one, verdict in pairs if not one.agrees(verdict and verdict.meaning)}

    def listed(keys: set[str], *, starred: bool) -> tuple[tuple[str, ...], ...]:
        return tuple(one.words for one in examples if one.key in keys and one.starred == starred)

    mending = VoiceMending(
        grammar=grammar,
        sentences=tuple(one.words for one in examples if not one.starred),
        failing=listed(before, starred=False),
        accepted=tuple(accepted),
        alternatives=tuple(doubtful),
        unexplained=listed(after, starred=False),
        doubtful=tuple(doubtful),
        admitted=listed(before, starred=True),
        still_admitted=listed(after, starred=True),
        examples=tuple(examples),
    )
    vars(mending)["_mended"] = mended
    return mending


def _wrong(judge: Judge) -> set[str]:
    return {one.key for at, one in enumerate(judge.examples) if not judge.agrees(at)}


def _heard(example: Example) -> Example:
    """A log does not say where a sentence was heard, and some area is likelier than none."""
    unknown = example.slots is None and not example.context
    return replace(example, context={"area": ANY_AREA}) if unknown else example
