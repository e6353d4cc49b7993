"""Whether a change leaves alone the sentences that a document understood before."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

from gramend.voice.examples import Example
from gramend.voice.judge import Judge
from gramend.voice.model import Document, Place
from gramend.voice.sampling import ANY_AREA, samples

_OLD_SAMPLES = 4_000
_MOST_OF_A_TEMPLATE = 40
_NEW_SAMPLES = 600
_UNCONTESTED = 80


class Safety:
    """Compares meanings on sentences drawn from all old templates, and from the changed ones."""

    def __init__(self, original: Document, corrected: Sequence[Example]) -> None:
        """`corrected` are the examples whose old meaning is wrong."""
        self._original = original
        self._widened: list[Place] = []
        each = min(_MOST_OF_A_TEMPLATE, 1 + _OLD_SAMPLES // (len(original.templates) or 1))
        random = Random(0)
        drawn = [one for template in original.templates for one in samples(template, each, random)]
        self._before = self._now = Judge(original, drawn)
        judge = Judge(original, corrected)
        wrong = [verdict for at in range(len(corrected)) if (verdict := judge.verdict(at))]
        self._greedy = {verdict.template.place for verdict in wrong if verdict.has_wildcard}
        self._corrected = {_key(example) for example in corrected}

    def victim(self, document: Document, widened: Collection[Place]) -> Example | None:
        """A sentence that would lose its meaning in this next version, if one is found."""
        random, each = Random(0), max(3, _NEW_SAMPLES // (len(widened) or 1))
        drawn = [one for at in widened for one in samples(document.template_at(at), each, random)]
        drawn += [replace(one, context={"area": ANY_AREA}) for one in drawn if not one.context]
        original = Judge(self._original, drawn)
        versions = (
            (self._before, self._now, True),
            (original, original.after(self._now.document, self._widened), False),
        )
        for before, now, drawn_from_old in versions:
            after = now.after(document, widened)
            matched = [at for at in sorted(after.affected) if before.candidates[at]]
            contested = [at for at in matched if after.candidates[at] != now.candidates[at]]
            # Where no template is new to a sentence, only a wildcard or a slot can have moved.
            others = [at for at in matched if after.candidates[at] == now.candidates[at]]
            for at in contested + random.sample(others, min(len(others), _UNCONTESTED)):
                if self._suffers(before, after, at, drawn_from_old=drawn_from_old):
                    return after.examples[at]
        return None

    def advance(self, document: Document, widened: Collection[Place]) -> None:
        self._now = self._now.after(document, widened)
        self._widened = [*self._widened, *widened]

    def _suffers(self, before: Judge, after: Judge, at: int, *, drawn_from_old: bool) -> bool:
        old = before.verdict(at)
        if not old or old.meaning == after.meaning(at):
            return False
        if _key(before.examples[at]) in self._corrected:
            return False
        # A wildcard that swallows an example's words also swallows those of sentences like it.
        return drawn_from_old or old.template.place not in self._greedy


def _key(example: Example) -> str:
    return "".join(filter(str.isalnum, example.sentence.casefold()))
