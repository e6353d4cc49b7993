"""`gramend learn --review`, typed at in a real terminal."""

import os
import re
import signal
import sys

import pexpect
import pytest

from conftest import GRAMEND
from farm import CORPUS, DAMAGED, GRAMMAR, LANGUAGE, write_farm
from gramend.grammar import Grammar
from gramend.mending.evidence import Evidence
from gramend.mending.results import Hypothesis
from gramend.parsing import parse

ALL_PARSE = f"== {len(CORPUS)} of {len(CORPUS)} sentences"
# Each time it is run, this editor writes the next of the texts that it was given.
EDITOR = """
import pathlib, sys
texts = pathlib.Path("edits.txt")
first, _, rest = texts.read_text().partition("\\n")
pathlib.Path("editor-saw.txt").write_text(pathlib.Path(sys.argv[1]).read_text())
pathlib.Path(sys.argv[1]).write_text(first)
texts.write_text(rest)
"""


class Terminal:
    def __init__(self, folder, *options):
        self.child = pexpect.spawn(
            GRAMEND[0],
            [*GRAMEND[1:], "learn", "farm.fcfg", "corpus.txt", "--review", *options],
            cwd=folder,
            env=os.environ | {"VISUAL": "", "EDITOR": f"'{sys.executable}' editor.py"},
            encoding="utf-8",
            timeout=60,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.screen = self._read()

    def _read(self):
        self.child.expect([r"\]uit (\[\?\] )?> ", pexpect.EOF])
        assert "Traceback" not in self.child.before
        return self.child.before.replace("\r\n", "\n")

    def type(self, line):
        self.child.sendline(line)
        return self._read()

    def interrupt(self):
        self.child.sendintr()
        return self._read()


@pytest.fixture(autouse=True)
def _farm(tmp_path):
    write_farm(tmp_path)
    (tmp_path / "editor.py").write_text(EDITOR)


def accepts(path, sentence):
    return parse(Grammar.load(path), sentence)[0].accepted


def test_accept_undo_and_an_interrupt_that_keeps_the_decision(tmp_path):
    mended = tmp_path / "farm.mended.fcfg"
    terminal = Terminal(tmp_path)
    for part in "-> TV[NUM=?a] NP", "mends", "VP  <== new", "Most similar rule", "admits:\n    1. ":
        assert part in terminal.screen
    assert "nothing to undo" in terminal.type("u")
    assert "mark sample N" in terminal.type("what")
    assert ALL_PARSE in terminal.type("a")
    assert "-> TV[NUM=?a] NP" in terminal.type("undo")
    assert not accepts(mended, "a hen likes a hen")
    terminal.type("A")
    assert "Your decisions are in farm.mended.fcfg" in terminal.interrupt()
    assert terminal.child.wait() == 130
    assert accepts(mended, "a hen likes a hen")
    assert (tmp_path / "farm.fcfg").read_text() == DAMAGED


def test_an_edit_shows_its_overgeneration_and_a_bad_sample_rules_it_out(tmp_path):
    (tmp_path / "edits.txt").write_text("VP -> TV NP[\nVP -> TV NP\n")
    terminal = Terminal(tmp_path, "--output", "out.fcfg")
    assert "Type e to go back" in terminal.type("e")
    screen = terminal.type("e")
    assert (tmp_path / "editor-saw.txt").read_text() == "VP -> TV NP["
    assert "\n    VP -> TV NP\n" in screen
    samples = re.findall(r"    (\d)\. (.*)", screen)
    [(number, sample), *_] = [pair for pair in samples if pair[1] not in LANGUAGE]
    assert "as a good one" in terminal.type(f"b {CORPUS[0]}")
    assert "say which sample" in terminal.type("b 99")
    assert "-> TV[NUM=?a] NP" in terminal.type(f"b {number}")
    terminal.type("a")
    terminal.type("q")
    assert terminal.child.wait() == 0
    assert f"# Marked bad in review: {sample}\n" in (tmp_path / "out.fcfg").read_text()
    assert not accepts(tmp_path / "out.fcfg", sample)


def test_a_later_review_remembers_a_rejection(tmp_path):
    first = Terminal(tmp_path)
    assert "sentences: no rule joins NP + " in first.type("t")
    assert "-> TV[NUM=?a] NP\n" not in first.type("r")
    first.type("q")
    second = Terminal(tmp_path)
    assert "Continuing the review saved in farm.mended.fcfg" in second.screen
    assert "-> TV[NUM=?a] NP\n" not in second.screen
    second.child.close(force=True)


def test_an_unrelated_file_of_the_default_name_is_left_alone(gramend, tmp_path):
    (tmp_path / "farm.mended.fcfg").write_text("mine")
    gramend("learn", "farm.fcfg", "corpus.txt", "--review", stdin="a\n")
    assert (tmp_path / "farm.mended.fcfg").read_text() == "mine"
    assert accepts(tmp_path / "farm.mended2.fcfg", "a hen likes a hen")


def test_samples_try_a_rule_in_places_where_the_corpus_does_not_use_it():
    grammar = Grammar.loads(GRAMMAR, "fcfg").without([2])
    mends = (("a", "hen", "often", "eats"),)
    misplaced = Hypothesis("NP[NUM=?n] -> NP[NUM=?n] Adv", "NP -> NP Adv", "rule", mends, 1.0)
    evidence = Evidence(grammar, misplaced, [*mends, ("a", "hen", "likes", "a", "goat")])
    assert ("a", "hen", "likes", "a", "hen", "often") in evidence.samples[:2]
