"""The bridge to Prolog and its cache of compiled code, on a copy with a small area of requests."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from gramend import engine
from gramend.files import bundled

REQUESTS = """
:- module(probe_requests, []).
:- use_module('../parse/parallel').
request(echo, Arguments, Arguments).
request(answer, _, [42, word, json([z=1, a=1r2])]).
request(complain, _, _) :- throw(gramend_error("a.ug:1: no")).
request(spin, _, _) :- parallel_maplist(2, spin, [1, 2], _).
spin(N, _) :- ( N == 2 -> writeln(spinning), flush_output ; true ), repeat, fail.
"""
ANSWER = "print(call('probe.answer'))"
EXPECTED = "[42, 'word', {'z': 1, 'a': 0.5}]\n"


class Project:
    def __init__(self, root: Path) -> None:
        shutil.copytree(Path(engine.__file__).parent, root / "python/gramend")
        shutil.copytree(bundled("prolog"), root / "prolog")
        self.requests = root / "prolog/probe/requests.pl"
        self.requests.parent.mkdir()
        self.requests.write_text(REQUESTS)
        self.cache = root / "cache"
        self.environment = {"PYTHONPATH": str(root / "python"), "GRAMEND_CACHE": str(self.cache)}

    def start(self, code: str) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [sys.executable, "-c", f"from gramend.engine import call\n{code}"],
            env=os.environ | self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def run(self, code: str) -> str:
        return self.start(code).communicate(timeout=60)[0]

    def compiled(self) -> dict[Path, int]:
        return {path: path.stat().st_mtime_ns for path in self.cache.rglob("*.qlf")}


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "a földer's name")


def test_values_come_back_as_they_went(project):
    code = r"""
text = "".join(map(chr, range(0x3000))) + "\U0001f600\U000e0001 \\a \\x41\\ \"). halt. %"
sent = dict(text=text, rest=[-2, 1e-7, 2**80, None, True, "true", {}, [], {"a": {"B c": -1}}])
print(call("probe.echo", **sent) == sent)
"""
    assert project.run(code) == "True\n"


def test_errors_become_exceptions(project):
    assert project.run("call('probe.complain')").endswith("GramendError: a.ug:1: no\n")
    assert "PrologError: probe.absent: internal error" in project.run("call('probe.absent')")


def test_calls_from_other_threads(project):
    code = f"import threading\nthreading.Thread(target=lambda: {ANSWER}).start()"
    assert project.run(f"{ANSWER}\n{code}") == EXPECTED * 2


def test_an_interrupt_stops_prolog_threads_and_leaves_the_engine_usable(project):
    process = project.start(f"try: call('probe.spin')\nexcept KeyboardInterrupt: {ANSWER}")
    try:
        assert process.stdout.readline() == "spinning\n"
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=30)[0] == EXPECTED
    finally:
        process.kill()


def test_compiled_code_is_shared_reused_and_renewed(project):
    racers = [project.start(ANSWER) for _ in range(3)]
    assert [racer.communicate(timeout=60)[0] for racer in racers] == [EXPECTED] * 3
    project.run(ANSWER)
    before = project.compiled()
    assert before
    assert project.run(ANSWER) == EXPECTED
    assert project.compiled() == before

    for path in before:
        data = path.read_bytes()
        path.write_bytes(data[:100] + bytes(len(data) - 100))
    assert project.run(ANSWER) == EXPECTED

    project.requests.write_text(REQUESTS.replace("42", "43"))
    assert project.run(ANSWER) == EXPECTED.replace("42", "43")


def test_it_runs_where_no_cache_can_be_made(project):
    project.cache.write_text("a file in the way")
    assert project.run(ANSWER) == EXPECTED


@pytest.mark.parametrize(
    ("script", "cause"),
    [(None, "cannot run"), ("exit 1", "not a working"), ("echo 'PLVERSION=\"80402\";'", "8.4.2")],
)
def test_an_unusable_prolog_gets_one_line(gramend, tmp_path, script, cause):
    swipl = tmp_path / "swipl"
    if script:
        swipl.write_text(f"#!/bin/sh\n{script}\n")
        swipl.chmod(0o755)
    done = gramend("demo", GRAMEND_SWIPL=str(swipl))
    [line] = done.stderr.splitlines()
    assert done.returncode == 2
    assert cause in line
    assert "apt install" in line
