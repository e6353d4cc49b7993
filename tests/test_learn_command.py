"""`gramend learn` and `gramend demo`, and the manners of every command."""

import json
import os
import subprocess
import sys

import pytest

from conftest import GRAMEND
from farm import CORPUS, DAMAGED, LANGUAGE, write_farm
from gramend.cli.main import COMMANDS, main
from gramend.grammar import Grammar
from gramend.parsing import parse


@pytest.fixture(autouse=True)
def _farm(tmp_path):
    write_farm(tmp_path)


def test_it_prints_the_rule_and_writes_the_mended_grammar(gramend, tmp_path):
    done = gramend("learn", "farm.fcfg", "corpus.txt", "--output", "mended.fcfg")
    assert done.returncode == 0
    assert " 1. VP[NUM=?a] -> TV[NUM=?a] NP\n" in done.stdout
    assert f"it parses {len(CORPUS)} of {len(CORPUS)} sentences" in done.stdout
    mended = Grammar.load(tmp_path / "mended.fcfg")
    assert mended.text.startswith(DAMAGED + "\n# New rule: mends")
    assert all(result.accepted for result in parse(mended, LANGUAGE))


def test_json_with_noise_and_sentences_that_must_fail(gramend, tmp_path):
    (tmp_path / "bad.txt").write_text("a hen like a goat\n")
    corpus = "\n".join([*CORPUS, "hen a sleeps likes", "* two hens likes a goat", "* a hen eats"])
    done = gramend("learn", "farm.fcfg", "-", "--json", "--reject", "bad.txt", stdin=corpus)
    result = json.loads(done.stdout)
    assert done.stderr.endswith("these must fail, and still parse:\n    a hen eats\n")
    assert result["sentences"] == len(CORPUS) + 1
    assert result["unexplained"] == ["hen a sleeps likes"]
    assert [one["skeleton"] for one in result["hypotheses"] if one["accepted"]] == ["VP -> TV NP"]


def test_an_input_is_overwritten_only_on_request(gramend, tmp_path):
    for option, name in (
        ("--output", "farm.fcfg"),
        ("--output", "corpus.txt"),
        ("--report", "farm.fcfg"),
    ):
        done = gramend("learn", "farm.fcfg", "corpus.txt", option, name)
        assert (done.returncode, "would overwrite an input" in done.stderr) == (2, True)
    assert (tmp_path / "farm.fcfg").read_text() == DAMAGED
    gramend("learn", "farm.fcfg", "corpus.txt", "--in-place")
    assert "-> TV" in (tmp_path / "farm.fcfg").read_text().removeprefix(DAMAGED)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.fcfg", "corpus.txt"], "absent.fcfg: cannot read"),
        (["farm.fcfg", "-"], "standard input: there are no sentences"),
        (["farm.fcfg", "-", "--review"], "only one of"),
    ],
)
def test_a_fault_gets_one_line(gramend, arguments, message):
    done = gramend("learn", *arguments)
    [line] = done.stderr.splitlines()
    assert (done.returncode, message in line) == (2, True)


def test_the_demo_shows_both_rules(gramend):
    done = gramend("demo")
    assert done.returncode == 0
    assert any(line.count("vp:[") >= 2 and "==>" in line for line in done.stdout.splitlines())
    assert "(100.0%)" in done.stdout


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert capsys.readouterr().out.startswith(f"usage: gramend {command}")


def test_the_overview_imports_no_command_and_no_prolog():
    code = "import sys, gramend.cli.main as m; m.main([]); print(*sys.modules, file=sys.stderr)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    own = {name for name in loaded.split() if name.startswith("gramend.")}
    assert own == {"gramend.cli", "gramend.cli.main", "gramend.errors"}


def test_a_closed_pipe_is_no_error(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*GRAMEND, "parse", "farm.fcfg", "corpus.txt"]
    done = subprocess.run(command, cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
