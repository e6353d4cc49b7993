"""Making cases, and running them here, after a kill, and on a Dask cluster."""

import json
import os
import subprocess
import time
from dataclasses import replace

import pytest

from conftest import GRAMEND
from farm import CORPUS, FAILING, GRAMMAR, LANGUAGE, write_farm
from gramend.cli.main import main
from gramend.errors import GramendError
from gramend.experiment.cases import read_cases, write_cases
from gramend.experiment.loosening import LooseCaseMaker
from gramend.experiment.making import CaseMaker, find_rules
from gramend.experiment.outcomes import Outcome
from gramend.experiment.running import run_experiment
from gramend.grammar import Grammar
from gramend.parsing import parse


@pytest.fixture(scope="module")
def grammar():
    return Grammar.loads(GRAMMAR, "fcfg")


@pytest.fixture(scope="module")
def case(grammar):
    return CaseMaker(grammar, CORPUS).case([3])


@pytest.mark.parametrize(
    "name", ["3", "VP -> TV NP", " vp==>[tv,  np].", "VP[NUM=?n]->TV[NUM=?n] NP"]
)
def test_ways_to_name_a_rule(grammar, name):
    assert find_rules(grammar, name) == [3]


def test_an_unknown_rule_gets_suggestions(grammar):
    with pytest.raises(GramendError, match="the nearest are: 'VP -> TV NP'"):
        find_rules(grammar, "VP -> V NP")


def test_a_case_holds_unseen_sentences_and_near_misses(grammar, case):
    accept, reject = ({" ".join(words) for words in part} for part in (case.accept, case.reject))
    assert case.failing == len(FAILING)
    assert len(accept) > 50
    assert accept <= {line for line in LANGUAGE if len(line.split()) >= 5} - set(CORPUS)
    assert len(reject) == 100
    assert not reject & set(LANGUAGE)
    hard = sum(result.accepted for result in parse(grammar.extended(["VP -> TV NP"]), case.reject))
    assert 10 <= hard <= 50


def test_a_corpus_that_is_the_whole_language_judges_itself():
    tiny = Grammar.loads("S -> A 'b'\nA -> 'a'\n", "cfg")
    assert CaseMaker(tiny, ["a b"]).case([0]).accept == (("a", "b"),)


def test_cases_depend_on_the_seed_alone(grammar, case, tmp_path):
    cases = CaseMaker(grammar, CORPUS, jobs=1).cases()
    assert [one.remove for one in cases] == [(0,), (1,), (2,), (3,)]
    assert cases[3] == case != CaseMaker(grammar, CORPUS, seed=1).case([3])
    write_cases(tmp_path / "cases.jsonl", cases)
    assert read_cases(tmp_path / "cases.jsonl") == cases
    pairs = CaseMaker(grammar, CORPUS).cases(together=2)
    assert sorted(pairs[0].remove + pairs[1].remove) == [0, 1, 2, 3]


@pytest.mark.parametrize("line", ["{", "[]", '{"remove": ["1"], "accept": [], "reject": []}'])
def test_a_faulty_case_names_its_line(tmp_path, line):
    (tmp_path / "cases.jsonl").write_text(f"\n{line}\n")
    with pytest.raises(GramendError, match=r"cases\.jsonl:2: not a case"):
        read_cases(tmp_path / "cases.jsonl")


@pytest.mark.parametrize(("loosened", "least", "most"), [(False, 90, 5), (True, 99, 10)])
def test_the_bounds_of_restored(loosened, least, most):
    outcome = Outcome("case", "gramend", 1, 100, 100, least, most, loosened=loosened)
    assert outcome.restored
    assert not replace(outcome, good=least - 1).restored
    assert not replace(outcome, bad=most + 1).restored


def test_one_rule_by_both_methods_on_a_generated_corpus(gramend, tmp_path):
    write_farm(tmp_path)
    options = ["--remove", "VP -> TV NP", "--method", "both", "--output", "r.json"]
    done = gramend("experiment", "whole.fcfg", *options)
    assert done.stdout.split()[:5] == ["removed", "learned", "(gramend)", "learned", "(paper)"]
    ours, paper = json.loads((tmp_path / "r.json").read_text())["outcomes"]
    assert (ours["ranks"], ours["restored"]) == ([1], True)
    assert (paper["method"], paper["problem"]) == ("paper", None)


def test_a_time_out_is_a_result(grammar, case):
    [outcome] = run_experiment(grammar, CORPUS, [case], timeout=0.001).outcomes
    assert (outcome.problem, outcome.restored) == ("time-out", False)


