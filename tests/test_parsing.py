"""Counts, trees and limits, through the API and the command."""

import json
import math
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

from gramend.corpus.sentences import read_corpus
from gramend.errors import GramendError
from gramend.grammar import Grammar
from gramend.parsing import Result, parse

Command = Callable[..., subprocess.CompletedProcess[str]]

FISH = """% start S
S -> NP[NUM=?n] VP[NUM=?n]
NP[NUM=?n] -> N[NUM=?n]
VP[NUM=?n] -> V[NUM=?n]
N -> 'fish'
N[NUM=sg] -> 'true'
V[NUM=sg] -> 'swims'
V[NUM=pl] -> 'swim'
V -> 'swam'
"""
HESITANT = """% start S
S -> 'go' | 'well' Rest
Rest -> Rest Pause | 'then'
Pause -> | 'um'
"""
# The counts in Alvey's file that its own grammar does not give, by sentence number.
CORRECTIONS = {"alvey": {213: 375, 225: 360, 229: 62}}


def parse_one(text: str, sentence: str, trees: int = 0) -> Result:
    return parse(Grammar.loads(text, "fcfg"), [sentence], trees=trees)[0]


@pytest.mark.parametrize(
    ("file", "size"), [("alvey.fcfg", 229), ("atis.cfg", 98), ("commandtalk.cfg", 162)]
)
def test_the_published_counts(shared: Path, file: str, size: int) -> None:
    path = shared / "data" / "grammars" / file
    suite = read_corpus(path.with_name(f"{path.stem}_sentences.txt"))
    corrections = CORRECTIONS.get(path.stem, {})
    results = parse(Grammar.load(path), [entry.words for entry in suite])
    assert len(results) == size
    assert [result.parses for result in results] == [
        corrections.get(number, entry.parses) for number, entry in enumerate(suite, 1)
    ]


def test_values_from_above_reach_the_daughters() -> None:
    (tree,) = parse_one(FISH, "fish swim", trees=5).trees
    assert [(node.label, node.features.get("NUM")) for node in tree.subtrees()] == [
        ("S", None),
        *[(label, "pl") for label in ("NP", "N", "VP", "V")],
    ]
    assert [node.rule for node in tree.subtrees()] == [0, 1, 3, 2, 6]


def test_an_open_value_is_one_variable_in_the_whole_tree() -> None:
    (tree,) = parse_one(FISH, "fish swam", trees=1).trees
    _, *phrases = tree.subtrees()
    assert len({node.features["NUM"]["variable"] for node in phrases}) == 1


def test_unknown_words_are_named_and_the_batch_goes_on() -> None:
    results = parse(Grammar.loads(FISH, "fcfg"), ["Fish null Fish", "", "true swims", "true swim"])
    assert [(result.parses, result.unknown) for result in results] == [
        (0, ("Fish", "null")),
        (0, ()),
        (1, ()),
        (0, ()),
    ]


def test_billions_of_parses_are_counted_and_the_first_is_shown() -> None:
    result = parse_one("S -> S S | 'a'", "a " * 41, trees=1)
    assert result.parses == math.comb(80, 40) // 41
    assert result.trees[0].words == result.words


def test_a_cycle_is_infinite_and_its_rules_are_named() -> None:
    result = parse_one(HESITANT, "well then um", trees=6)
    assert result.parses == math.inf
    assert result.problem is not None
    assert "Rest -> Rest Pause (line 3)" in result.problem
    assert "empty Pause -> (line 4)" in result.problem
    assert len({str(tree) for tree in result.trees}) == 6
    assert {tree.words for tree in result.trees} == {result.words}


def test_a_cycle_outside_every_parse_does_not_count() -> None:
    assert parse_one("S -> 'a' 'b'\nA -> A | 'a'", "a b").parses == 1


@pytest.mark.parametrize(
    "rules",
    [
        "A[F=[G=?x]] -> A[F=?x]\nA[F=[H=?x]] -> A[F=?x]",
        "A[F=[G=?x, H=?x]] -> A[F=?x]",
        "A[F=[G=?x]] -> E A[F=?x]\nE ->",
        "A[F=?x] -> B[F=?x, G=[G=?x]]\nB[F=?y, G=?y] -> 'a'",
        "A[F=?x] -> B[F=?x, G=[G=?x]] E\nE ->\nB[F=?y, G=?y] -> 'a'",
    ],
)
def test_endless_features_stop_at_a_limit_that_names_the_rule(rules: str) -> None:
    text = f"S -> A[F=[G=end]] | 'fine'\n{rules}\nA[F=end] -> 'a'"
    stopped, other = parse(Grammar.loads(text, "fcfg"), ["a", "fine"])
    assert stopped.parses is None
    assert "(line 2)" in str(stopped.problem) or "(line 3)" in str(stopped.problem)
    assert other.parses == 1


def test_a_join_is_made_before_it_is_tested() -> None:
    text = "S -> A[L=(a, b)]\nA[L=(?x + ?y)] -> W[L=?x] W[L=?y]\nW[L=a] -> 'a'\nW[L=b] -> 'b'"
    results = parse(Grammar.loads(text, "fcfg"), ["a b", "b a"], trees=1)
    assert [(result.parses, len(result.trees)) for result in results] == [(1, 1), (0, 0)]


def test_a_count_too_long_to_print_is_a_limit() -> None:
    squares = "".join(f"A{level} -> A{level + 1} A{level + 1} |\n" for level in range(40))
    result = parse_one(f"S -> A0 'a'\n{squares}", "a")
    assert (result.count, result.problem) == ("limit", "there are more than 10^3000 parses")


def test_a_deep_tree_is_built_and_shown() -> None:
    (tree,) = parse_one("S -> 'a' S | 'b'", "a " * 2000 + "b", trees=1).trees
    assert str(tree).count("(S") == len(tree.words) == 2001


def test_a_negative_number_of_trees_is_refused() -> None:
    with pytest.raises(GramendError, match="trees"):
        parse_one(FISH, "fish swim", trees=-1)


def test_the_command_prints_json(gramend: Command, tmp_path: Path) -> None:
    (tmp_path / "g.cfg").write_text(HESITANT)
    done = gramend("parse", "g.cfg", "-", "--json", stdin="go\nstop\nwell\nwell then\n")
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert '"stop"' in records[1].pop("hints")[0]
    assert records[:3] == [
        {"sentence": "go", "parses": 1},
        {"sentence": "stop", "parses": 0, "unknown": ["stop"]},
        {"sentence": "well", "parses": 0},
    ]
    assert records[3]["parses"] == "infinite"


def test_the_command_prints_trees(gramend: Command, tmp_path: Path) -> None:
    (tmp_path / "g.cfg").write_text("% start S\nS -> S S | 'a'\n")
    done = gramend("parse", "g.cfg", "-", "--trees", 1, stdin="a a\na a a\na z\n")
    lines = done.stdout.splitlines()
    assert lines[:3] == ["1: a a", "  (S (S a) (S a))", "2: a a a"]
    assert lines[4:6] == ["  ... and more; see --trees", "0: a z"]
    assert lines[6].startswith('  unknown word "z"')
