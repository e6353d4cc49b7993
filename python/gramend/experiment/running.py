"""Running an experiment's trials, on local processes or on a Dask cluster."""

import asyncio
import subprocess
import tempfile
from collections.abc import Generator, Iterable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing
from importlib.util import find_spec

from gramend.corpus.sentences import as_sentences
from gramend.errors import GramendError
from gramend.experiment.cases import Case
from gramend.experiment.journal import Journal
from gramend.experiment.outcomes import Experiment, Outcome
from gramend.experiment.portable import PortableGrammar
from gramend.experiment.trial import Trial, finish_trial, run_trial, start_trial
from gramend.grammar import Grammar
from gramend.jobs import job_count
from gramend.mending.learning import Method
from gramend.progress import Progress, silent

DEFAULT_TIMEOUT = 300.0
_SECONDS_TO_CONNECT = 10

_Finishing = Generator[tuple[int, Outcome], None, None]


def run_experiment(
    grammar: Grammar,
    sentences: Iterable[str | Sequence[str]],
    cases: Iterable[Case],
    *,
    reject: Iterable[str | Sequence[str]] = (),
    methods: Sequence[Method] = ("gramend",),
    timeout: float = DEFAULT_TIMEOUT,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Experiment:
    """For each case and method: damage the grammar, learn from the sentences, judge the result.

    Each trial has `timeout` seconds to learn. If the run is cut short, the same call goes on
    from the trials that had finished. `scheduler` is the address of a Dask cluster.
    """
    progress = progress or silent
    cases, corpus, starred = tuple(cases), as_sentences(sentences), as_sentences(reject)
    _check_positions(grammar, cases)
    portable = PortableGrammar.of(grammar)
    trials = [
        Trial(portable, corpus, starred, case, method, timeout)
        for case in cases
        for method in methods
    ]
    journal = Journal(trials)
    outcomes = journal.finished()
    resumed = len(outcomes)
    waiting = {index: trial for index, trial in enumerate(trials) if index not in outcomes}
    progress("trials", resumed, len(trials))
    finishing = _on_cluster(waiting, scheduler) if scheduler else _here(waiting, job_count(jobs))
    with closing(finishing):
        for index, outcome in finishing:
            journal.record(index, outcome)
            outcomes[index] = outcome
            progress("trials", len(outcomes), len(trials))
    journal.clear()
    return Experiment(grammar, cases, tuple(outcomes[i] for i in range(len(trials))), resumed)


def _check_positions(grammar: Grammar, cases: Sequence[Case]) -> None:
    count = len(grammar.rules)
    for case in cases:
        for position in case.remove:
            if not 0 <= position < count:
                raise GramendError(
                    f"case {case.name} removes rule {position}, "
                    f"but this grammar's rules are numbered 0 to {count - 1}"
                )


def _here(trials: Mapping[int, Trial], jobs: int) -> _Finishing:
    waiting = list(trials.items())[::-1]
    cores_each = max(1, jobs // max(len(waiting), 1))
    running: dict[Future[Outcome], tuple[int, subprocess.Popen[bytes]]] = {}
    with (
        tempfile.TemporaryDirectory(prefix="gramend-") as folder,
        ThreadPoolExecutor(jobs) as watchers,
    ):
        try:
            while waiting or running:
                while waiting and len(running) < jobs:
                    index, trial = waiting.pop()
                    worker = start_trial(trial, cores_each, folder)
                    running[watchers.submit(finish_trial, trial, worker)] = index, worker
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    yield running.pop(future)[0], future.result()
        finally:
            for _, worker in running.values():
                worker.kill()


def _on_cluster(trials: Mapping[int, Trial], scheduler: str) -> _Finishing:
    if not find_spec("distributed"):
        raise GramendError("--scheduler needs Dask: pip install distributed")
    from distributed import Client, as_completed
    from distributed.comm import connect

    async def knock() -> None:
        await (await connect(scheduler, timeout=_SECONDS_TO_CONNECT)).close()

    # A Client that fails to start leaves a traceback behind. The thread keeps clear of the
    # caller's own event loop, such as Jupyter's.
    try:
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, knock()).result()
    except (OSError, ValueError) as error:
        raise GramendError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from None
    with Client(scheduler, set_as_default=False) as client:
        # Impure, so that the cluster never answers with the time that an earlier run took.
        indexes = {client.submit(run_trial, trial, pure=False): i for i, trial in trials.items()}
        for future in as_completed(indexes, loop=client.loop):
            if future.status != "finished":
                cause = future.exception() if future.status == "error" else future.status
                raise GramendError(f"a trial failed on the cluster ({cause}): is Gramend there?")
            yield indexes[future], future.result()
