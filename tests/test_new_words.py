"""Entries for unknown words: their own values, their safety, and what a treebank's tags add."""

from gramend.grammar import Grammar
from gramend.mending.learning import learn

LEMMAS = """% start S
S -> N[NUM=?n] V[NUM=?n] | N[NUM=?n] V[NUM=?n] P[FORM=to] N
N[NUM=sg, LEMMA=dog] -> 'dog'
N[NUM=pl, LEMMA=dog] -> 'dogs'
N[NUM=sg, LEMMA=cat] -> 'cat'
V[NUM=sg] -> 'runs'
V[NUM=pl] -> 'run'
P[FORM=to] -> 'to'
P[FORM=at] -> 'at'
"""


def learned(grammar, sentences, notation="fcfg", **options):
    mending = learn(Grammar.loads(grammar, notation), sentences, jobs=1, **options)
    return sorted(repair.text for repair in mending.accepted)


def test_a_new_word_has_its_own_lemma():
    assert learned(LEMMAS, ["wug runs"]) == ["N[NUM=sg, LEMMA=wug] -> 'wug'"]


def test_a_value_that_a_rule_selects_is_still_copied():
    assert learned(LEMMAS, ["dog runs onto cat"]) == ["P[FORM=to] -> 'onto'"]


def test_a_serial_number_is_not_copied():
    entries = "".join(f"n(sg, {number}) --> [noun{number}].\n" for number in range(40))
    grammar = f"s --> n(N, _), v(N).\nv(sg) --> [runs].\n{entries}"
    assert learned(grammar, ["wug runs"], "dcg") == ["n(sg, _) --> [wug]."]


def test_of_two_entries_that_let_a_bad_sentence_in_one_stays():
    found = learned(LEMMAS, ["wug runs", "dog blicks"], reject=["wug blicks"])
    assert len([text for text in found if "NUM=sg" in text]) == 1
