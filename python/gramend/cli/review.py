"""`gramend learn --review`: the dialogue."""

import argparse
import os
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from gramend import voice
from gramend.corpus.sentences import Sentence, as_sentence
from gramend.errors import GramendError
from gramend.files import check_output, read_text
from gramend.grammar import Grammar, named_notation
from gramend.mending.results import Mending
from gramend.mending.review import Learner, Review
from gramend.report import words
from gramend.report.difference import LARGE_RULE
from gramend.report.terminal import indented, rule_lines, score_lines, todo_lines, tree_lines
from gramend.saving import reviews
from gramend.saving.destination import Destination

_PROMPT = "[a]ccept [r]eject [e]dit [b]ad N [s]kip [u]ndo [f]ull [q]uit [?] > "
_LAST_PROMPT = "No hypothesis is left. [u]ndo [q]uit > "
_HELP = """\
  a        accept this hypothesis
  r        reject it, now and in later reviews of the saved grammar
  e        edit it in $EDITOR
  b N      mark sample N as ungrammatical, and learn again; `b WORDS` marks any sentence
  s        skip it for now
  u        undo the last decision
  f        switch between whole rules and differences
  t        show the to-do list: what still fails, by construction
  q        quit; every decision is already saved"""
_COMMANDS = ("accept", "reject", "edit", "bad", "skip", "undo", "full", "todo", "quit")
_MENDS_SHOWN = 5


def review(
    grammar: Grammar,
    learner: Learner,
    reject: list[Sentence],
    destination: Destination | None,
    arguments: argparse.Namespace,
) -> Mending:
    """Hold the dialogue, saving each decision in `destination`, or else beside the grammar."""
    destination = destination or Destination(reviews.default_path(grammar))
    path = destination.path
    if not os.path.isdir(grammar.name):
        check_output(path, [arguments.corpus, arguments.reject, arguments.report])
    if named_notation(path) not in (None, grammar.notation):
        raise GramendError(
            f"{path}: a review is saved in the notation of {grammar.name}; "
            "`gramend convert` can translate it afterwards"
        )
    saved = False

    def keep(decided: Grammar) -> None:
        nonlocal saved
        try:
            destination.save(grammar, decided)
        except GramendError as error:
            if destination.path == path:
                raise
            print(error)
        saved = True

    if not arguments.in_place and reviews.holds_review(path, grammar):
        print(f"Continuing the review saved in {path}.")
        start = grammar = reviews.resumed(grammar, path)
        if start.name != os.fspath(path):
            print(f"It now has your changes to {start.name}.")
            keep(start)
    else:
        start = reviews.opened(grammar, in_place=arguments.in_place)
    session = voice.see("review")(Review)(
        start, learner, reject=reject, keep=keep, jobs=arguments.jobs
    )
    try:
        _Dialogue(session, start, full=arguments.full, verbose=arguments.verbose).run()
    finally:
        print(f"\nYour decisions are in {destination.path}." if saved else "\nNothing was changed.")
    return session.result()


