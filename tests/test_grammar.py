"""A Grammar's text: loading, editing, saving and converting it."""

import pickle
from itertools import product
from pathlib import Path

import pytest

from gramend.errors import GramendError
from gramend.files import bundled
from gramend.grammar import Grammar, Word
from gramend.parsing import generate, parse

SOURCES = {
    "cfg": ("#", "S -> 'a' | 'é' S\nT -> 'c'", "S -> T"),
    "ug": ("%", "lex([a, é], s:[]).\nt:[] ==> [c].", "s:[] ==> [t:[]]."),
    "pl": ("%", "s --> [a] ; [é], s.\nt --> [c].", "s --> t."),
}
CONVERTIBLE = {
    "fcfg": "S -> A[G=?g] S[G=?g]/A | 'a'\nS[G=?g]/?x -> A[G=?g] A/?x\nA/A ->\n"
    "A[G=[N=1, +P]] -> 'a'\nA[G=[N='1']] -> 'b' | 'b' 'a'",
    "ug": "start(s:[l=[]]).\ns:[l=T] ==> [s:[l=[H|T]], w:[h=H]].\n"
    "s:[l=[n:[], f(x)]] ==> [a].\nw:[h=n:[]] ==> [a].\nw:[h=f(_)] ==> [b].",
    "dcg": "s --> n(X), n(X), n.\nn(s(X)) --> [a], n(X).\nn([]) --> [b].\nn --> [] ; [a].",
    "cfg": "S -> S S | A/B\nA/B -> 'a' | 'b' is\nis ->",
}
STRINGS = [words for length in range(1, 6) for words in product("ab", repeat=length)]


def counts(grammar, sentences):
    return [result.parses for result in parse(grammar, sentences)]


@pytest.mark.parametrize("extension", SOURCES)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_keeps_its_bytes(tmp_path: Path, extension: str, line_end: str) -> None:
    mark, text, addition = SOURCES[extension]
    data = f"\ufeff{mark} caf\udce9\n{text}".replace("\n", line_end).encode(
        errors="surrogateescape"
    )
    path = tmp_path / f"g.{extension.upper()}"
    path.write_bytes(data)
    grammar = Grammar.load(path)
    assert [rule.line for rule in grammar.rules] == [2, 2, 3]
    grammar.extended([grammar.comment("two\nlines"), addition]).save(path)
    assert path.read_bytes().startswith(data)
    assert counts(Grammar.load(path), ["a", "c"]) == [1, 1]


@pytest.mark.parametrize("extension", SOURCES)
def test_a_stray_byte_in_a_rule_names_the_remedy(tmp_path: Path, extension: str) -> None:
    path = tmp_path / f"g.{extension}"
    path.write_bytes(b"\n" + SOURCES[extension][1].encode("latin-1"))
    with pytest.raises(GramendError, match=r":2: .*--grammar-encoding"):
        Grammar.load(path)
    assert "'é'" in Grammar.load(path, encoding="latin-1").rules[1].skeleton


@pytest.mark.parametrize("extension", SOURCES)
def test_without_keeps_the_rest_and_the_start(extension: str) -> None:
    _, text, addition = SOURCES[extension]
    grammar = Grammar.loads(text, "dcg" if extension == "pl" else extension).extended([addition])
    skeletons = [rule.skeleton for rule in grammar.rules]
    assert [rule.skeleton for rule in grammar.without([0]).rules] == skeletons[1:]
    assert counts(grammar.without([0, 1]), ["a", "c"]) == [0, 1]
    assert counts(grammar.without([0, 1, 3]), ["c"]) == [0]
    with pytest.raises(GramendError, match="no rule 4"):
        grammar.without([4])


def test_probabilities_survive_editing() -> None:
    grammar = Grammar.loads("% start S\nS -> 'a' [0.25] | 'b' [0.75]\n", "pcfg")
    assert grammar.without([0]).text == "% start S\nS -> 'b' [0.75]\n"


def test_any_label_or_word_can_be_given() -> None:
    word = "'\"\\"
    grammar = Grammar.from_productions("S|<,>", [("S|<,>", [Word(word), "#"]), ("#", [])])
    assert counts(pickle.loads(pickle.dumps(grammar)), [[word]]) == [1]


@pytest.mark.parametrize(("source", "target"), list(product(CONVERTIBLE, ["ug", "fcfg", "dcg"])))
def test_conversion_keeps_every_count(source: str, target: str) -> None:
    grammar = Grammar.loads(CONVERTIBLE[source], source)
    expected = counts(grammar, STRINGS)
    assert any(expected) and not (source != "cfg" and all(expected))
    assert counts(Grammar.loads(grammar.dumps(target), target), STRINGS) == expected


def test_boolean_values_survive_in_a_dcg() -> None:
    grammar = Grammar.load(bundled("grammars/english.ug"))
    good = generate(grammar, 20, max_words=7)
    sentences = good + [words[1:] + words[:1] for words in good]
    assert counts(Grammar.loads(grammar.dumps("dcg"), "dcg"), sentences) == counts(
        grammar, sentences
    )


@pytest.mark.parametrize(
    ("source", "text", "target"),
    [
        ("fcfg", "S -> A\nA[+F] -> 'a'", "cfg"),
        ("fcfg", "S -> A\nA[SEM=<jo>] -> 'a'", "dcg"),
        ("pcfg", "\nA -> 'a' [1.0]", "cfg"),
        ("ug", "\n'A':[m=or(x, y)] ==> [a].\nstart('A').", "fcfg"),
    ],
)
def test_a_lossy_conversion_names_the_rule(source: str, text: str, target: str) -> None:
    with pytest.raises(GramendError, match=f":2: cannot convert A -> 'a' to {target}"):
        Grammar.loads(text, source).dumps(target)


def test_convert_command(gramend, tmp_path: Path) -> None:
    (tmp_path / "g.cfg").write_text("S -> 'a' S |\n")
    assert gramend("convert", "g.cfg", "g.pl").returncode == 0
    assert (tmp_path / "g.pl").read_text() == "'S' --> [a], 'S'.\n'S' --> [].\n"
    assert "overwrite" in gramend("convert", "g.cfg", "g.cfg", "--to", "ug").stderr
