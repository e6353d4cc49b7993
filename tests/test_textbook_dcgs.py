"""Grammars in the style of the Prolog textbooks are parsed with, explained and mended."""

from pathlib import Path

from gramend import Grammar, explain, learn, parse
from plain_prolog import counts, phrase_counts

FOLDER = Path(__file__).parent / "textbook"
GOOD = [text.split() for text in ["ada sleeps", "bo sees ada", "ada sees bo"]]
NEW = [[*words, "near", name] for words in GOOD for name in ["ada", "bo"]]
OTHERS = [["sleeps", "ada"], ["who", "sees", "bo"], ["the", "cat", "that", "bo", "sees", "sleeps"]]


def test_each_is_mended_and_still_runs_in_prolog(tmp_path: Path) -> None:
    sentences, grammars = GOOD + NEW + OTHERS, {}
    for name in ["lambda.pl", "gaps.pl", "questions.pl"]:
        grammar = grammars[FOLDER / name] = Grammar.load(FOLDER / name)
        assert explain(grammar, NEW[0]).causes
        mended = grammars[tmp_path / name] = learn(grammar, GOOD + NEW, jobs=1).mended()
        assert all(counts(mended, GOOD + NEW))
        mended.save(tmp_path / name)
    # A process for each, as Prolog loads a file into one module only.
    for path, grammar in grammars.items():
        [found] = phrase_counts([(path, sentences)], quiet=True)
        assert list(map(bool, counts(grammar, sentences))) == list(map(bool, found)), path


def test_a_reduction_module_builds_the_meaning() -> None:
    [result] = parse(Grammar.load(FOLDER / "lambda.pl"), "every cat sees ada", trees=1)
    assert result.trees[0].text == "s(all(A, imp(cat(A), sees(A, ada))))"
