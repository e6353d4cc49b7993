"""Ranked trees, estimated weights, and the probabilities of a mended .pcfg."""

import json
import math
import re
import subprocess
from collections import Counter
from random import Random

import nltk
import pytest

from conftest import GRAMEND
from gramend import GramendError, Grammar, learn, parse
from gramend.cli.main import main
from gramend.weights import rule_counts, with_probabilities

ATTACHMENT = """S -> NP VP
VP -> V NP | VP PP
NP -> NP PP | 'kim' | 'lee' | 'oslo'
PP -> 'in' NP
V -> 'saw'
"""
SENTENCE = "kim saw lee in oslo"


def random_pcfg(random, *, loose):
    """A loose one may have empty rules and cycles."""
    labels, lines = "SAB", []
    for at, mother in enumerate(labels):
        sides = {f"'{random.choice('ab')}'"}
        for _ in range(3):
            sides.add(" ".join(random.choices([*labels, "'a'"], k=random.choice([2, 2, 3]))))
        sides.update(random.sample(labels, 2) if loose else labels[at + 1 :])
        if loose and random.random() < 0.3:
            sides.add("")
        weights = [random.random() ** 2 + 0.01 for _ in sides]
        for side, weight in zip(sorted(sides), weights, strict=True):
            lines.append(f"{mother} -> {side} [{weight / sum(weights):.12f}]")
    theirs = nltk.PCFG.fromstring(lines)
    return Grammar.loads("\n".join(lines), "pcfg"), theirs


def probability(tree, theirs):
    return math.prod(theirs.productions()[node.rule].prob() for node in tree.subtrees())


@pytest.mark.parametrize("loose", [False, True])
def test_ranked_trees_against_viterbi_and_enumeration(loose):
    random = Random(1)
    for _ in range(10):
        grammar, theirs = random_pcfg(random, loose=loose)
        sentences = [random.choices("aab", k=length) for length in (1, 2, 3, 4)]
        sentences = [result.words for result in parse(grammar, sentences) if result.accepted]
        ranked = parse(grammar, sentences, best=True, trees=6)
        for result, plain in zip(ranked, parse(grammar, sentences, trees=20), strict=True):
            own = [probability(tree, theirs) for tree in result.trees]
            assert result.probabilities == pytest.approx(own)
            assert len(set(map(str, result.trees))) == min(6, result.parses)
            assert all(tree.words == result.words for tree in result.trees)
            others = sorted((probability(tree, theirs) for tree in plain.trees), reverse=True)
            assert all(a >= b * (1 - 1e-9) for a, b in zip(own, others, strict=False))
            assert own == pytest.approx(sorted(own, reverse=True))
            if all(rule.rhs() for rule in theirs.productions()):
                [viterbi] = nltk.ViterbiParser(theirs).parse(result.words)
                assert own[0] == pytest.approx(viterbi.prob())
        counts = rule_counts(grammar, sentences)
        said = sum(n * theirs.productions()[at].rhs().count("a") for at, n in counts.uses.items())
        assert said == pytest.approx(sum(words.count("a") for words in sentences), abs=1e-5)


def test_counts_against_enumeration():
    random = Random(2)
    for _ in range(5):
        grammar, theirs = random_pcfg(random, loose=False)
        sentences = ["a a a", "a b a", "b b a", "b b b", "a b"]
        forests = [
            [[node.rule for node in tree.subtrees()] for tree in result.trees]
            for result in parse(grammar, sentences, trees=10**6)
        ]
        rules, uses = theirs.productions(), Counter()
        for _ in range(4):
            totals = Counter()
            for at, count in uses.items():
                totals[rules[at].lhs()] += count
            weights = [(uses[at] + r.prob()) / (totals[r.lhs()] + 1) for at, r in enumerate(rules)]
            uses = Counter()
            for forest in forests:
                scores = [math.prod(weights[at] for at in tree) for tree in forest]
                for tree, score in zip(forest, scores, strict=True):
                    for at in tree:
                        uses[at] += score / sum(scores)
        found = rule_counts(grammar, sentences).uses
        assert [found.get(at, 0) for at in uses] == pytest.approx([*uses.values()], abs=1e-6)


@pytest.mark.parametrize(
    ("marked", "low"),
    [
        ("kim saw [lee in oslo]", True),
        ("kim [saw lee] in oslo", False),
        ("[kim saw lee] in oslo", None),
        (nltk.Tree.fromstring("(S kim (VP saw (NP (NP lee) (PP in oslo))))"), True),
    ],
)
def test_brackets_decide_the_weights(marked, low):
    grammar = Grammar.loads(ATTACHMENT, "cfg")
    [result] = parse(grammar, "lee saw kim in oslo", weights=[marked] * 2)
    phrases = [node.words for node in result.trees[0].subtrees()]
    assert (("kim", "in", "oslo") in phrases) == bool(low)


