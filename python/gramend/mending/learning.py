"""The main job: a grammar and a corpus in, ranked repairs out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from gramend import voice
from gramend.corpus.annotations import annotated
from gramend.corpus.entries import Example
from gramend.corpus.sentences import Sentence, as_sentences
from gramend.errors import GramendError
from gramend.grammar import Grammar, as_grammar
from gramend.meanings.barring import Barred, BarringState
from gramend.meanings.learning import with_meanings, with_meanings_added
from gramend.mending.decisions import read_decisions
from gramend.mending.new_words import learn_words
from gramend.mending.outcome import outcome
from gramend.mending.relaxing import with_twins_joined
from gramend.mending.results import Mending, with_repairs
from gramend.mending.revision import revise
from gramend.mending.selection import learn_round
from gramend.mending.session import learning_session
from gramend.mending.state import State
from gramend.mending.tagged_words import presuming
from gramend.mending.tightening import followed_by, tighten
from gramend.progress import Progress, silent

Method = Literal["gramend", "paper"]


@voice.see("learning")
def learn(
    grammar: Grammar,
    sentences: Example | Iterable[Example],
    *,
    reject: Iterable[str | Sequence[str]] = (),
    method: Method = "gramend",
    jobs: int | None = None,
    constraints: Path | None = None,
    progress: Progress | None = None,
) -> Mending:
    """Find the rules and entries that `grammar` lacks for `sentences`.

    Starred sentences, and those of `reject`, must fail: no repair lets one through, and rules
    that do are tightened. `constraints` names a Prolog file that defines forbidden/2.
    The result is the same for any number of `jobs`.
    """
    grammar = as_grammar(grammar)
    entries = [
        entry._replace(words=tuple(map(grammar.own_spelling, entry.words)))
        for entry in annotated(grammar, sentences)
    ]
    forbidden = [entry.words for entry in entries if not entry.grammatical]
    forbidden += [*_spelled(grammar, reject), *read_decisions(grammar).bad]
    entries = [entry for entry in entries if entry.grammatical]
    corpus = [entry.words for entry in entries]
    grammar.expect_words([*corpus, *forbidden])
    if method == "paper":
        from gramend.mending.paper import learn_by_paper

        found = learn_by_paper(
            grammar, corpus, reject=forbidden, jobs=jobs, constraints=constraints, progress=progress
        )
        return with_meanings_added(found, entries)
    if method != "gramend":
        raise GramendError(f"unknown method {method!r}: use 'gramend' or 'paper'")
    progress = progress or silent

    def search(grammar: Grammar, barred: Barred) -> Mending:
        with learning_session(grammar, jobs, constraints) as session:
            progress("parsing", 0, len(corpus))
            state = BarringState(grammar, session, entries, forbidden, barred=barred)
            with presuming(state):
                _grow(state, progress)
                if state.doubt_dependencies():
                    _grow(state, progress)
            while revise(state, progress):
                _grow(state, progress)
            return outcome(state, entries)

    tightened = tighten(grammar, corpus, forbidden, jobs, constraints, progress)
    grammar = with_repairs(grammar, tightened.accepted)
    mending = with_meanings(search, grammar, entries, forbidden, jobs)
    return followed_by(tightened, with_twins_joined(mending, forbidden, jobs, constraints), jobs)


def _grow(state: State, progress: Progress) -> None:
    """Accept repairs until a round finds none, or two do where there is more to look at."""
    idle = 0
    while state.failing:
        progress("learning", len(state.sentences) - len(state.failing), len(state.sentences))
        # One entry may leave another word as the only unknown one of its sentences.
        before = -1
        while before < len(state.accepted):
            before = len(state.accepted)
            learn_words(state)
        idle = 0 if state.failing and learn_round(state) else idle + 1
        looks_harder = state.look_harder()
        if not looks_harder and idle >= (2 if state.has_unseen_failures else 1):
            return


def _spelled(grammar: Grammar, sentences: Iterable[str | Sequence[str]]) -> list[Sentence]:
    return [tuple(map(grammar.own_spelling, words)) for words in as_sentences(sentences)]