class _Dialogue:
    def __init__(self, session: Review, grammar: Grammar, *, full: bool, verbose: bool) -> None:
        self._session, self._grammar = session, grammar
        self._full, self._verbose = full, verbose
        self._samples: list[Sentence] = []
        self._faulty_draft: str | None = None

    def run(self) -> None:
        changed = True
        while True:
            if changed:
                self._faulty_draft = None
                for line in self._screen():
                    print(line, flush=True)
            if not self._session.queue and not self._session.can_undo:
                return
            try:
                answer = input(_PROMPT if self._session.queue else _LAST_PROMPT)
            except EOFError:
                return
            typed, _, rest = answer.strip().partition(" ")
            command = next((name for name in _COMMANDS if typed.lower() in (name, name[0])), None)
            if command == "quit":
                return
            queue = self._session.queue
            try:
                changed = self._obey(command, rest.strip())
            except GramendError as error:
                print(error)
                changed = self._session.queue != queue

    def _obey(self, command: str | None, rest: str) -> bool:
        """Whether there is something new to show."""
        session = self._session
        match command:
            case "undo":
                session.undo()
            case "todo":
                lines = list(todo_lines(session.result(), full=self._full))
                print(*(lines or ["Every sentence parses."]), "", sep="\n")
                return False
            case _ if not session.queue:
                return False
            case "accept":
                session.accept()
            case "reject":
                session.reject()
            case "skip":
                session.skip()
            case "edit":
                self._edit()
            case "bad":
                session.mark_bad(self._sample(rest))
            case "full":
                self._full = not self._full
            case _:
                print(_HELP)
                return False
        return True

    def _sample(self, typed: str) -> Sentence:
        if typed and not typed.isdecimal():
            return as_sentence(typed)
        if not 1 <= int(typed or 0) <= len(self._samples):
            raise GramendError(
                "say which sample is bad, as in `b 1`, or type a bad sentence after b"
            )
        return self._samples[int(typed) - 1]

    def _edit(self) -> None:
        editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
        with tempfile.TemporaryDirectory(prefix="gramend-") as folder:
            file = Path(folder, "rule").with_suffix(Path(self._grammar.name).suffix)
            file.write_text(self._faulty_draft or self._session.queue[0].text + "\n", "utf-8")
            try:
                subprocess.run([*shlex.split(editor), file], check=True)
            except (OSError, ValueError, subprocess.CalledProcessError):
                raise GramendError(f"the editor ({editor}) failed; set $EDITOR to yours") from None
            self._faulty_draft = read_text(file)
        try:
            self._session.edit(self._faulty_draft)
        except GramendError as error:
            raise GramendError(f"{error}\nType e to go back to your text.") from None

    def _screen(self) -> Iterator[str]:
        session, result = self._session, self._session.result()
        covered = words.coverage(len(result.sentences), len(result.unexplained))
        yield f"\n== {covered} parse; {len(result.accepted)} accepted, {len(session.queue)} left =="
        if not session.queue:
            yield from todo_lines(result, full=self._full)
            return
        hypothesis, self._samples = session.queue[0], []
        tightens = hypothesis.kind == "tightening"
        yield ""
        yield from indented(rule_lines(session.grammar, hypothesis, full=self._full))
        try:
            evidence = session.evidence()
        except GramendError as error:
            yield f"\n{words.headline(hypothesis)}\n{error}\n"
            return
        joint = len(hypothesis.mends) - len(evidence.mends) if hypothesis.kind != "meaning" else 0
        yield f"\n{words.headline(hypothesis)}" + f" ({joint} only with other repairs)" * bool(
            joint
        )
        shown = tuple(evidence.mends) or hypothesis.mends
        yield from indented(words.mended_examples(replace(hypothesis, mends=shown), _MENDS_SHOWN))
        yield from hypothesis.notes
        if self._verbose and hypothesis.terms:
            yield "\nScore:"
            yield from indented(score_lines(session.grammar, hypothesis))
        if evidence.tree:
            yield "\nTree:"
            mark = "lets it in" if tightens else "new"
            yield from indented(tree_lines(evidence.tree, evidence.is_new, mark))
        if hypothesis.nearest is not None:
            nearest = session.grammar.rules[hypothesis.nearest]
            text = (
                nearest.text if self._full or len(nearest.text) <= LARGE_RULE else nearest.skeleton
            )
            yield f"\n{'The old' if tightens else 'Most similar'} rule (line {nearest.line}):"
            yield from indented(text.splitlines())
        if tightens:
            if lost := evidence.admitted(result.sentences):
                yield "\nWarning: it shuts out sentences of the corpus:"
                yield from indented(words.examples(lost, _MENDS_SHOWN))
        elif let_through := evidence.admitted(session.must_fail):
            yield "\nWarning: it admits sentences that must fail:"
            yield from indented(words.examples(let_through, _MENDS_SHOWN))
        self._samples = evidence.samples
        yield (
            f"\n{words.samples_heading(hypothesis)}:"
            if self._samples
            else f"\nNo other sentence that it {'shuts out' if tightens else 'admits'} was found."
        )
        for number, sample in enumerate(self._samples, 1):
            yield f"    {number}. {' '.join(sample)}"
        yield ""
