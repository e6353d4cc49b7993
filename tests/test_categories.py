"""New categories: where they are invented, and that they change no parse count."""

from dataclasses import replace
from itertools import product

import pytest

from gramend.grammar import Grammar
from gramend.mending.categories import with_new_categories
from gramend.mending.decisions import read_decisions
from gramend.mending.ranking import rerank
from gramend.mending.results import Hypothesis, Mending
from gramend.mending.review import Review
from gramend.parsing import language, parse
from gramend.report.pages import mending_page

CATS = """% start Utt
Utt -> S
Utt -> VP[FORM=inf]
S -> NP[NUM=?n] VP[FORM=fin]
NP[NUM=?n] -> Det Nom[NUM=?n]
Nom[NUM=?n] -> N[NUM=?n]
VP[FORM=?f] -> V[FORM=?f]
VP[FORM=?f] -> V[FORM=?f] NP
PP -> P NP
Det -> 'the'
N[NUM=sg] -> 'cat'
N[NUM=pl] -> 'cats'
V[FORM=fin] -> 'saw'
V[FORM=inf] -> 'see'
Aux[NUM=sg] -> 'does'
Aux[NUM=pl] -> 'do'
P -> 'on'
To -> 'to'
Comp -> 'that'
Conj -> 'and'
Adv -> 'now'
"""
QUESTION = "Utt -> Aux[NUM=?a] NP[NUM=?a] VP[FORM=inf]"
WH_QUESTION = "Utt -> NP Aux[NUM=?a] NP[NUM=?a] VP[FORM=inf]"
PURPOSE = "VP[FORM=?a] -> VP[FORM=?a] To VP[FORM=inf]"
RELATIVE = "Nom[NUM=?a] -> Nom[NUM=?a] Aux[NUM=?a] VP"


def invented(grammar, *texts):
    return with_new_categories(grammar, [Hypothesis(text, "", "rule", (), 1.0) for text in texts])


def mended(grammar, hypotheses):
    return Mending(grammar, (), (), tuple(hypotheses), (), ()).mended()


def counts(grammar):
    sentences = language(grammar, max_words=7)
    return {result.words: result.parses for result in parse(grammar, sentences, jobs=1)}


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ([PURPOSE], ["VP[FORM=?a] -> VP[FORM=?a] ToVP", "ToVP -> To VP[FORM=inf]"]),
        (["Nom -> Nom Comp S"], ["Nom -> Nom CompS", "CompS -> Comp S"]),
        (["VP -> V Comp S"], ["VP -> V CompS", "CompS -> Comp S"]),
        (["Nom -> Nom 'who' VP"], ["Nom -> Nom WhoVP", "WhoVP -> 'who' VP"]),
        (
            [RELATIVE],
            ["Nom[NUM=?a] -> Nom[NUM=?a] AuxVP[NUM=?a]", "AuxVP[NUM=?a] -> Aux[NUM=?a] VP"],
        ),
        (
            [QUESTION, WH_QUESTION],
            ["Utt -> AuxP", "AuxP -> Aux[NUM=?a] NP[NUM=?a] VP[FORM=inf]", "Utt -> NP AuxP"],
        ),
        (
            [PURPOSE, "Nom -> Nom To VP"],
            [
                "VP[FORM=?a] -> VP[FORM=?a] ToVP[FORM=inf]",
                "ToVP[FORM=?a] -> To VP[FORM=?a]",
                "Nom -> Nom ToVP",
            ],
        ),
    ],
)
def test_a_piece_gets_a_category(texts, expected):
    grammar = Grammar.loads(CATS, "fcfg")
    result = mended(grammar, invented(grammar, *texts))
    assert [rule.text for rule in result.rules[len(grammar.rules) :]] == expected
    assert counts(result) == counts(grammar.extended(texts)) != counts(grammar)


@pytest.mark.parametrize(
    "texts",
    [
        ["VP -> V NP NP", "VP -> Aux NP NP", "VP -> V NP PP", "VP -> V Adv NP"],
        ["NP[NUM=pl] -> NP Conj NP"],
        ["NP[NUM=?a] -> NP[NUM=?a] Conj NP"],
        ["NP -> NP Conj Nom"],
        ["VP[FORM=?a] -> VP[FORM=?a] Conj VP[FORM=?a]"],
        ["VP[FORM=?a] -> VP[FORM=?a] Conj VP", "S -> S Conj S", "Utt -> Conj S"],
        ["VP -> VP P NP"],
        ["VP -> VP Comp S", "PP -> Comp S"],
        ["VP -> VP AdvP NP", "AdvP -> Adv"],
        ["VP -> VP Adv PP", "VP -> VP Adv"],
        ["S -> NP Aux VP"],
        ["S -> NP Adv S"],
        ["NP -> Adv Nom", "NP -> Det Adv Nom"],
        ["S -> S ',' PP"],
        [QUESTION],
    ],
)
def test_ordinary_rules_stay_flat(texts):
    assert [one.text for one in invented(Grammar.loads(CATS, "fcfg"), *texts)] == texts


@pytest.mark.parametrize("own", ["S -> S Adv PP", "PP -> 'of' NP", "VP -> V NP NP PP"])
def test_a_flat_grammar_stays_flat(own):
    assert invented(Grammar.loads(CATS + own, "fcfg"), PURPOSE)[0].text == PURPOSE


def test_heads_may_come_last():
    grammar = Grammar.loads("S -> NP VP\nVP -> NP V\nNP -> N\nN -> 'n'\nV -> 'v'\nK -> 'k'", "cfg")
    assert invented(grammar, "NP -> S K NP")[0].text == "NP -> S_K NP\nS_K -> S K"


