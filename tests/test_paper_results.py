"""The results that Pulman and Cussens report, by their method and by the default one."""

from pathlib import Path

import pytest

from gramend import GramendError, Grammar, learn, parse
from gramend.corpus.sentences import Sentence, read_sentences
from gramend.files import bundled
from gramend.mending import paper

both_methods = pytest.mark.parametrize("method", ["paper", "gramend"])

NO_TRANSITIVE_RULE = """% start S
S -> NP VP
NP -> Name
VP -> V[-TR]
Name -> 'John' | 'Mary' | 'Leeds'
V[-TR] -> 'sneezes'
V[+TR] -> 'sees'
"""
NO_ADJUNCTS = """
start(s:[]).
head(s, vp).  head(vp, v).  head(vp, vp).  head(pp, p).
s:[] ==> [np:[], vp:[]].
vp:[] ==> [v:[], pp:[]].
pp:[] ==> [p:[], np:[]].
lex(['John', 'Mary', 'Leeds', 'Sunday', noon], np:[]).
lex([in, on, at, with], p:[]).
lex([lives, talks], v:[]).
"""


@pytest.fixture(scope="module")
def english() -> Grammar:
    return Grammar.load(bundled("grammars/english.ug"))


@pytest.fixture(scope="module")
def corpus() -> list[Sentence]:
    return read_sentences(bundled("corpora/english.txt"))


def without(grammar: Grammar, skeleton: str) -> Grammar:
    (position,) = (rule.position for rule in grammar.rules if rule.skeleton == skeleton)
    return grammar.without([position])


@both_methods
def test_john_sees_mary(method):
    mending = learn(Grammar.loads(NO_TRANSITIVE_RULE, "fcfg"), ["John sees Mary"], method=method)
    assert mending.ranked[0].skeleton == "VP -> V NP"


def test_the_papers_unlikely_rules_are_hypothesised_but_lose():
    mending = learn(Grammar.loads(NO_TRANSITIVE_RULE, "fcfg"), ["John sees Mary"], method="paper")
    assert "S -> NP V NP" in [hypothesis.skeleton for hypothesis in mending.alternatives]


@both_methods
@pytest.mark.parametrize("skeleton", ["vp -> vp mod", "nom -> nom mod", "vp -> v np"])
def test_a_removed_rule_comes_back_first(english, corpus, skeleton, method):
    short = [words for words in corpus if len(words) <= 8]
    mending = learn(without(english, skeleton), short, method=method)
    assert mending.accepted[0].skeleton == skeleton
    assert len(mending.accepted[0].mends) >= 0.9 * len(mending.failing)


@both_methods
def test_recursion_beats_flat_rules(method):
    sentences = [
        "John lives in Leeds",
        "John lives in Leeds with Mary",
        "Mary talks with John on Sunday",
        "Mary talks with John at noon",
        "John talks with Mary in Leeds on Sunday",
        "Mary talks with John on Sunday at noon",
        "John talks with Mary in Leeds on Sunday at noon",
    ]
    mending = learn(Grammar.loads(NO_ADJUNCTS, "ug"), sentences, method=method)
    assert [hypothesis.skeleton for hypothesis in mending.accepted] == ["vp -> vp pp"]
    assert not mending.unexplained


@both_methods
def test_compound_nominals_and_bare_plurals(english, method):
    sentences = read_sentences(bundled("corpora/compounds.txt"))
    mending = learn(english, sentences, method=method)
    assert len(mending.failing) == len(sentences) == 10
    assert {found.skeleton for found in mending.ranked[:2]} == {"nom -> nom nom", "np -> nom"}
    assert all(result.accepted for result in parse(mending.mended(), sentences))


def test_the_paper_keeps_agreement_and_number(english):
    mended = learn(
        english, read_sentences(bundled("corpora/compounds.txt")), method="paper"
    ).mended()
    good, *bad = parse(mended, ["park unicorns fail", "park unicorns fails", "unicorn walks"])
    assert good.accepted
    assert not any(result.accepted for result in bad)


def test_the_paper_lets_no_rejected_sentence_through():
    grammar, bad = Grammar.loads(NO_ADJUNCTS, "ug"), "John lives in Leeds at noon on Sunday"
    mending = learn(grammar, ["John lives in Leeds with Mary"], reject=[bad], method="paper")
    assert mending.accepted
    assert not parse(mending.mended(), [bad])[0].accepted


@both_methods
def test_users_constraints_hold(tmp_path: Path, method):
    constraints = tmp_path / "constraints.pl"
    constraints.write_text("forbidden('VP':_, ['V':_, 'NP':_]).\n")
    grammar = Grammar.loads(NO_TRANSITIVE_RULE, "fcfg")
    sentences = ["John sees Mary", "Mary sees John", "John sees Leeds", "Mary sees Leeds"]
    mending = learn(grammar, sentences, method=method, constraints=constraints)
    assert mending.ranked
    assert "VP -> V NP" not in [hypothesis.skeleton for hypothesis in mending.ranked]


def test_the_paper_gives_the_same_for_any_number_of_jobs(english):
    sentences = read_sentences(bundled("corpora/compounds.txt"))[-5:]
    one, two = (learn(english, sentences, method="paper", jobs=jobs) for jobs in (1, 2))
    assert one.ranked == two.ranked


@pytest.mark.parametrize("limit", ["MAX_HYPOTHESES", "MAX_SKELETONS"])
def test_the_paper_stops_at_its_limits(english, monkeypatch, limit):
    monkeypatch.setattr(paper, limit, 3)
    with pytest.raises(GramendError, match="the paper's method stops at 3 "):
        learn(english, ["mary seeks clients"], method="paper")
