"""Entries for unknown words: their own values, their safety, and what a treebank's tags add."""

from gramend.corpus.sentences import Entry, Token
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


def test_spelling_alone_does_not_deny_a_word_its_place():
    plurals = " | ".join(f"'w{number}ies'" for number in range(3000))
    grammar = Grammar.loads(f"{LEMMAS}N[NUM=pl] -> {plurals}\n", "fcfg")
    corpus = [*(f"w{number}ies run" for number in range(300)), "series runs"]
    [entry] = learn(grammar, corpus, jobs=1).accepted
    assert entry.text.startswith("N[NUM=sg")
    assert dict(entry.terms)["price"] > -11


ANIMALS = """% start S
S -> NP V | NP V NP
NP -> Det Nom
Nom -> N | Adj Nom | N Nom
Det -> 'the'
N[NUM=sg] -> 'dog' | 'cat' | 'hen' | 'cow'
N[NUM=pl] -> 'men'
Adj -> 'old'
V -> 'saw' | 'slept'
"""


def tagged(*sentences):
    """From words such as "men/NOUN/Number=Plur"."""
    entries = []
    for line, sentence in enumerate(sentences):
        parts = [word.split("/") for word in sentence.split()]
        tokens = tuple(Token(None, "", tag, tuple(features)) for _, tag, *features in parts)
        entries.append(Entry(tuple(word for word, *_ in parts), line, tokens=tokens))
    return entries


def test_tags_and_features_decide_what_the_context_leaves_open():
    [sentence] = tagged("the/DET red/ADJ geese/NOUN/Number=Plur slept/VERB")
    assert learned(ANIMALS, [sentence]) == ["Adj -> 'red'", "N[NUM=pl] -> 'geese'"]
    assert learned(ANIMALS, ["the geese slept"]) == ["N[NUM=sg] -> 'geese'"]
    assert learned(ANIMALS, tagged("the/DET toy/NOUN/Number=Sing dog/NOUN slept/VERB")) == [
        "N[NUM=sg] -> 'toy'"
    ]


def test_known_words_show_what_a_tag_stands_for():
    grammar = ANIMALS.replace("Adj", "X").replace("=pl", "=two")
    corpus = tagged(
        "the/DET old/ADJ men/NOUN/Number=Plur saw/VERB the/DET dog/NOUN/Number=Sing",
        "the/DET cat/NOUN/Number=Sing saw/VERB the/DET hen/NOUN/Number=Sing",
        "the/DET red/ADJ geese/NOUN/Number=Plur slept/VERB",
    )
    assert learned(grammar, corpus) == ["N[NUM=two] -> 'geese'", "X -> 'red'"]


def test_a_wrong_tag_gives_way():
    corpus = tagged("the/DET dog/NOUN chased/ADJ the/DET cat/NOUN", "the/DET hen/NOUN slept/VERB")
    assert learned(ANIMALS, corpus) == ["V -> 'chased'"]


def test_tagged_words_teach_the_rule_that_they_need():
    corpus = tagged(*(f"the/DET {word}/ADJ dog/NOUN slept/VERB" for word in ("red", "big", "shy")))
    found = learned(ANIMALS.replace("| Adj Nom ", ""), corpus)
    assert found[:3] == ["Adj -> 'big'", "Adj -> 'red'", "Adj -> 'shy'"]
    assert len(found) == 4 and "Adj N" in found[3]


def test_a_tag_does_not_let_a_bad_sentence_in():
    corpus = tagged("the/DET geese/NOUN/Number=Plur slept/VERB")
    assert learned(ANIMALS, corpus, reject=["the dog saw the geese"]) == []
