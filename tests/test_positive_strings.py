"""`merge` without negative examples, and on tagged strings."""

from itertools import product
from random import Random

from gramend.mending.learning import learn
from gramend.parsing import parse
from gramend.strings.automaton import Automaton, Budget
from gramend.strings.counted import Counted
from gramend.strings.examples import Example, Sample
from gramend.strings.induction import induce
from gramend.strings.merge import StateMerging


def learned(sample: Sample, noise: float | None = None) -> StateMerging:
    learner = StateMerging(noise)
    learner.learn(sample)
    return learner


def tagged(*lines: str) -> list[Example]:
    return [Example(*zip(*(t.split("/") for t in line.split()), strict=True)) for line in lines]


def test_a_small_sample_gives_its_template_and_no_more():
    slots = [("open", "shut"), ("the",), ("red", "blue"), ("door", "gate", "lid")]
    language = list(product(*slots))
    learner = learned(Sample.of(Random(0).sample(language, 7)))
    words = [word for slot in slots for word in slot]
    strings = (string for size in range(6) for string in product(words, repeat=size))
    assert set(filter(learner.accepts, strings)) == set(language)


def test_repetition_gives_a_loop_but_not_the_empty_string():
    learner = learned(Sample.of(["ab", "abab", "ababab"], characters=True))
    assert [learner.accepts(tuple(s)) for s in ("ab" * 9, "", "aba")] == [True, False, False]


def test_states_that_go_on_alike_are_merged():
    tree = Automaton([{0: 1, 1: 2}, {2: 3}, {2: 4}, {}, {}], [False, False, False, True, True])
    simplified = Counted.of(tree, [(0, 2), (1, 2)], 3).simplified(Budget(1e6)).automaton()
    assert simplified == Automaton([{0: 1, 1: 1}, {2: 2}, {}], [False, False, True])


def test_minimising_keeps_the_language():
    random = Random(0)
    strings = [string for size in range(8) for string in product(range(2), repeat=size)]
    for _ in range(50):
        rows = [
            {s: random.randrange(5) for s in range(2) if random.random() < 0.8} for _ in range(5)
        ]
        automaton = Automaton(rows, [random.random() < 0.5 for _ in rows])
        smallest = automaton.minimised()
        assert list(map(smallest.accepts, strings)) == list(map(automaton.accepts, strings))
    assert Automaton([{0: 1}, {0: 0}], [True, True]).minimised() == Automaton([{0: 0}], [True])


def test_free_word_order_stays_free():
    random = Random(0)
    strings = [tuple(random.choices("abc", k=random.randint(1, 15))) for _ in range(500)]
    assert all(map(learned(Sample.of(strings[:100])).accepts, strings))


def test_an_odd_string_is_listed_and_sets_no_pattern():
    usual = [f"d{'a' * i}{'n' * j}" for i in range(6) for j in range(1, 6)]
    sample = Sample.of([*usual, "dnan"], characters=True)
    learner = learned(sample)
    strings = ["daaaaaaaan", "dnan", "dnanan", "dannaan"]
    parsed = parse(learner.grammar(), map(tuple, strings), jobs=1)
    assert [result.parses for result in parsed] == [1, 1, 0, 0]
    assert [learner.accepts(tuple(string)) for string in strings] == [True, True, False, False]
    assert not learned(sample, noise=0.1).accepts(tuple("dnan"))


def test_tagged_strings_give_classes_and_a_lexicon_that_learn_extends():
    examples = tagged("the/DET dog/NOUN barks/VERB", "a/DET tree/NOUN falls/VERB")
    learner = learned(Sample([*examples, *tagged("the/DET falls/NOUN roar/VERB")]))
    assert learner.accepts(("a", "falls", "falls"))
    mended = learn(learner.grammar(), ["the cat barks"], jobs=1).mended()
    assert mended.rules[-1].text == "NOUN -> 'cat'"


def test_held_out_tagged_strings_are_scored_by_their_tags():
    sample = Sample(tagged(*(f"the/DET n{number}/NOUN" for number in range(20))))
    assert induce(sample).held_out.recall == 1


def test_tags_that_clash_with_states_or_each_other_stay_apart():
    grammar = learned(Sample(tagged("a/S b/Q1 c/N+ d/N- e/+"))).grammar()
    parsed = parse(grammar, ["a b c d e", "a", "a b", "a b d c e"], jobs=1)
    assert [result.accepted for result in parsed] == [True, False, False, False]


def test_words_are_used_where_classes_cannot_keep_the_labels():
    positive = tagged("it/PRON runs/VERB", "we/PRON run/VERB")
    assert learned(Sample(positive, [Example(("runs", "it"))])).reads_tags
    learner = learned(Sample(positive, tagged("we/PRON runs/VERB")))
    assert [learner.accepts(("we", verb)) for verb in ("run", "runs")] == [True, False]
