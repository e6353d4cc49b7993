"""The default learner, beyond the paper's results."""

import json
import random

import pytest

from gramend.corpus.near_misses import near_miss
from gramend.corpus.sentences import read_sentences
from gramend.files import bundled
from gramend.grammar import Grammar
from gramend.mending.learning import learn
from gramend.mending.ranking import rerank
from gramend.parsing import language, parse

BIRDS = """
% start S
S -> NP[NUM=?n] VP[NUM=?n]
NP[NUM=?n] -> Det[NUM=?n] N[NUM=?n]
VP[NUM=?n] -> V[NUM=?n, VAL=none]
VP[NUM=?n] -> V[NUM=?n, VAL=object] NP
Det -> 'the'
Det[NUM=sg] -> 'a'
Det[NUM=pl] -> 'some'
N[NUM=sg] -> 'wren' | 'heron' | 'call'
N[NUM=pl] -> 'wrens' | 'herons'
V[NUM=sg, VAL=none] -> 'sings' | 'waits'
V[NUM=pl, VAL=none] -> 'sing' | 'wait'
V[NUM=sg, VAL=object] -> 'follows'
V[NUM=pl, VAL=object] -> 'follow'
"""


@pytest.fixture(scope="module")
def birds():
    return Grammar.loads(BIRDS, "fcfg")


@pytest.fixture(scope="module")
def english():
    return Grammar.load(bundled("grammars/english.ug"))


@pytest.fixture(scope="module")
def corpus():
    return [words for words in read_sentences(bundled("corpora/english.txt")) if len(words) <= 9]


def without(grammar, *skeletons):
    return grammar.without(rule.position for rule in grammar.rules if rule.skeleton in skeletons)


def accepted(grammar, sentences):
    return [result.accepted for result in parse(grammar, sentences)]


@pytest.mark.parametrize("position", range(4))
def test_each_rule_comes_back_with_exactly_its_language(birds, position):
    everything = language(birds)
    mending = learn(birds.without([position]), everything[::3])
    assert [found.skeleton for found in mending.accepted] == [birds.rules[position].skeleton]
    assert language(mending.mended()) == everything


def test_two_missing_rules_also_within_one_sentence(english, corpus):
    mending = learn(without(english, "nom -> adj nom", "vp -> v np"), corpus)
    assert {found.skeleton for found in mending.accepted} == {"nom -> adj nom", "vp -> v np"}
    assert set(mending.accepted[0].mends) & set(mending.accepted[1].mends)
    assert not mending.unexplained


def test_a_gap_is_threaded_with_no_declarations(english, corpus):
    declarations = ("head", "gap_feature", "max_daughters")
    lines = [line for line in english.text.splitlines() if not line.startswith(declarations)]
    damaged = without(Grammar.loads("\n".join(lines), "ug"), "vp -> v np")
    mended = learn(damaged, corpus).mended()
    sentences = ["who did john see", "john saw mary", "john saw", "john walks mary"]
    assert accepted(mended, sentences) == [True, True, False, False]


def test_an_unknown_word_gets_an_entry_with_features(birds):
    mending = learn(birds, ["some egrets sing", "a wren follows the egrets"])
    assert [(found.kind, found.text) for found in mending.accepted] == [
        ("entry", "N[NUM=pl] -> 'egrets'")
    ]


def test_words_that_only_occur_together(birds):
    mending = learn(birds, ["some egrets wade"])
    assert {found.skeleton for found in mending.accepted} == {"N -> 'egrets'", "V -> 'wade'"}
    assert not mending.unexplained


def test_a_known_word_in_a_new_use_gets_an_entry_not_a_rule(birds):
    mending = learn(
        birds, ["some wrens call", "the herons call", "some herons call", "a wren sings"]
    )
    assert [(found.kind, found.skeleton) for found in mending.accepted] == [
        ("entry", "V -> 'call'")
    ]
    assert accepted(mending.mended(), ["the wrens call", "a wren call"]) == [True, False]


def test_one_slip_is_shown_as_a_relaxation_and_not_accepted(birds):
    mending = learn(birds, ["the wrens sings", "a wren sings"])
    assert not mending.accepted
    assert mending.unexplained == (("the", "wrens", "sings"),)
    assert "relaxation" in {found.kind for found in mending.alternatives}


def test_noise_earns_no_rules_and_is_listed(english, corpus):
    rng, words = random.Random(1), [word for sentence in corpus for word in sentence]
    slips = [near_miss(rng.choice(corpus), words, rng) for _ in range(20)]
    noise = [result.words for result in parse(english, slips) if not result.accepted][:12]
    mending = learn(without(english, "vp -> v adj"), corpus + noise)
    assert [found.skeleton for found in mending.accepted] == ["vp -> v adj"]
    assert set(mending.unexplained) == set(noise)


