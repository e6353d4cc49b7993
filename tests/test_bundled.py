"""The bundled English grammar and its corpora."""

import shlex
from collections.abc import Iterator

import pytest

from gramend import Grammar, parse
from gramend.corpus.sentences import read_sentences
from gramend.diagnosis.findings import check
from gramend.files import bundled
from gramend.trees import Tree

GOOD = [
    "slowly the person with nlpcom starts",
    "a heavy manual wont have continued",
    "which report did jones believe that mary read",
    "the clients who own a car have been trying to work",
    "the car that smith gave to mary is old",
    "what does he like and repair",
    "where are we working",
]
BAD = [
    "the clients who owns a car work",
    "him works",
    "smith sees",
    "who did smith see mary",
    "works smith",
    "smith will works",
    "smith depends about mary",
    "what does he like and work",
]


@pytest.fixture(scope="module")
def english() -> Grammar:
    return Grammar.load(bundled("grammars/english.ug"))


def rules_in(tree: Tree) -> Iterator[int]:
    yield tree.rule
    for child in tree.children:
        if isinstance(child, Tree):
            yield from rules_in(child)


def test_the_grammar_tells_good_from_bad(english):
    assert [" ".join(r.words) for r in parse(english, GOOD + BAD) if r.accepted] == GOOD
    assert not any(result.unknown for result in parse(english, BAD))


def test_the_grammar_has_no_slips(english):
    assert check(english) == []


def test_the_corpus_exercises_every_rule(english):
    results = parse(
        english, read_sentences(bundled("corpora/english.txt")), trees=1, features=False
    )
    assert all(isinstance(result.parses, int) and result.parses > 0 for result in results)
    used = {rule for result in results for rule in rules_in(result.trees[0])}
    assert [
        rule.skeleton for rule in english.rules if not rule.lexical and rule.position not in used
    ] == []


def test_the_corpus_is_what_its_stated_command_gives(gramend):
    heading, *sentences = bundled("corpora/english.txt").read_text().splitlines()
    _, command, grammar, *options = shlex.split(heading.removeprefix("# Made by:"))
    assert gramend(command, bundled(grammar), *options).stdout.splitlines() == sentences


def test_the_compounds_fail_with_every_word_known(english):
    results = parse(english, read_sentences(bundled("corpora/compounds.txt")))
    assert [(result.parses, result.unknown) for result in results] == [(0, ())] * 10
