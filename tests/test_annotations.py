"""Meanings, brackets, trees and dependencies in a corpus."""

import importlib.util
from random import Random

import nltk
import pytest

import gramend
from gramend import GramendError, Grammar
from gramend.corpus.annotations import annotated
from gramend.corpus.rewording import reworded
from gramend.corpus.sentences import Entry, Phrase, Token, corpus_entries
from gramend.corpus.tidying import tidied

RULES = """S -> NP VP
NP -> Det N | 'john' | NP PP
VP -> V NP | V
PP -> 'with' NP
Det -> 'the' | 'a'
N -> 'dog'
V -> 'sees' | 'barks'
"""
THE_DOG_BARKS = ("the", "dog", "barks")


@pytest.fixture(scope="module")
def grammar():
    return Grammar.loads(RULES, "cfg")


def read(text, grammar, **options):
    return corpus_entries(text, "c.txt", grammar=grammar, **options)


@pytest.mark.parametrize(
    ("text", "words", "phrases"),
    [
        ("[NP the dog] barks", "the dog barks", [(0, 2, "NP")]),
        ("[the dog] [barks]", "the dog barks", [(0, 2, None), (2, 3, None)]),
        ("[ the dog ] barks", "the dog barks", [(0, 2, None)]),
        ("[A dog] barks", "A dog barks", [(0, 2, None)]),
        ("[Mary Smith] barks", "Mary Smith barks", [(0, 2, None)]),
        ("[NP john] barks [Adv often]", "john barks often", [(0, 1, "NP"), (2, 3, "Adv")]),
        ("[NP john] sees [big cats]", "john sees big cats", [(0, 1, "NP"), (2, 4, None)]),
        ("[NP[Det the]dog] barks", "the dog barks", [(0, 2, "NP"), (0, 1, "Det")]),
        ("[NP[NUM=pl] dogs] bark", "dogs bark", [(0, 1, "NP")]),
        ("john [VP sees [NP john]].", "john sees john.", [(1, 3, "VP"), (2, 3, "NP")]),
        ("(S (NP john) (VP barks))", "john barks", [(0, 2, "S"), (0, 1, "NP"), (1, 2, "VP")]),
        ("(S[] (NP[A=[B='x y']] john) barks)", "john barks", [(0, 2, "S"), (0, 1, "NP")]),
        ("( (S (NP-SBJ-1 (-NONE- *)) (VP-TPC go -LRB-)))", "go (", [(0, 2, "S"), (0, 2, "VP")]),
        ("john [sic] barks", "john [sic] barks", []),
        ("[loud applause]", "[loud applause]", []),
        ("(NASA said so)", "(NASA said so)", []),
    ],
)
def test_a_line_and_a_text_give_the_same_phrases(grammar, text, words, phrases):
    expected = [Entry(tuple(words.split()), 1, phrases=tuple(phrases))]
    assert read(text, grammar) == annotated(grammar, text) == expected


def test_trees_over_several_lines_among_plain_ones(grammar):
    text = (
        "john barks\n(ROOT\n\t(S (NP the dog)\n\n\t(VP barks)))\n => bark(dog)\n"
        "(S (V go)) (S (V stay))\n* (S (NP dog) (NP dog))\n"
    )
    entries = read(text, grammar)
    assert [(" ".join(e.words), e.line, e.meaning, e.starred) for e in entries] == [
        ("john barks", 1, None, False),
        ("the dog barks", 2, "bark(dog)", False),
        ("go", 7, None, False),
        ("stay", 7, None, False),
        ("dog dog", 8, None, True),
    ]
    assert entries[1].phrases == ((0, 3, "S"), (0, 2, "NP"), (2, 3, "VP"))
    assert read(text, None) == entries


def test_random_trees_are_read_as_nltk_reads_them(grammar):
    random = Random(0)

    def grown(depth):
        children = [
            grown(depth - 1) if depth and random.random() < 0.7 else random.choice(THE_DOG_BARKS)
            for _ in range(random.randint(1, 3))
        ]
        return nltk.Tree(f"X{depth}", children)

    for _ in range(40):
        tree = nltk.Tree("S", [grown(3)])
        leaves = tree.treepositions("leaves")
        spans = []
        for place in tree.treepositions():
            if place not in leaves:
                under = [at for at, leaf in enumerate(leaves) if leaf[: len(place)] == place]
                spans.append((under[0], under[-1] + 1, tree[place].label()))
        expected = [Entry(tuple(tree.leaves()), 1, phrases=tuple(spans))]
        assert annotated(grammar, tree) == read(tree.pformat(margin=30), grammar) == expected
        assert read(tree.pformat(margin=10**6, parens="[]"), grammar) == expected


