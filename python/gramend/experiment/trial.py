"""One method on one case, in a process of its own so that a time-out or a crash ends only it."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from gramend.corpus.sentences import Sentence, as_sentences
from gramend.errors import GramendError
from gramend.experiment.cases import Case
from gramend.experiment.outcomes import Outcome
from gramend.experiment.portable import PortableGrammar
from gramend.grammar import Grammar, Rule
from gramend.mending.learning import Method, learn
from gramend.mending.results import Mending
from gramend.parsing import parse

_TIMED_OUT = 124
_LEAST_SECONDS_TO_JUDGE = 300


@dataclass(frozen=True)
class Trial:
    """All that a worker needs: it may be on a machine without the user's files."""

    grammar: PortableGrammar
    sentences: Sequence[Sentence]
    starred: Sequence[Sentence]
    case: Case
    method: Method
    timeout: float

    def to_json(self) -> str:
        return json.dumps(self, default=vars)


def start_trial(trial: Trial, jobs: int, folder: str) -> subprocess.Popen[bytes]:
    """Start a worker, which lives only as long as its standard input stays open.

    It leaves its files in `folder`, as it may be killed.
    """
    worker = subprocess.Popen(
        [sys.executable, "-c", f"import {__name__} as trial; trial.work({jobs}, {folder!r})"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,  # Ctrl-C is for the parent alone, or it would pass for a crash.
    )
    assert worker.stdin is not None
    worker.stdin.write(trial.to_json().encode() + b"\n")
    worker.stdin.flush()
    return worker


def finish_trial(trial: Trial, worker: subprocess.Popen[bytes]) -> Outcome:
    """Wait for a worker's outcome."""
    assert worker.stdout is not None
    with worker:
        said = worker.stdout.read().decode(errors="replace").strip().rpartition("\n")[2]
        status = worker.wait()
    if status == 0:
        return Outcome.from_json(json.loads(said))
    if status == _TIMED_OUT:
        return replace(_unfinished(trial), problem="time-out", seconds=trial.timeout)
    return replace(_unfinished(trial), problem=said or f"ended with status {status}")


def run_trial(trial: Trial) -> Outcome:
    """Run a trial on one core: the task that a Dask worker is given."""
    with tempfile.TemporaryDirectory(prefix="gramend-") as folder:
        return finish_trial(trial, start_trial(trial, 1, folder))


def work(jobs: int, folder: str) -> None:
    """The worker's whole life: a trial on standard input, its outcome on standard output."""
    trial = _trial(json.loads(sys.stdin.readline()))
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        outcome = _measure(trial, trial.grammar.unpacked(tempfile.mkdtemp(dir=folder)), jobs)
    except GramendError as error:
        outcome = replace(_unfinished(trial), problem=str(error))
    print("\n" + json.dumps(outcome.to_json()), flush=True)
    os._exit(0)


def _trial(record: dict[str, Any]) -> Trial:
    case = record["case"]
    for holder, key in (
        (record, "sentences"),
        (record, "starred"),
        (case, "accept"),
        (case, "reject"),
        (case, "starred"),
    ):
        holder[key] = as_sentences(holder[key])
    record["case"] = Case(**case)
    record["grammar"] = PortableGrammar(**record["grammar"])
    return Trial(**record)


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


@contextmanager
def _deadline(seconds: float, status: int, last_words: str = "") -> Iterator[None]:
    def end() -> None:
        print(last_words, flush=True)
        os._exit(status)

    timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), end)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _unfinished(trial: Trial) -> Outcome:
    case = trial.case
    totals = case.failing, len(case.accept), len(case.reject)
    return Outcome(case.name, trial.method, *totals, loosened=bool(case.loosened))


def _measure(trial: Trial, whole: Grammar, jobs: int) -> Outcome:
    damaged, starred = trial.case.damaged(whole), [*trial.starred, *trial.case.starred]
    began = time.perf_counter()
    with _deadline(trial.timeout, _TIMED_OUT):
        mending = learn(damaged, trial.sentences, reject=starred, method=trial.method, jobs=jobs)
    seconds = time.perf_counter() - began
    with _deadline(max(trial.timeout, _LEAST_SECONDS_TO_JUDGE), 1, "too slow to parse with"):
        good, bad = judge(mending.mended(), trial.case, jobs)
    return replace(
        _unfinished(trial),
        failing=len(mending.failing),
        good=good,
        bad=bad,
        ranks=tuple(_rank(mending, whole.rules[at], trial.case) for at in trial.case.remove),
        learned=tuple(hypothesis.text for hypothesis in mending.accepted),
        seconds=seconds,
    )


def _rank(mending: Mending, rule: Rule, case: Case) -> int | None:
    for rank, one in enumerate(mending.ranked, 1):
        if not case.loosened:
            if one.skeleton == rule.skeleton:
                return rank
        elif one.replaces and rule.position in one.replaced_in(mending.grammar):
            return rank
    return None


def judge(grammar: Grammar, case: Case, jobs: int | None = None) -> tuple[int, int]:
    """How many of the case's good sentences, and of its bad ones, the grammar accepts."""
    good, bad = (
        sum(result.accepted for result in parse(grammar, sentences, jobs=jobs))
        for sentences in (case.accept, case.reject)
    )
    return good, bad