def test_labels_choose_among_trees_of_one_shape():
    grammar = Grammar.loads(
        "S -> A[F=?f] | B\nA[F=x] -> 'w' 'w'\nB -> C\nC -> E 'w' 'w'\nE ->", "fcfg"
    )
    for label in "AB":
        [result] = parse(grammar, "w w", weights=[f"[{label} w w]"])
        assert result.trees[0].children[0].label == label
    plain, marked = (rule_counts(grammar, [text]).uses for text in ("w w", "[w w]"))
    assert marked == pytest.approx(plain)


def test_the_command(tmp_path, capsys):
    def run(*arguments):
        status = main(["parse", *(str(tmp_path / a) if "." in a else a for a in arguments)])
        return status, *capsys.readouterr()

    files = {
        "g.cfg": ATTACHMENT,
        "s.txt": SENTENCE,
        "w.txt": "kim saw [lee in oslo]\n" * 2 + "kim ran\n* lee saw kim",
        "g.pcfg": "S -> 'a' S [0.001] | 'a' [0.999] | 'b' [0.0]",
        "long.txt": "a " * 121 + "\nb",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    _, out, err = run("g.cfg", "s.txt", "--weights", "w.txt")
    assert "(NP (NP lee) (PP in (NP oslo)))" in out
    assert "(p=0.00325521)" in out  # 2.5/3 for VP, and 2.25/9 for each of four NPs.
    assert "the 2 of 3 sentences that parse" in err
    assert "give --weights" in run("g.cfg", "s.txt", "--best")[2]
    assert "(p=9.99e-361)" in run("g.pcfg", "long.txt", "--best")[1]
    last = json.loads(run("g.pcfg", "long.txt", "--best", "--json")[1].splitlines()[1])
    assert (last["probabilities"], last["log_probabilities"]) == ([0], [None])


def test_weights_need_a_sentence_that_parses():
    with pytest.raises(GramendError, match="parses no sentence"):
        parse(Grammar.loads(ATTACHMENT, "cfg"), SENTENCE, weights=["kim"])


def test_new_rules_get_their_share_and_old_ones_keep_their_proportions():
    text = (
        "# [0.5] | stays\r\nS -> N V [1.0]\r\n"
        "N -> [.75] '[0.1]' | \"|\" \\\r\n [0.25] | 'never' [0.0]\r\nV -> 'go' [1.0]\r\n"
    )
    grammar = Grammar.loads(text, "pcfg")
    mended = grammar.extended(["N -> 'kim'", "N -> A N [0.0]", "A -> 'big' | 'old'"])
    estimated = with_probabilities(grammar, mended, ["kim go", "big kim go", "big | go"])
    assert estimated.text.startswith("# [0.5] | stays\r\nS -> N V [1.0]\r\nN -> [0.3] '[0.1]' |")
    found = [rule.prob() for rule in nltk.PCFG.fromstring(estimated.text).productions()]
    assert found == [1, 0.3, 0.1, 0, 1, 0.3, 0.3, 0.75, 0.25]


def test_many_small_probabilities_sum_to_one():
    lines = [f"S -> 'w{n}' [{1 / 3000:.12f}]" for n in range(3000)]
    grammar = Grammar.loads("\n".join(lines), "pcfg")
    estimated = with_probabilities(grammar, grammar.extended("S -> 'new'"), ["new"])
    *old, new = (rule.prob() for rule in nltk.PCFG.fromstring(estimated.text).productions())
    assert math.fsum([*old, new]) == pytest.approx(1, abs=1e-12)
    assert [*old, new] == pytest.approx([1 / 3002] * 3000 + [2 / 3002], rel=2e-3)


def test_a_mended_pcfg_gives_its_new_rule_a_probability():
    text = "S -> N VP [1.0]\nVP -> V [0.5] | V N N [0.5]\n"
    text += "N -> 'kim' [0.5] | 'lee' [0.5]\nV -> 'sees' [1.0]\n"
    corpus = ["kim sees", "kim sees lee", "lee sees kim", "lee sees lee", "kim sees kim"]
    mending = learn(Grammar.loads(text, "pcfg"), corpus, jobs=1)
    assert [repair.text for repair in mending.accepted] == ["VP -> V N"]
    theirs = nltk.PCFG.fromstring(mending.mended().text)
    assert [rule.prob() for rule in theirs.productions(nltk.Nonterminal("VP"))] == [
        0.1875,
        0.1875,
        0.625,
    ]


def test_the_toplevel(tmp_path):
    (tmp_path / "g.cfg").write_text(ATTACHMENT)
    (tmp_path / "w.txt").write_text("kim saw [NP lee in oslo]\n" * 2)
    queries = [
        f'best("{SENTENCE}", 2).',
        "weights([[kim, 'VP':[saw, lee], in, oslo], \"kim ran\"]).",
        f'best("{SENTENCE}").',
    ]
    command = [*GRAMEND, "repl", "g.cfg", "--weights", "w.txt"]
    said = subprocess.run(
        command, input="\n".join(queries), cwd=tmp_path, capture_output=True, text=True, check=True
    ).stdout
    assert re.findall(r"p=(.*)\nS\n  NP kim\n  VP\n +(\w+)", said) == [
        ("0.00325521", "V"),
        ("0.00217014", "VP"),
        ("0.00762939", "VP"),
    ]
    assert "weights from 1 of 2 sentences" in said
