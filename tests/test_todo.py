"""The to-do list, and the table of a repair's score."""

import json
from dataclasses import replace
from itertools import product

import pytest

from farm import CORPUS, DAMAGED, GRAMMAR, write_farm
from gramend.corpus.sentences import as_sentences
from gramend.grammar import Grammar
from gramend.mending import todo
from gramend.mending.learning import learn
from gramend.mending.results import Hypothesis, Mending
from gramend.mending.review import Review
from gramend.report.terminal import mending_lines, score_lines, todo_lines

SUBJECTS = ["a goat", "a hen", "this goat", "this hen"]
QUESTIONS = [f"does {subject} sleep" for subject in SUBJECTS]
LATE = [f"{subject} sleeps often" for subject in SUBJECTS[:3]]
WORDS = ["a duck sleeps", "this duck eats", "a fox eats", "a <b>eats"]


def left_over(*lines, doubtful=()):
    grammar = Grammar.loads(GRAMMAR + "Aux -> 'does'", "fcfg")
    failing = tuple(as_sentences(lines))
    return Mending(grammar, failing, failing, (), (), failing, tuple(doubtful))


def guess(text, mends, score):
    return Hypothesis(text, text, "rule", tuple(as_sentences(mends)), score)


def test_sentences_are_grouped_by_where_they_break():
    two_gaps = "two hens often does a hen eat"
    mending = left_over(*WORDS, *LATE, *QUESTIONS, QUESTIONS[0], two_gaps)
    assert [(gap.count, gap.places, gap.examples[0]) for gap in mending.todo] == [
        (6, ("Aux ('does') + NP + VP ('sleep')",), "[does] [a goat] [sleep]"),
        (3, ("S + Adv ('often')",), "[a goat sleeps] [often]"),
        (2, ("<b>eats", "fox"), "a [<b>eats]"),
        (2, ("duck",), "a [duck] sleeps"),
    ]
    grouped = [words for gap in mending.todo for words in gap.sentences]
    assert sorted(grouped) == sorted(mending.unexplained)
    page = mending._repr_html_()
    assert ("a [&lt;b&gt;eats]" in page, "<b>" in page) == (True, False)


def test_the_guess_is_the_best_scored_of_those_that_fit():
    inner = ["a hen likes often a goat", "a goat likes often a hen"]
    doubtful = [
        guess("S -> Aux Det N VP", QUESTIONS, -9),
        guess("S -> Aux NP VP", QUESTIONS[1:], -2),
        guess("S -> Aux NP 'sleep'", QUESTIONS[:1], -1),
        guess("Adv ->", QUESTIONS, 0),
        guess("X -> X Adv", LATE + inner, -3),
    ]
    found = left_over(*QUESTIONS, *LATE, *inner, "a hen", doubtful=doubtful).todo
    assert [(gap.count, len(gap.places), gap.guess) for gap in found] == [
        (5, 2, doubtful[4]),
        (4, 1, doubtful[1]),
        (1, 1, None),
    ]


def test_beyond_the_budget_counts_are_estimated(monkeypatch):
    monkeypatch.setattr(todo, "MOST_STEPS", 200)
    verbs = ["chase", "like"]
    lines = [" ".join(["does", *parts]) for parts in product(SUBJECTS, verbs, SUBJECTS)]
    mending = left_over(*lines)
    [gap] = mending.todo
    assert len(gap.sentences) < gap.count == len(lines)
    assert f"about {len(lines)} sentences: no rule joins Aux" in "".join(todo_lines(mending))
    assert left_over(*reversed(lines)).todo == mending.todo
    assert [gap.kind for gap in left_over("a hen eats " * 50).todo] == ["too_large"]


def test_only_full_lists_every_group_and_sentence():
    mending = left_over(*(f"{verb} w{number}" for verb in ("eat", "eats") for number in range(12)))
    short, full = ("\n".join(mending_lines(mending, full=full)) for full in (False, True))
    assert "2 sentences: unknown word 'w0'" in short
    assert "... and 2 more groups, with 4 sentences" in short
    assert ("eats w9" in short, "eats w9" in full) == (False, True)


def test_an_empty_sentence_has_its_group():
    [_, heading, _] = todo_lines(left_over(()))
    assert heading.endswith("1 sentence: no rule makes a sentence of no words")


@pytest.mark.parametrize("method", ["gramend", "paper"])
def test_a_review_keeps_the_list_up_to_date(method):
    def learner(grammar, reject):
        return learn(grammar, [*CORPUS[:8], "hens two"], reject=["hens two"], method=method, jobs=1)

    review = Review(Grammar.loads(DAMAGED, "fcfg"), learner, jobs=1)
    first = review.result().todo[0]
    assert ("TV" in first.places[0], first.guess in review.queue) == (True, True)
    while review.queue and len(review.result().unexplained) > 1:
        review.accept()
    assert [gap.places for gap in review.result().todo] == [("N + Det",)]


def test_the_score_table_sets_a_repair_beside_its_rivals():
    rival = replace(guess("S -> NP", [], 1.0), terms=(("coverage", 9), ("odd", 0), ("price", -8)))
    terms = (("coverage", 12.5), ("odd", 0), ("price", -2))
    best = replace(guess("S -> VP", [], 10.5), terms=terms, rivals=(rival,))
    assert score_lines(left_over().grammar, best) == [
        "              this   rival 1",
        "coverage      12.5       9.0",
        "price         -2.0      -8.0",
        "score         10.5       1.0",
        "rival 1: S -> NP",
    ]


def test_the_command_shows_both(gramend, tmp_path):
    write_farm(tmp_path)
    command, corpus = ("learn", "farm.fcfg", "-"), "\n".join([*CORPUS, "hen a sleeps likes"])
    text = gramend(*command, "--verbose", stdin=corpus).stdout
    assert ("\n    price " in text, "[hen] [a] [sleeps]" in text) == (True, True)
    result = json.loads(gramend(*command, "--json", stdin=corpus).stdout)
    assert [gap["sentences"] for gap in result["todo"]] == [result["unexplained"]]
    best = result["hypotheses"][0]
    assert sum(best["terms"].values()) == pytest.approx(best["score"], abs=0.5)
    assert best["rivals"][0]["mends"][0] in CORPUS
