"""Random sentences and whole languages."""

import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

from gramend.errors import GramendError
from gramend.grammar import Grammar
from gramend.parsing import generate, language, parse

AGREEING = """% start S
S -> Pro[P=?p] V[P=?p]
Pro[P=1] -> 'yo'
Pro[P=2] -> 'tú'
V[P=1] -> 'como'
V[P=2] -> 'comes'
"""
SENTENCES = [("tú", "comes"), ("yo", "como")]
RECURSIVE = "S -> S S S S | S | | 'a' | 'b'"


def test_only_agreeing_sentences_are_made() -> None:
    grammar = Grammar.loads(AGREEING, "fcfg")
    assert sorted(generate(grammar, 10)) == language(grammar) == SENTENCES


def test_the_seed_decides() -> None:
    grammar = Grammar.loads(RECURSIVE, "cfg")
    assert generate(grammar, 20, seed=1) == generate(grammar, 20, seed=1)
    assert generate(grammar, 20, seed=1) != generate(grammar, 20, seed=2)


def test_wild_recursion_ends_within_the_length() -> None:
    sentences = generate(Grammar.loads(RECURSIVE, "cfg"), 40, max_words=7)
    assert len(set(sentences)) == 40
    assert max(map(len, sentences)) <= 7


@pytest.mark.parametrize("text", ["S -> S 'a'", "S -> A[F=x]\nA[F=?f] -> A[F=[G=?f]]"])
def test_a_grammar_with_no_sentences_gives_none(text: str) -> None:
    assert generate(Grammar.loads(text, "fcfg"), 3) == []


def test_probabilities_are_followed() -> None:
    text = f"S -> {'W ' * 12}[1.0]\nW -> 'often' [0.9] | 'seldom' [0.1]"
    words = [word for words in generate(Grammar.loads(text, "pcfg"), 20) for word in words]
    assert words.count("often") > 3 * words.count("seldom") > 0


def test_an_endless_language_is_listed_only_up_to_a_length() -> None:
    grammar = Grammar.loads("S -> S 'a' | 'b'", "cfg")
    assert language(grammar, max_words=2) == [("b",), ("b", "a")]
    with pytest.raises(GramendError, match="--max-words"):
        language(grammar)


def test_a_large_feature_grammar_accepts_what_it_generates(shared: Path) -> None:
    grammar = Grammar.load(shared / "data" / "grammars" / "alvey.fcfg")
    results = parse(grammar, generate(grammar, 25, max_words=10))
    assert [result.accepted for result in results] == [True] * 25


def test_the_command_says_when_it_runs_out(
    gramend: Callable[..., subprocess.CompletedProcess[str]], tmp_path: Path
) -> None:
    (tmp_path / "g.fcfg").write_text(AGREEING, encoding="utf-8")
    done = gramend("generate", "g.fcfg")
    assert sorted(done.stdout.splitlines()) == [" ".join(words) for words in SENTENCES]
    assert "found 2 of 10" in done.stderr
