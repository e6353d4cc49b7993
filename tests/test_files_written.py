"""What Gramend writes works in plain SWI-Prolog, and loads in NLTK."""

from pathlib import Path

import nltk
import pytest

from gramend.errors import GramendError
from gramend.grammar import Grammar
from gramend.saving.destination import Destination
from plain_prolog import counts, phrase_counts, written

SENTENCES = [text.split() for text in ["a", "b", "a a", "a b", "a b b", "é", "a b c", "c"]]
START = "s --> n.\nn --> [a].\nm --> [b]."

EXTENDED = {
    "apart from its predicate": (START, ["n --> [b].", "s --> n, n."]),
    "left recursion": (START, ["n --> n, m."]),
    "left recursion behind an empty rule": (START, ["e --> [].", "n --> k.", "k --> e, n, m."]),
    "new and apart": (START, ["k --> [b].", "n --> k.", "k --> [c]."]),
    "not ASCII": (START, ["n --> [é]."]),
    "end of file": (START + "\nend_of_file.\nnotes", ["n --> [b]."]),
    "module": (":- module(own, [s//0]).\n" + START, ["n --> n, m."]),
    "included": ({"g.pl": ":- include(lex).\ns --> n.", "lex.pl": "n --> [a]."}, ["n --> [b]."]),
    "consulted": ({"g.pl": ":- [lex].\ns --> n.", "lex.pl": "n --> [a]."}, ["n --> n, [b]."]),
    "in a module": (
        {"g.pl": ":- use_module(lex).\ns --> n.", "lex.pl": ":- module(lex, [n//0]).\nn --> [a]."},
        ["n --> [c].", "n --> n, [b]."],
    ),
}
CONVERTED = {
    "built-in names": "s -> name length number | call\nname -> 'a'\nlength -> 'b'\n"
    "number -> 'c'\nlength_ -> 'c'\ncall -> 'a'",
    "left recursion": "s -> table | missing\ntable -> table 'b' | 'a' | 'é'",
    "operators": "s -> \\- | \\;\n\\- -> \\- 'b' | 'a'\n\\; -> 'c' dynamic",
}


def test_dcgs_consult_quietly_and_end(tmp_path: Path) -> None:
    grammars = {}
    for name, (files, additions) in EXTENDED.items():
        before = Grammar.load(written(tmp_path / name, files))
        after = before.extended(f"% Learned\n{rule}" for rule in additions)
        assert len(after.rules[len(before.rules) :]) == len(additions)
        assert counts(after, SENTENCES) != counts(before, SENTENCES)
        grammars[tmp_path / f"{name}.pl"] = after
    for name, text in CONVERTED.items():
        grammars[tmp_path / f"converted {name}.pl"] = Grammar.loads(text, "cfg")
    for path, grammar in grammars.items():
        grammar.save(path)
    found = phrase_counts([(path, SENTENCES) for path in grammars], quiet=True)
    for (path, grammar), in_prolog in zip(grammars.items(), found, strict=True):
        assert counts(grammar, SENTENCES) == counts(Grammar.load(path), SENTENCES) == in_prolog, (
            path
        )


def test_a_declaration_is_written_once() -> None:
    grammar = Grammar.loads(START, "dcg").extended(["n --> n, m."]).extended(["n --> n, [c]."])
    assert (grammar.text.count(":- table"), grammar.text.count(":- discontiguous")) == (1, 1)


def test_repairs_join_an_edit_made_meanwhile(tmp_path: Path) -> None:
    path = written(tmp_path, START + "\nend_of_file.")
    destination, grammar = Destination(path), Grammar.load(path)
    written(tmp_path, START + "\nm --> [c].\nend_of_file.")
    destination.save(grammar, grammar.extended(["n --> m."]))
    assert counts(Grammar.load(path), [["b"], ["c"]]) == [1, 1]


def test_a_part_is_never_overwritten(tmp_path: Path) -> None:
    grammar = Grammar.load(written(tmp_path, EXTENDED["consulted"][0]))
    with pytest.raises(GramendError, match="overwrite a part"):
        grammar.save(tmp_path / "lex.pl")


def test_a_new_category_gets_probabilities_that_add_up() -> None:
    grammar = Grammar.loads("S -> 'a' V [1.0]", "pcfg")
    mended = grammar.extended(["V -> 'b' [0.0]", "S -> V [0.0]", "V -> 'c' [0.0]"])
    productions = nltk.PCFG.fromstring(mended.text).productions()
    assert [production.prob() for production in productions] == [1, 0.5, 0, 0.5]


@pytest.mark.parametrize(
    ("source", "text", "target"),
    [
        ("cfg", "S -> V/N | V^N | V_N\nV/N -> 'a'\nV^N -> 'b'\nV_N -> 'c' 'c'", "fcfg"),
        ("ug", "s:[] ==> [n:['v-f'=x, g='a b':[]]].\nn:['v-f'=x, v_f=y] ==> [a].", "fcfg"),
        ("ug", "'s$':[] ==> ['-n':[], ',':[]].\n'-n':[] ==> [a].\n',':[] ==> [b].", "cfg"),
        ("dcg", "'s!' --> n(_), n.\nn(_) --> [a].\nn --> [b].", "fcfg"),
        ("dcg", "'s!' --> [a] ; [é] ; [a, b].", "pcfg"),
    ],
)
def test_nltk_parses_with_a_translation(source: str, text: str, target: str) -> None:
    grammar = Grammar.loads(text, source)
    if target == "fcfg":
        theirs = nltk.grammar.FeatureGrammar.fromstring(grammar.dumps(target))
        parser = nltk.FeatureChartParser(theirs)
    else:
        kind = nltk.PCFG if target == "pcfg" else nltk.CFG
        parser = nltk.ChartParser(kind.fromstring(grammar.dumps(target)))
    sentences = [words for words in SENTENCES if grammar.words.issuperset(words)]
    found = [len(list(parser.parse(words))) for words in sentences]
    assert any(found) and found == counts(grammar, sentences)


@pytest.mark.parametrize(
    ("text", "message"),
    [("s --> ['\\'\"'].", ":1: .*both kinds of quote"), ("s --> [_].", ":1: .*may be anything")],
)
def test_what_nltk_cannot_hold_is_refused(text: str, message: str) -> None:
    with pytest.raises(GramendError, match=message):
        Grammar.loads(text, "dcg").dumps("cfg")
