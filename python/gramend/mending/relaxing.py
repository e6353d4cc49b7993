"""Relaxing an old rule, where a new one would all but repeat it."""

import os
from collections.abc import Sequence
from dataclasses import replace

from gramend import engine
from gramend.corpus.sentences import Sentence
from gramend.files import FilePath
from gramend.mending.decisions import read_decisions
from gramend.mending.replacing import can_replace
from gramend.mending.results import Hypothesis, Mending
from gramend.mending.session import learning_session


def with_twins_joined(
    mending: Mending, forbidden: Sequence[Sentence], jobs: int | None, constraints: FilePath | None
) -> Mending:
    """Otherwise a sentence could get a tree from each of the two rules."""
    grammar, accepted = mending.grammar, list(mending.accepted)
    rejects = read_decisions(grammar).rejects

    def is_safe(text: str) -> bool:
        before = [one.plain_text for one in accepted]
        with learning_session(grammar, jobs) as session:
            old, new = (session.verdicts(forbidden, own) for own in (before, [*before, text]))
            return old == new and session.is_finite([*before, text])

    for place, repair in enumerate(accepted):
        if not _has_twin(mending, repair):
            continue
        position, text = engine.call(
            "revise.twin",
            grammar=grammar.handle,
            text=repair.text,
            constraints=constraints and os.fspath(constraints),
        )
        taken = {one.nearest for one in accepted if one.kind == "relaxation"}
        if not text or position in taken or rejects(text):
            continue
        if can_replace(grammar, position) and is_safe(text):
            accepted[place] = replace(repair, text=text, kind="relaxation", nearest=position)
    return replace(mending, accepted=tuple(accepted))


def _has_twin(mending: Mending, repair: Hypothesis) -> bool:
    if repair.kind != "rule" or repair.definition or repair.nearest is None:
        return False
    return mending.grammar.rule(repair.nearest).skeleton == repair.skeleton