def test_a_rule_is_tightened_to_keep_a_sentence_out(birds):
    damaged, good = birds.without([3]), ["a wren follows a heron", "some wrens follow the heron"]
    bad = "a wren follows some herons"
    assert accepted(learn(damaged, good).mended(), [bad]) == [True]
    mended = learn(damaged, good, reject=[bad]).mended()
    assert accepted(mended, [*good, bad]) == [True, True, False]


def test_a_forbidden_sentence_may_use_the_rule_twice():
    grammar = Grammar.loads(BIRDS + "S -> S Conj S\nConj -> 'and'", "fcfg").without([3])
    good = ["a wren follows a heron", "some wrens follow the heron"]
    bad = "a wren follows some herons and a heron follows some wrens"
    assert accepted(learn(grammar, good).mended(), [bad]) == [True]
    assert accepted(learn(grammar, good, reject=[bad]).mended(), [*good, bad]) == [
        True,
        True,
        False,
    ]


def test_a_recursion_that_other_labels_have_is_taken_over(english):
    sentences = ["smith walks and works", "john fails or sees mary"]
    (found,) = learn(without(english, "vp -> vp conj vp"), sentences).accepted
    assert found.skeleton == "vp -> vp conj vp"


def test_no_entry_lets_a_forbidden_sentence_through(birds):
    mended = learn(birds, ["the sheep waited"], reject=["a sheep waited"]).mended()
    assert accepted(mended, ["a sheep waited"]) == [False]


def test_two_entries_together_let_no_forbidden_sentence_through(birds):
    mended = learn(birds, ["a swan sings", "a wren dives"], reject=["a swan dives"]).mended()
    assert accepted(mended, ["a swan dives"]) == [False]


def test_neither_jobs_nor_the_order_of_the_corpus_matter(english, corpus):
    damaged = without(english, "vp -> vp mod")
    assert learn(damaged, corpus, jobs=1).ranked == learn(damaged, corpus[::-1], jobs=3).ranked


def test_a_dcg_is_answered_as_a_dcg():
    dcg = """
    s(s(NP,VP)) --> np(NP,N), vp(VP,N).
    np(np(D,W),N) --> det(D,N), noun(W,N).
    vp(vp(V),N) --> iv(V,N).
    det(the,_) --> [the].
    noun(owl,sg) --> [owl].   noun(owls,pl) --> [owls].
    iv(hoots,sg) --> [hoots]. iv(hoot,pl) --> [hoot].
    tv(sees,sg) --> [sees].   tv(see,pl) --> [see].
    """
    good = [
        "the owl sees the owls",
        "the owls see the owl",
        "the owls see the owls",
        "the owl hoots",
    ]
    mending = learn(Grammar.loads(dcg, "dcg"), good)
    assert [found.skeleton for found in mending.accepted] == ["vp -> tv np"]
    assert accepted(mending.mended(), ["the owl sees the owl", "the owl see the owl"]) == [
        True,
        False,
    ]


def test_an_overlong_line_is_left_unexplained(english):
    mending = learn(english, [("the",) * 300, "john walks"])
    assert not mending.ranked
    assert len(mending.unexplained) == 1


def test_rerank_counts_again_and_drops_what_admits_a_rejected_sentence(birds):
    damaged, good = birds.without([3]), ["a wren follows a heron", "some wrens follow the heron"]
    best = learn(damaged, good).accepted
    assert len(rerank(damaged, best, good[:1])[0].mends) == 1
    assert not rerank(damaged, best, good, reject=["a heron follows a wren"])


@pytest.mark.parametrize("name", ["german-0", "german-4", "feat1-6", "feat1-9", "alvey-437"])
def test_real_grammars(shared, name):
    stem = name.split("-")[0]
    lines = (shared / f"restoration/{stem}.cases.jsonl").read_text().splitlines()
    case = next(case for case in map(json.loads, lines) if case["name"] == name)
    damaged = Grammar.load(shared / f"data/grammars/{stem}.fcfg").without(case["remove"])
    mended = learn(damaged, read_sentences(shared / f"restoration/{stem}.train.txt")).mended()
    assert sum(accepted(mended, case["accept"])) >= 0.9 * len(case["accept"])
    assert sum(accepted(mended, case["reject"])) <= 0.05 * len(case["reject"])


def test_no_spelling_of_a_label_stops_the_learner():
    text = (
        "C_top -> N_one P_one\nN_one -> 'ada'\nP_one -> V_bare\nV_bare -> 'naps'\nA_how -> 'well'"
    )
    mending = learn(Grammar.loads(text, "cfg"), ["ada naps well"])
    assert [found.skeleton.split()[::3] for found in mending.accepted] == [["P_one", "A_how"]]


def test_the_start_category_may_be_empty():
    grammar = Grammar.loads("E -> 'a' E 'b' E |", "cfg")
    mending = learn(grammar, ["c d", "a c d b", "c a b d"])
    assert [found.skeleton for found in mending.accepted] == ["E -> 'c' E 'd' E"]
