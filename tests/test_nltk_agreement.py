"""NLTK itself is the oracle for its notations."""

import re
import subprocess
from pathlib import Path

import nltk
import pytest

from gramend import engine
from gramend.files import bundled
from gramend.grammar import Grammar
from gramend.parsing import generate, parse

SEMANTIC = r"""
% start S
S[SEM=<?n(?v)>, LOG=(?a + and + ?b)] -> N[SEM=?n, LOG=?a, AGR=?g] V[SEM=?v, LOG=?b, AGR=?g]
N[SEM=<\P.all x.(cat(x) -> P(x))>, LOG=('a b', '1'), AGR=(1)[+PL], SELF->(1)] -> 'cats'
V[SEM=<\x.purr(x)>, LOG=(), AGR=[+PL], KIND={b, a}] -> 'purr'
V[SEM=<\x.purr(x)>, LOG=(), AGR=[-PL]] -> 'purrs'
"""
SMALL_GRAMMARS = re.compile(r"(?!alvey|atis|commandtalk).*cfg")


def meaning(tree: nltk.Tree) -> str:
    """The root's semantics, but for the names that are made up for variables."""
    label = tree.label()
    value = label.get("SEM") if isinstance(label, dict) else None
    return re.sub(r"@\w+|\b[a-z]\d*\b|\s|(?<=\)) +]", "", str(value))


def nltk_parser(path: Path) -> nltk.parse.api.ParserI:
    text = path.read_text("utf-8", "replace")
    if path.suffix != ".fcfg":
        return nltk.ChartParser(
            (nltk.PCFG if path.suffix == ".pcfg" else nltk.CFG).fromstring(text)
        )
    logic = nltk.sem.drt.DrtParser() if "DRS(" in text else None
    return nltk.FeatureChartParser(nltk.grammar.FeatureGrammar.fromstring(text, logic_parser=logic))


def test_an_nltk_grammar_gives_nltk_trees() -> None:
    theirs = nltk.grammar.FeatureGrammar.fromstring(SEMANTIC)
    [expected] = nltk.FeatureChartParser(theirs).parse(["cats", "purr"])
    good, bad = parse(Grammar.from_nltk(theirs), ["cats purr", "cats purrs"], trees=1)
    assert bad.parses == 0
    assert good.trees[0].to_nltk().label() == expected.label()
    assert good.trees[0].features["SEM"]["text"] == "<all x.(cat(x) -> purr(x))>"
    assert "SEM=<all x.(cat(x) -> purr(x))>" in good.trees[0].text


def test_a_plain_grammar_gives_plain_labels() -> None:
    theirs = nltk.PCFG.fromstring("S -> 'a' S [0.25] | 'b' [0.75]")
    grammar = Grammar.from_nltk(theirs)
    assert nltk.PCFG.fromstring(grammar.text).productions() == theirs.productions()
    [result] = parse(grammar, "a b", trees=1)
    assert result.trees[0].to_nltk() == nltk.Tree.fromstring("(S a (S b))")


def test_a_term_with_no_normal_form_stays_unreduced() -> None:
    text = "% start S\nS[SEM=<?f(?f)>] -> A[SEM=?f]\nA[SEM=<\\P.P(P)>] -> 'a'"
    [result] = parse(Grammar.loads(text, "fcfg"), "a", trees=1)
    assert result.trees[0].text == r"S[SEM=<(\P.P(P))((\P.P(P)))>]"


def test_verdicts_and_semantics_of_public_grammars(shared: Path) -> None:
    paths = [p for p in (shared / "data/grammars").iterdir() if SMALL_GRAMMARS.fullmatch(p.name)]
    assert paths
    for path in paths:
        grammar, parser = Grammar.load(path), nltk_parser(path)
        assert len(grammar.rules) == len(parser.grammar().productions())
        good = generate(grammar, 8, max_words=7)
        for result in parse(grammar, good + [w[1:] + w[:1] for w in good], trees=100):
            expected = {meaning(tree) for tree in parser.parse(result.words)}
            assert {meaning(tree.to_nltk()) for tree in result.trees} == expected, result.words


@pytest.mark.parametrize("name", ["alvey.fcfg", "atis.cfg", "commandtalk.cfg", "feat1.fcfg"])
def test_every_public_rule_reads_back(shared: Path, name: str) -> None:
    goal = """
        current_prolog_flag(argv, [Store, Text, File]), use_module(Store), use_module(Text),
        load_grammar(File, [], G),
        forall(G:rule(_, M, Ds), (rule_text(G, M, Ds, S), text_rules(G, S, [R]), R =@= M-Ds))
    """
    files = [bundled(f"prolog/grammar/{module}.pl") for module in ("store", "text")]
    command = [engine.swipl(), "-f", "none", "-g", goal, "-t", "halt", "--", *files]
    done = subprocess.run([*command, shared / "data/grammars" / name], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_rule_sees_the_logic_that_it_tests_reduced() -> None:
    text = r"""% start T
T -> 'so' S[SEM=<exists z.see(z, kim)>] | S[SEM=?s] 'ie' S[SEM=?s]
S[SEM=<?v(?n)>] -> N[SEM=?n] V[SEM=?v]
S[SEM=<?q(?n)>] -> V[SEM=?q] 'is' N[SEM=?n]
N[SEM=<kim>] -> 'kim'
N[SEM=<lee>] -> 'lee'
V[SEM=<\x.exists y.see(y,x)>] -> 'seen'
V[SEM=<\y.exists x.see(x,y)>] -> 'spotted'
"""
    sentences = ["so kim seen", "so lee seen", "kim seen ie spotted is kim", "kim seen ie lee seen"]
    theirs = nltk.FeatureChartParser(nltk.grammar.FeatureGrammar.fromstring(text))
    expected = [len(list(theirs.parse(sentence.split()))) for sentence in sentences]
    results = parse(Grammar.loads(text, "fcfg"), sentences, trees=1)
    assert [result.parses for result in results] == [len(one.trees) for one in results] == expected
    assert expected == [1, 0, 1, 0]
