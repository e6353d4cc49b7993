"""`explain` and `hypothesise` on a sentence with brackets."""

import subprocess

import pytest
from nltk import Tree

from conftest import GRAMEND
from gramend import Grammar, explain

FLIGHTS = """% start S
S -> V NP | S PP
NP -> N | Det N
PP -> P NP
V -> 'show'
N -> 'flights' | 'boston'
Det -> 'the'
P -> 'to'
Adj -> 'cheap'
"""


@pytest.mark.parametrize(
    ("sentence", "heading"),
    [
        ("show [NP flights [PP to boston]]", '"flights to boston" is no NP'),
        ("show [[NP cheap flights] to boston]", '"cheap flights" is no NP'),
        ("show flights [NP to boston]", '"to boston" is no NP'),
        ("[PP to boston]", None),
        (Tree.fromstring("(S show (np flights to boston))"), '"flights to boston" is no np'),
    ],
)
def test_explain_names_the_innermost_phrase_that_fails(sentence, heading):
    causes = explain(Grammar.loads(FLIGHTS, "cfg"), sentence).causes
    [missing] = [cause for cause in causes if cause.kind == "missing_rule"]
    assert missing.message.startswith(heading or "no tree of the whole")


def test_brackets_that_a_tree_has_need_no_explanation():
    assert not explain(Grammar.loads(FLIGHTS, "cfg"), "[show flights] [PP to boston]").causes


def test_the_toplevel(tmp_path):
    (tmp_path / "flights.cfg").write_text(FLIGHTS)
    queries = """hypothesise("show flights to boston").
        hypothesise("show [NP flights [to boston]]").
        explain([show, 'NP':[the, cheap, flights]]).
        parse("show [flights").
        parse("show [NP the flights]", Count).
    """
    command = [*GRAMEND, "repl", "flights.cfg"]
    done = subprocess.run(command, input=queries, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.index("nothing to mend") < done.stdout.index("NP -> NP PP")
    assert '"the cheap flights" is no NP' in done.stdout
    assert "the brackets do not match" in done.stderr
    assert "Count = 1" in done.stdout