def test_trees_of_a_feature_parser_and_of_a_chunker(grammar):
    parser = nltk.FeatureChartParser(nltk.grammar.FeatureGrammar.fromstring("S[A=b] -> 'go'"))
    chunks = nltk.Tree("S", [("go", "V")])
    featured, chunked = annotated(grammar, [*parser.parse(["go"]), chunks])
    assert featured.phrases == ((0, 1, "S"),)
    assert chunked.phrases == ((0, 1, "S"), (0, 1, "V"))
    assert gramend.parse(grammar, nltk.Tree.fromstring("(S (NP john) barks)"))[0].accepted


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("john [VP sees [NP the dog]", r'"\[VP sees" is never closed'),
        ("[NP the dog]] barks", r'the "\]" after "dog" closes nothing'),
        ("(S (NP john)\n(S (NP john) barks)", r'"\(S john" is never closed'),
        ("(S (NP john)) barks)", r'the "\)" after "barks" closes nothing'),
        ("john barks =>", "there is no meaning after"),
        ("=> bark(john)", "there is no sentence before"),
        ("* john bark => bark(john)", "a sentence that must fail cannot have a meaning"),
    ],
)
def test_slips_get_file_line_and_cause(grammar, line, cause):
    with pytest.raises(GramendError, match=f"c.txt:2: {cause}"):
        read(f"john barks\n{line}\n", grammar)


def test_a_grammar_keeps_its_own_brackets_and_arrows():
    logic = Grammar.loads("F -> 'p' | F '=>' F | '[' F ']' | '(' F ')'", "cfg")
    texts = ["[ p => p ]", "( ( p ) => p", "[p => p"]
    for entries in (read("\n".join(texts), logic), annotated(logic, texts)):
        assert entries == [Entry(tuple(text.split()), at) for at, text in enumerate(texts, 1)]


@pytest.mark.parametrize("text", ["[ [ ] ]", "[ab] [[a]]", "p => q", "(a (b c))", "x [1, 2]"])
def test_without_a_grammar_formal_strings_are_words(text):
    assert read(text, None) == [Entry(tuple(text.split()), 1)]


def test_word_sequences_and_verbatim_lines_are_not_searched(grammar):
    words = ("[NP", "john]", "=>", "j")
    assert annotated(grammar, [words]) == [Entry(words, 1)]
    assert read(" ".join(words), grammar, verbatim=True) == [Entry(words, 1)]


@pytest.mark.parametrize("tokenize", [False, True])
def test_a_meaning_is_kept_as_written(grammar, tokenize):
    meanings = ["(SELECT,  [A b], text,\t'The Dog.')", "all x.(p(x) => q(x,\ty))"]
    text = f"The [N dog] barks.\t=> {meanings[0]}\n2: John barks.\t=>{meanings[1]}\n"
    entries = tidied(grammar, read(text, grammar, tokenize=tokenize), "c.txt")
    assert entries == [
        Entry(THE_DOG_BARKS, 1, meaning=meanings[0], phrases=((1, 2, "N"),)),
        Entry(("john", "barks"), 2, parses=2, meaning=meanings[1]),
    ]


def test_a_cell_may_hold_brackets_and_a_meaning(grammar):
    [entry] = read('id,text\n1,"[NP the dog] barks => f(a,b)"\n', grammar)
    assert entry == Entry(THE_DOG_BARKS, 2, meaning="f(a,b)", phrases=((0, 2, "NP"),))


def conllu(*rows):
    return "".join(
        f"{at}\t{form}\t_\t{tag}\t_\t{features}\t{head}\t{relation}\t_\t_\n"
        for at, (form, tag, features, head, relation) in enumerate(rows, 1)
    )


def test_dependencies_follow_their_words_through_tidying(grammar):
    text = conllu(
        ("-", "PUNCT", "_", 3, "punct"),
        ("New York", "PROPN", "Case=Nom|Number=Sing", 3, "nsubj"),
        ("barks", "VERB", "_", 0, "root"),
        (".", "PUNCT", "_", 3, "punct"),
    )
    name = ("Case=Nom", "Number=Sing")
    for entry in tidied(grammar, read(f"{text}\n{text}", grammar), "c.txt", guess=True):
        assert entry.words[1:] == ("York", "barks")
        assert entry.tokens == (
            Token(1, "flat", "PROPN", name),
            Token(2, "nsubj", "PROPN", name),
            Token(None, "root", "VERB"),
        )


def test_phrases_follow_words_that_are_split_or_dropped():
    entry = Entry(
        ("a)", "A", "<b>dog</b>,", "l'eau", "!"),
        1,
        phrases=(Phrase(1, 3), Phrase(3, 4), Phrase(4, 5)),
    )

    moved = reworded(entry, ("a", "dog", "l'", "eau"))
    assert moved.phrases == ((0, 2, None), (2, 4, None))


@pytest.mark.skipif(not importlib.util.find_spec("en_core_web_sm"), reason="needs spaCy's model")
def test_a_model_guides_only_the_plain_sentences(grammar):
    texts = ["john sees a well-fed dog with the man", "[NP the dog] barks"]
    plain, bracketed = gramend.guide(grammar, texts, "en_core_web_sm")
    assert plain.words == tuple(texts[0].split())
    assert plain.tokens[4] == Token(1, "obj", "NOUN", ("Number=Sing",))
    assert plain.tokens[5][:2] == (7, "case")
    assert not bracketed.tokens
    with pytest.raises(GramendError, match="no model xx_none"):
        gramend.guide(grammar, texts, "xx_none")
