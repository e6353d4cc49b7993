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
from gramend.voice.judge import verdicts
from gramend.voice.model import Change
from gramend.voice.repairs import Repair, VoiceMending, changes_of, described, repairs_of, texts_of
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
        raise GramendError(
            f"{grammar.name}: --method and --constraints are not for voice templates"
        )
    decisions = read_decisions(grammar)
    bad = [replace(one, starred=True) for one in as_examples([*reject, *decisions.bad])]
    examples = list(map(_heard, [*as_examples(sentences), *bad]))
    distinct = list({one.key: one for one in examples}.values())
    document = with_homes(grammar.document, examples)
    rejected = "\n".join(f" {text} " for text in decisions.rejected)

    def forbids(change: Change) -> bool:
        is_block = change.place[0] == "intents" and len(change.place) == 4
        is_written = (
            grammar.document.at(change.place[:4]) is not None or change.place[0] != "intents"
        )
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
        replace(
            one, notes=(*one.notes, f"As near: {'; '.join(rivals)}. Give the intent to decide.")
        )
        for (proposal, judge, mends), rivals in search.doubts
        for one in [described(grammar, document, proposal.changes, judge, mends, -proposal.cost)]
    ]
    return mending_of(grammar, examples, accepted, doubtful, grammar.changed(changes_of(accepted)))


def mending_of(
    grammar: VoiceGrammar,
    examples: Sequence[Example],
    accepted: Sequence[Repair],
    others: Sequence[Repair],
    mended: VoiceGrammar,
) -> VoiceMending:
    """What still fails is decided by hassil, on the text that will be written."""
    before = _wrong(grammar, examples)
    after = before if mended is grammar else _wrong(mended, examples)
    mending = VoiceMending(
        grammar=grammar,
        sentences=tuple(one.words for one in examples if not one.starred),
        failing=tuple(one.words for one in before if not one.starred),
        accepted=tuple(accepted),
        alternatives=tuple(others),
        unexplained=tuple(one.words for one in after if not one.starred),
        doubtful=tuple(others),
        admitted=tuple(one.words for one in before if one.starred),
        still_admitted=tuple(one.words for one in after if one.starred),
        examples=tuple(examples),
    )
    vars(mending)["_mended"] = mended
    return mending


def _wrong(grammar: VoiceGrammar, examples: Sequence[Example]) -> list[Example]:
    found = verdicts(with_homes(grammar.document, examples), examples)
    return [
        one for one, by in zip(examples, found, strict=True) if not one.agrees(by and by.meaning)
    ]


def _heard(example: Example) -> Example:
    """A log does not say where a sentence was heard, and some area is likelier than none."""
    unknown = example.slots is None and not example.context
    return replace(example, context={"area": ANY_AREA}) if unknown else example
