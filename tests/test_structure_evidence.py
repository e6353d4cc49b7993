"""Brackets, dependency trees and the corpus's own statistics decide among rival rules."""

from itertools import product

import pytest

from gramend.corpus.annotations import annotated
from gramend.corpus.entries import Entry, Token, as_sentences
from gramend.corpus.near_misses import NearMisses
from gramend.grammar import Grammar
from gramend.mending.learning import learn
from gramend.mending.marks import marks, tasks
from gramend.mending.sampling import by_suspect_word
from gramend.mending.session import Proposal, learning_session
from gramend.report.words import state_before

STARTER = """S -> NP VP
NP -> Det Nom
Nom -> N
VP -> V | V NP | VP PP
PP -> P NP
Det -> 'the' | 'a'
N -> 'wren' | 'heron' | 'pond'
V -> 'sings' | 'follows'
P -> 'near'
Adv -> 'today'
Aux -> 'is'
Conj -> 'and'
"""
NOUNS = ["wren", "heron", "pond"]
PAIRS = list(product(NOUNS, NOUNS))


@pytest.fixture(scope="module")
def starter():
    return Grammar.loads(STARTER, "cfg")


def skeletons(mending):
    return [found.skeleton for found in mending.accepted]


def proposal(text):
    return Proposal(text, text, (), 0, 0, 0, 2, False, -1)


def test_brackets_teach_a_rule_for_sentences_that_parse_in_another_way(starter):
    lines = [f"the wren follows [NP a {one} [PP near the {other}]]" for one, other in PAIRS]
    assert not learn(starter, [entry.words for entry in annotated(starter, lines)]).accepted
    mending = learn(starter, lines)
    assert skeletons(mending) == ["Nom -> Nom PP"]
    assert not mending.unexplained


@pytest.mark.parametrize(
    ("line", "skeleton"),
    [
        ("the {} [follows [a {} today]]", "Nom -> Nom Adv"),
        ("the {} [[follows [a {}]] today]", "VP -> VP Adv"),
    ],
)
def test_brackets_without_labels_decide_an_attachment(starter, line, skeleton):
    assert skeletons(learn(starter, [line.format(*pair) for pair in PAIRS])) == [skeleton]


def test_a_sentence_that_only_goes_against_its_brackets_is_said_to(starter):
    mending = learn(starter, ["the [wren follows] a heron", "a wren sings"])
    assert state_before(mending).endswith("1 of 2 sentences (50.0%) as they are marked.")
    assert [(gap.kind, gap.count) for gap in mending.todo] == [("brackets", 1)]


def tree(words, heads):
    return Entry(tuple(words.split()), 1, tokens=tuple(Token(head, "dep", "X") for head in heads))


def test_a_phrase_is_a_word_with_whole_dependents():
    [task] = tasks(tree("the wren follows a heron", [1, 2, None, 4, 2]), {})
    assert set(marks(task)[1]) == {(1, 3), (1, 4), (1, 5), (2, 4), (0, 4)}


def test_heads_decide_an_attachment_and_a_slip_does_no_harm(starter):
    trees = [tree(f"the {a} follows a {b} today", [1, 2, None, 4, 2, 4]) for a, b in PAIRS]
    slip = tree("a wren follows the heron", [2, 4, None, 1, 2])
    mending = learn(starter, [*trees, slip])
    assert skeletons(mending) == ["Nom -> Nom Adv"]
    assert not mending.unexplained


def test_a_pun_is_told_by_the_places_where_its_phrases_never_stand(starter):
    frames = ["{} sings", "a wren follows {}", "a wren sings near {}"]
    plain = [frame.format(f"{det} {n}") for frame in frames for det in ("a", "the") for n in NOUNS]
    joined = [frame.format(f"a {one} and a {other}") for frame in frames for one, other in PAIRS]
    asked = [f"a wren sings near a {one} is a {other}" for one, other in PAIRS] * 3
    with learning_session(starter) as session:
        model, _ = session.weighed(as_sentences(plain), ())
        right = model.misplacement(proposal("NP -> NP Conj NP"), (), as_sentences(joined))
        pun = model.misplacement(proposal("NP -> NP Aux NP"), (), as_sentences(asked))
    assert right == 0 < pun


def test_the_sound_rules_of_a_small_grammar_are_listed(starter):
    with learning_session(starter) as session:
        before = [rule.text for rule in session.sound_rules(())]
        after = [rule.text for rule in session.sound_rules(["NP -> NP Conj NP"])]
    assert {"Nom -> Nom PP", "NP -> NP Conj NP", "VP -> VP Conj"} <= set(before)
    assert "PP -> Det Nom" not in before
    assert "VP -> VP Conj" not in after


def large_grammar(extra=""):
    """Too many skeletons for heads and roles."""
    labels = [f"L{number}" for number in range(16)]
    rules = [f"S -> {left} {right}" for left, right in product(labels, labels)]
    rules += [f"{label} -> 'w{label}' | 'v{label}'" for label in labels]
    return Grammar.loads("\n".join([*rules, "L1 -> L3 | L4", "L2 -> L3", extra]), "cfg")


def faults(grammar, texts):
    with learning_session(grammar) as session:
        return [cost for cost, _ in session.faults(list(map(proposal, texts)), ())]


def test_in_a_large_grammar_a_unit_rule_or_an_empty_one_needs_a_precedent():
    like_others, pun, empty = faults(large_grammar(), ["L2 -> L4", "L2 -> L9", "L2 ->"])
    assert like_others == 0 < min(pun, empty)


def test_a_rule_that_ties_up_a_loose_end_is_preferred():
    grammar = large_grammar("Unused -> 'u' | 'uu'\nS -> L1 L1 Unbuilt")
    neither, one, both = faults(grammar, ["L5 -> L1 L2", "L5 -> L1 Unused", "Unbuilt -> L1 Unused"])
    assert both < one < neither


def test_near_misses_swap_words_that_only_rules_mention():
    corpus = as_sentences(["wrens sing .", "who sings ?"])
    misses = NearMisses(corpus, dict.fromkeys(".?", ()) | {"wrens": [("N", "N")]})
    found = misses.of_each(corpus[:1], 6)
    assert ("wrens", "sing", "?") in found


def test_the_word_whose_sentences_fail_most_is_looked_at_first():
    failing = as_sentences(["the ten o'clock train", "the two o'clock bus", "the bus goes late"])
    passing = as_sentences(["the ten bus goes", "the two train goes late", "the train"])
    assert next(by_suspect_word(failing, failing + passing)) == failing[:2]