def test_a_case_for_another_grammar_is_refused(grammar, case):
    with pytest.raises(GramendError, match="removes rule 99"):
        run_experiment(grammar, CORPUS, [replace(case, remove=(99,))])


def test_it_resumes_after_a_kill(gramend, tmp_path):
    write_farm(tmp_path)
    cache = {"GRAMEND_CACHE": str(tmp_path / "cache")}
    arguments = ["experiment", "whole.fcfg", "corpus.txt", "--json", "--jobs", "1"]
    first = subprocess.Popen([*GRAMEND, *arguments], cwd=tmp_path, env=os.environ | cache)
    while not (saved := list(tmp_path.glob("cache/experiments/*.json"))) and first.poll() is None:
        time.sleep(0.01)
    first.kill()
    first.wait()
    finished = json.loads(saved[0].read_text())
    done = gramend(*arguments, **cache)
    outcomes = json.loads(done.stdout)["outcomes"]
    assert "Resumed" in done.stderr
    assert [one["case"] for one in outcomes] == ["rule-0", "rule-1", "rule-2", "rule-3"]
    assert finished["seconds"] in [one["seconds"] for one in outcomes]
    assert not list(tmp_path.glob("cache/experiments/*.json"))


def test_a_dask_cluster_gives_the_local_result(gramend, grammar, case, tmp_path):
    distributed = pytest.importorskip("distributed")
    write_farm(tmp_path)
    write_cases(tmp_path / "cases.jsonl", [case])
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        options = ["--cases", "cases.jsonl", "--json", "--scheduler", cluster.scheduler_address]
        done = gramend("experiment", "whole.fcfg", "corpus.txt", *options)
        assert cluster.scheduler.n_tasks == 1
    [remote] = json.loads(done.stdout)["outcomes"]
    [local] = run_experiment(grammar, CORPUS, [case]).outcomes
    assert local.restored
    assert (remote["learned"], remote["good"]) == (list(local.learned), local.good)


def test_a_faulty_scheduler_address_gets_one_line(gramend, tmp_path):
    pytest.importorskip("distributed")
    write_farm(tmp_path)
    done = gramend(
        "experiment", "whole.fcfg", "corpus.txt", "--remove", "2", "--scheduler", "no://"
    )
    [line] = done.stderr.splitlines()
    assert "cannot reach a Dask scheduler at no://" in line


def test_a_loosened_case_has_sentences_that_only_the_loose_rule_admits(grammar, tmp_path):
    cases = LooseCaseMaker(grammar, CORPUS, jobs=1).loose_cases([1, 3], sample=2)
    assert [one.remove for one in cases] == [(1,), (3,)]
    for one in cases:
        bad = {" ".join(words) for words in one.starred + one.reject}
        assert len(one.starred) == 10 < len(bad) == len(one.starred + one.reject)
        assert not bad & set(LANGUAGE)
        assert all(result.accepted for result in parse(one.damaged(grammar), bad, jobs=1))
        assert {" ".join(words) for words in one.accept} <= set(LANGUAGE) - set(CORPUS)
    write_cases(tmp_path / "cases.jsonl", cases)
    assert read_cases(tmp_path / "cases.jsonl") == cases


def test_a_constraint_comes_back_in_a_dcg_of_several_files(tmp_path, capsys):
    (tmp_path / "words").mkdir()
    (tmp_path / "main.pl").write_text(
        ":- consult('words/verbs').\ns --> np(N), v(N), np(_).\nnp(N) --> [W], {noun(W, N)}.\n"
    )
    (tmp_path / "words/verbs.pl").write_text("v(sg) --> [sees].\nv(pl) --> [see].\n")
    nouns = [f"noun({noun}, sg). noun({noun}s, pl).\n" for noun in ("hen", "goat", "cow")]
    (tmp_path / "nouns.pl").write_text("".join(nouns))
    files = [str(tmp_path / "main.pl"), "--with", str(tmp_path / "nouns.pl")]
    main(["experiment", *files, "--loosen", "--sample", "1", "--json", "--jobs", "1"])
    [outcome] = json.loads(capsys.readouterr().out)["outcomes"]
    assert (outcome["problem"], outcome["ranks"], outcome["bad"]) == (None, [1], 0)
    assert outcome["restored"]
    assert outcome["loosened_to"] == "s --> np(_), v(_), np(_)."
