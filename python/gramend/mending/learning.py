"""The main job: a grammar and a corpus in, ranked repairs out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from gramend.corpus.sentences import as_sentences
from gramend.errors import GramendError
from gramend.grammar import Grammar, as_grammar
from gramend.mending.state import State
from gramend.mending.selection import learn_round, drop_needless
from gramend.mending.new_words import learn_words
from gramend.mending.results import Mending, Hypothesis
from gramend.mending.session import learning_session
from gramend.progress import Progress, silent

Method = Literal["gramend", "paper"]


def learn(
    grammar: Grammar,
    sentences: Iterable[str | Sequence[str]],
    *,
    reject: Iterable[str | Sequence[str]] = (),
    method: Method = "gramend",
    jobs: int | None = None,
    constraints: Path | None = None,
    progress: Progress | None = None,
) -> Mending:
    """Find the rules and entries that `grammar` lacks for `sentences`.

    No accepted repair lets a sentence of `reject` through. `constraints` names a Prolog file
    that defines forbidden/2. The result is the same for any number of `jobs`.
    """
    grammar = as_grammar(grammar)
    if method == "paper":
        from gramend.mending.paper import learn_by_paper

        return learn_by_paper(
            grammar, sentences, reject=reject, jobs=jobs, constraints=constraints, progress=progress
        )
    if method != "gramend":
        raise GramendError(f"unknown method {method!r}: use 'gramend' or 'paper'")
    corpus, forbidden = tuple(as_sentences(sentences)), as_sentences(reject)
    with learning_session(grammar, jobs, constraints) as session:
        state = State(grammar, session, corpus, forbidden)
        while state.failing:
            before = len(state.failing)
            learn_words(state)
            if state.failing:
                learn_round(state)
            if len(state.failing) == before:
                break
        drop_needless(state)
        accepted = tuple(Hypothesis(t.repair.text, t.repair.skeleton, "rule", t.mends, t.worth) for t in state.accepted)
        return Mending(grammar, corpus, tuple(state.failed), accepted, (), tuple(state.failing))
