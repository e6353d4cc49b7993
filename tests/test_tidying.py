"""Untidy text gives the clean text's result, or one message."""

import json
import unicodedata
from pathlib import Path

import pytest

from farm import CORPUS, write_farm
from gramend.cli.main import main
from gramend.corpus.sentences import corpus_entries
from gramend.corpus.tidying import tidied
from gramend.errors import GramendError
from gramend.grammar import Grammar
from gramend.parsing import parse

LOWER = "S -> W | W S\nW -> 'we' | 'see' | 'kim' | \"l'\" | 'eau' | 'mr.' | 'café'\n"
CASED = LOWER.replace("kim", "Kim")
CLOCK = "S -> 'at' D ':' D\nD -> '1' | '2'\n"


def tidy(grammar, text, **options):
    entries = tidied(Grammar.loads(grammar, "cfg"), corpus_entries(text, "c"), "c", **options)
    return "\n".join(" ".join(entry.words) for entry in entries)


@pytest.mark.parametrize(
    ("grammar", "written", "clean"),
    [
        (LOWER, "We see Kim.", "we see kim"),
        (LOWER, "“WE SEE MR. KIM!”\n'We see...'", "we see mr. kim\nwe see"),
        (LOWER, "We see Lee.\nOwls see dr. who?", "we see lee\nowls see dr. who"),
        (LOWER, "we see Lee\nLee see 's", "we see Lee\nLee see 's"),
        (LOWER, "we see l’eau at 9.30 p.m.", "we see l' eau at 9.30 p.m."),
        (LOWER, "- we see\n• we see\n- see\n[applause].", "we see\nwe see\nsee\n"),
        (LOWER, "**we see** <b>kim</b>&nbsp;\n\x1b[32mwe\x1b[0m", "we see kim\nwe"),
        (LOWER, "1 we see\n2 see kim\n3 we see", "we see\nsee kim\nwe see"),
        (LOWER, "we see .\nsee kim ?", "we see\nsee kim"),
        (LOWER, "[ we ]\nwe !\n- we\nwe", "[ we ]\nwe !\n- we\nwe"),
        (LOWER + "W -> ',' | '.'", "We,kim, see?", "we , kim , see ?"),
        (CASED, "We see Lee.\nOwls see owls.", "we see Lee\nowls see owls"),
        (CASED, "we see kim", "we see Kim"),
        (CLOCK, "at 1:2\nat 12", "at 1 : 2\nat 12"),
    ],
)
def test_running_text(grammar, written, clean):
    assert tidy(grammar, written) == clean


@pytest.mark.parametrize(
    ("grammar", "written", "guessed"),
    [
        (LOWER, "we see\nwe, kim", "we kim"),
        (CASED, "we see\nKim See", "Kim see"),
        (CASED, "We see\nOwls see", "owls see"),
    ],
)
def test_two_readings_get_a_message_with_the_option(grammar, written, guessed):
    with pytest.raises(GramendError, match=r"^c:2: .*--tidy.*--verbatim"):
        tidy(grammar, written)
    assert tidy(grammar, written, guess=True) == f"we see\n{guessed}"


@pytest.mark.parametrize(("own", "other"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_look_alikes_parse(own, other):
    grammar = Grammar.loads(unicodedata.normalize(own, LOWER), "cfg")
    results = parse(grammar, [unicodedata.normalize(other, "l’ café"), "Café"])
    assert [result.parses for result in results] == [1, 0]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    write_farm(tmp_path)
    monkeypatch.chdir(tmp_path)

    def command(name, grammar, lines, *options):
        Path("in.txt").write_text("\n".join(lines))
        return main([name, grammar, "in.txt", *options]), *capsys.readouterr()

    return command


def test_learn_gives_the_clean_result(run):
    clean = [*CORPUS, "a cow eats"]
    untidy = [f"{number}. {line.capitalize()}." for number, line in enumerate(clean, 1)]
    _, expected, _ = run("learn", "farm.fcfg", clean, "--json")
    _, found, note = run("learn", "farm.fcfg", untidy, "--json", "--output", "m.fcfg")
    assert found == expected
    assert note.startswith("in.txt:1: note: read as") and note.count("\n") == 1
    assert run("test", "m.fcfg", untidy, "--tidy")[0] == 0


def test_learn_reads_counts_as_test_does(run):
    lines = ["1: a hen eats", "0: a hen eat", "0: two hens eats", "0: A hen eats", "2:"]
    _, out, err = run("learn", "whole.fcfg", lines, "--json")
    lists = ["hypotheses", "unexplained", "admitted", "still_admitted", "misread", "todo"]
    nothing = {name: [] for name in lists}
    assert json.loads(out) == {"sentences": 1, "failing": 0} | nothing
    assert err.startswith("in.txt:5: note: left out") and "warning" not in err


def test_the_counts_of_parse_are_a_suite(run):
    Path("g.cfg").write_text("S -> 'a' | '*' 'a' | L\nL -> L | 'b'\n")
    _, suite, _ = run("parse", "g.cfg", ["a", "b", "A", "1: * a", "* * b"], "--trees", "0")
    status, report, _ = run("test", "g.cfg", [suite])
    assert (status, report.splitlines()[-1]) == (0, "not as expected: 0 of 5")


def test_a_word_without_quotes_is_named_by_every_command(run, capsys):
    Path("g.cfg").write_text("% start S\nS -> 'feed' Pet\nPet -> Rex | Tom | 'it'\n")
    status, _, error = run("learn", "g.cfg", ["feed Tom"])
    assert status == 2 and error.startswith("gramend: g.cfg:3: Rex and Tom") and "quotes" in error
    assert "quotes" in run("parse", "g.cfg", ["feed Tom"])[1]
    for command in ["check", "g.cfg"], ["explain", "g.cfg", "feed Tom"]:
        main(command)
        assert "needs quotes, as in 'Tom'" in capsys.readouterr().out


def test_a_category_named_after_its_word_may_lack_its_entry(run):
    Path("g.cfg").write_text("% start S\nS -> go home\ngo -> 'go'\n")
    assert "home -> 'home'" in run("learn", "g.cfg", ["go home"])[1]


@pytest.mark.parametrize(("line", "option"), [("1:2", "--chars"), ("at 1:2", "--tidy")])
def test_an_unsplit_token_is_told_the_option_that_splits_it(run, line, option):
    Path("g.cfg").write_text(CLOCK + "S -> D ':' D\n")
    assert f"split into characters, as {option} does" in run("parse", "g.cfg", [line])[1]
    assert run("parse", "g.cfg", [line], option)[1].startswith("1: ")