def test_a_name_clashes_with_nothing():
    grammar = Grammar.loads(CATS + "ToVP -> 'so'\nAUXP -> 'eh'", "fcfg")
    found = invented(grammar, PURPOSE, QUESTION, WH_QUESTION)
    assert [one.skeleton.split()[-1] for one in found] == ["ToVP2", "AuxNPVP", "AuxNPVP"]


NOTATIONS = {
    "pcfg": (
        "S -> NP VP [1.0]\nNP -> N [1.0]\nVP -> V NP [1.0]\n"
        "N -> 'n' [1.0]\nV -> 'v' [1.0]\nC -> 'c' [1.0]",
        "NP -> NP C VP",
        "C_VP -> C VP [1.0]",
    ),
    "ug": (
        "start(s:[]). s:[] ==> [np:[mor=M], vp:[mor=M]]. np:[mor=M] ==> [n:[mor=M]].\n"
        "vp:[mor=M] ==> [v:[mor=M], np:[]]. c:[] ==> [c].\n"
        "n:[mor=or(s1,s3)] ==> [n]. n:[mor=pl] ==> [ns]. v:[mor=s3] ==> [v]. v:[mor=pl] ==> [vs].",
        "np:[mor=A] ==> [np:[mor=A], c:[], vp:[mor=not(pl), mor=A]].",
        "c_vp:[mor=A] ==> [c:[], vp:[mor=A]].",
    ),
    "dcg": (
        "s(s(A, B)) --> np(N, A), vp(N, B). np(N, np(A)) --> n(N, A).\n"
        "vp(N, vp(A, B)) --> v(N, A), np(_, B). c(c(c)) --> [c].\n"
        "n(sg, n(n)) --> [n]. n(pl, n(ns)) --> [ns]. v(sg, v(v)) --> [v].",
        "np(N, np(A, B, C)) --> np(N, A), c(B), vp(N, C).",
        "c_vp(A, B, C) --> c(A), vp(B, C).",
    ),
    "fcfg": (
        "S[SEM=<?v(?s)>] -> NP[SEM=?s] VP[SEM=?v]\nNP[SEM=?n] -> N[SEM=?n]\n"
        "VP[SEM=<?v(?o)>] -> V[SEM=?v] NP[SEM=?o]\nN[SEM=<ann>] -> 'n'\n"
        "V[SEM=<\\y x.see(x, y)>] -> 'v'\nC[SEM=<\\P x.such(x, P)>] -> 'c'",
        "NP[SEM=<?c(?v, ?n)>] -> NP[SEM=?n] C[SEM=?c] VP[SEM=?v]",
        "C_VP[SEM=?a, SEM2=?b] -> C[SEM=?a] VP[SEM=?b]",
    ),
}


@pytest.mark.parametrize("notation", NOTATIONS)
def test_features_and_output_pass_through(notation):
    source, text, definition = NOTATIONS[notation]
    grammar = Grammar.loads(source, notation)
    [hypothesis] = invented(grammar, text)
    assert hypothesis.definition == definition
    flat, factored = grammar.extended([text]), mended(grammar, [hypothesis])
    assert counts(factored) == counts(flat)
    roots = [parse(one, "n c v n v n", trees=1)[0].trees[0].text for one in (flat, factored)]
    assert roots[0] == roots[1]


def test_a_gap_passes_through():
    gaps = "S/?x -> NP VP/?x\nVP/?x -> V NP/?x\nNP/NP ->\nNom/?x -> N PP/?x\n"
    grammar = Grammar.loads(CATS + gaps, "fcfg")
    texts = ["Nom -> Nom Comp S/NP", "VP/?x -> V To VP/?x"]
    found = invented(grammar, *texts)
    assert [one.definition for one in found] == ["CompS -> Comp S/NP", "ToVP/?a -> To VP/?a"]
    assert counts(mended(grammar, found)) == counts(grammar.extended(texts))


ASKED = [tuple(line.split()) for line in ("does the cat see", "the cats does the cat see")]


@pytest.fixture
def questions():
    grammar = Grammar.loads(CATS, "fcfg")
    found = invented(grammar, QUESTION, WH_QUESTION)
    accepted = tuple(replace(one, mends=(words,)) for one, words in zip(found, ASKED, strict=True))
    return Mending(grammar, tuple(ASKED), tuple(ASKED), accepted, (), ())


def test_each_user_of_a_category_works_alone(questions):
    for wanted in product([0, 1], repeat=2):
        subset = [one for one, take in zip(questions.accepted, wanted, strict=True) if take]
        grammar = questions.mended(subset)
        assert tuple(result.parses for result in parse(grammar, ASKED)) == wanted
        assert grammar.text.count("AuxP ->") == max(wanted)
    assert rerank(questions.grammar, questions.accepted, ASKED) == list(questions.accepted)
    assert "AuxP -&gt; Aux" in mending_page(questions, jobs=1)


def test_a_review_rejects_edits_and_accepts_them(questions):
    kept = []
    review = Review(questions.grammar, lambda *_: questions, keep=kept.append, jobs=1)
    review.reject()
    assert read_decisions(kept[-1]).rejects(QUESTION)
    assert review.evidence().mends == ASKED[1:]
    review.undo()
    review.edit(review.queue[0].text.replace("AuxP", "Q"))
    review.skip()
    review.accept()
    assert [one.skeleton for one in review.queue] == ["Utt -> Q"]
    review.accept()
    assert [result.parses for result in parse(kept[-1], ASKED)] == [1, 1]
