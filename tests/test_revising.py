"""Tightening rules for sentences that must fail, and writing revised rules in place."""

import json
import shutil
import subprocess
from random import Random

import pytest

from farm import CORPUS, GRAMMAR, LANGUAGE
from gramend import engine
from gramend.cli.main import main
from gramend.corpus.sentences import read_corpus
from gramend.diagnosis.causes import explain
from gramend.errors import GramendError
from gramend.files import bundled
from gramend.grammar import Grammar
from gramend.mending.learning import learn
from gramend.mending.relaxing import with_twins_joined
from gramend.mending.replacing import in_style_of, replaced
from gramend.mending.results import Hypothesis, Mending
from gramend.mending.review import Review
from gramend.parsing import parse
from gramend.saving import reviews

SENTENCES = ["hens peck", "Ada pecks", "Ada feeds hens", "* Ada peck", "* hens feeds Ada"]
# Each has the rule as it is written, the rule as it should be, and the rest of the grammar.
NOTATIONS = {
    "fcfg": (
        "S[SEM=<?pred(?subj)>] -> NP[SEM=?subj] VP[NUM=?n,SEM=?pred]",
        "S[SEM=<?pred(?subj)>] -> NP[SEM=?subj,NUM=?n] VP[NUM=?n,SEM=?pred]",
        """VP[NUM=?n, SEM=?v] -> IV[NUM=?n, SEM=?v] | TV[NUM=?n, SEM=?v] NP
NP[NUM=sg, SEM=<ada>] -> 'Ada'
NP[NUM=pl, SEM=<hens>] -> 'hens'
IV[NUM=sg, SEM=<peck>] -> 'pecks'
IV[NUM=pl, SEM=<peck>] -> 'peck'
TV[NUM=sg, SEM=<feed>] -> 'feeds'
""",
    ),
    "ug": (
        "s:[] ==>\n    [np:[],  % the subject\n     vp:[]].",
        "s:[] ==>\n    [np:[num=Num],  % the subject\n     vp:[num=Num]].",
        """start(s:[]).
vp:[num=N] ==> [tv:[num=N], np:[]].
lex('Ada', np:[num=sg]). lex(hens, np:[num=pl]).
lex(pecks, vp:[num=sg]). lex(peck, vp:[num=pl]). lex(feeds, tv:[num=sg]).
""",
    ),
    # No rule checks agr/2, so it looks like output, as the tree does.
    "pl": (
        "s(Tree) -->\n    np(Subj, _),\n    vp(Pred, _),\n    { Tree = s(Subj, Pred) }.",
        "s(Tree) -->\n    np(Subj, A),\n    vp(Pred, A),\n    { Tree = s(Subj, Pred) }.",
        """np(np(W), agr(3, N)) --> n(W, N).
vp(vp(V), A) --> iv(V, A).
vp(vp(feed, O), agr(3, sg)) --> [feeds], np(O, _).
n(ada, sg) --> ['Ada'].
n(hen, pl) --> [hens].
iv(peck, agr(3, sg)) --> [pecks].
iv(peck, agr(_, pl)) --> [peck].
""",
    ),
}
SUBJECT = "S -> NP[NUM=?n] VP[NUM=?n]"
LOOSE = GRAMMAR.replace(SUBJECT, "S -> NP VP")
BAD = ["a hen sleep", "two goats eats", "this goat like a hen"]


def counts(grammar, sentences):
    return [result.parses for result in parse(grammar, sentences, jobs=1)]


@pytest.mark.parametrize("suffix", NOTATIONS)
def test_a_tightened_rule_is_the_least_edit_in_the_old_ones_place(suffix, tmp_path, capsys):
    loose, tight, rest = NOTATIONS[suffix]
    (file := tmp_path / f"g.{suffix}").write_text(f"{loose}\n{rest}")
    (corpus := tmp_path / "corpus.txt").write_text("\n".join(SENTENCES))
    main(["learn", str(file), str(corpus), "--in-place", "--json", "--jobs", "1"])
    result = json.loads(capsys.readouterr().out)
    assert (result["admitted"], result["still_admitted"]) == (["Ada peck", "hens feeds Ada"], [])
    mended = Grammar.load(file)
    evidence = "Tightened rule: shuts out 2 sentences\n  * Ada peck\n  * hens feeds Ada\nWas:\n  "
    comment = mended.comment(evidence + loose.replace("\n", "\n  "))
    assert mended.text == f"{comment}\n{tight}\n{rest}"
    assert counts(mended, read_corpus(corpus)) == [1, 1, 1, 0, 0]
    assert not learn(mended, read_corpus(corpus), jobs=1).ranked


def test_nltk_reads_the_tightened_grammar():
    from nltk import FeatureChartParser
    from nltk.grammar import FeatureGrammar

    mended = learn(Grammar.loads(LOOSE, "fcfg"), CORPUS, reject=BAD, jobs=1).mended()
    parser = FeatureChartParser(FeatureGrammar.fromstring(mended.text))
    assert [len(list(parser.parse(line.split()))) for line in [CORPUS[0], *BAD]] == [1, 0, 0, 0]


def test_no_new_rule_rests_on_the_fault_that_is_tightened():
    text = (
        "S -> N[-PL] V\nN[+PL] -> 'hens'\nN[-PL] -> 'Ada' | 'Bo'\nV -> 'left'\nV[+AUX] -> 'can'\n"
    )
    lines = ["Ada left", "Bo left", "Ada can left", "Bo can left", "* Ada can", "* Bo can"]
    mending = learn(Grammar.loads(text, "fcfg"), lines, jobs=1)
    assert [one.kind for one in mending.accepted] == ["tightening", "rule"]
    assert counts(mending.mended(), [line.strip("* ") for line in lines]) == [1, 1, 1, 1, 0, 0]


def test_a_tightening_keeps_the_start_that_nltk_assumes():
    text = "S[N=?n] -> A[N=?n] B\nA[N=1] -> 'a'\nA[N=2] -> 'b'\nB -> 'c'\n"
    loose = Grammar.loads(text, "fcfg")
    tight = replaced(loose, [0], "S[N=1] -> A[N=1] B").extended(["S[N=2] -> B"])
    assert counts(tight, ["a c", "b c", "c"]) == [1, 0, 1]


def test_the_other_alternatives_keep_their_authors_words():
    statement = "S[N=?num] -> A[N=?num] B | '|' B[N=?num] \\\n  | "
    grammar = Grammar.loads(f"% start S\n{statement}\nA[N=1] -> 'a'\nB[N=1] -> 'b'\n", "fcfg")
    edit = in_style_of(grammar, [0], "S[N=?a] -> A[N=?a] B[N=?a]")
    assert replaced(grammar, [0], edit).text.splitlines()[1:4] == [
        "S[N=?num] -> A[N=?num] B[N=?num]",
        "S[N=?num] -> '|' B[N=?num]",
        "S[N=?num] ->",
    ]


def test_entries_are_tightened_together_or_split_from_their_statement():
    entries = "N[NUM=pl] -> 'goats' | 'hens'"
    bad = ["a goats sleeps", "this hens eats"]
    together = Grammar.loads(GRAMMAR.replace(entries, "N -> 'goats' | 'hens'"), "fcfg")
    [repair] = learn(together, CORPUS, reject=bad, jobs=1).accepted
    assert repair.text == entries
    mixed = GRAMMAR.replace(entries, "N -> 'sheep' | 'hens'\nN[NUM=pl] -> 'goats'")
    good = [*CORPUS, "a sheep eats", "two sheep eat"]
    mended = learn(Grammar.loads(mixed, "fcfg"), good, reject=bad[1:], jobs=1).mended()
    assert "#   N -> 'sheep' | 'hens'\nN -> 'sheep'\nN[NUM=pl] -> 'hens'\nN[" in mended.text


@pytest.mark.parametrize(
    ("twin", "forbidden", "relaxed"),
    [
        ("[n:[c=b], v:[]]", [], "[n:[c=or(a,b)], v:[]]"),
        ("[n:[c=b], v:[t=past]]", [], None),
        ("[n:[], v:[t=past]]", [], "[n:[], v:[]]"),
        ("[n:[], v:[t=past]]", [("z", "is")], None),
    ],
)
def test_a_twin_of_an_old_rule_relaxes_it(twin, forbidden, relaxed):
    entries = """lex(x, n:[c=or(a,b)]). lex(y, n:[c=b]). lex(z, n:[c=c]).
lex(was, v:[t=past]). lex(is, v:[t=now])."""
    grammar = Grammar.loads(f"s:[] ==> [n:[c=a], v:[]].\n{entries}", "ug")
    repair = Hypothesis(f"s:[] ==> {twin}.", "s -> n v", "rule", (), 1.0, nearest=0)
    mending = with_twins_joined(Mending(grammar, (), (), (repair,), (), ()), forbidden, 1, None)
    assert mending.accepted[0].text == f"s:[] ==> {relaxed or twin}."


def test_twins_stay_apart_where_one_rule_would_admit_a_third_value():
    text = "S -> N[C=a]\nN[C=a] -> 'x'\nN[C=b] -> 'y'\nN[C=c] -> 'z'"
    repair = Hypothesis("S -> N[C=b]", "S -> N", "rule", (), 1.0, nearest=0)
    mending = Mending(Grammar.loads(text, "fcfg"), (), (), (repair,), (), ())
    assert with_twins_joined(mending, [], 1, None) == mending


def test_a_relaxed_rule_gives_no_sentence_a_second_tree():
    rule = "VP[NUM=?n] -> TV[NUM=?n] NP"
    narrow = Grammar.loads(GRAMMAR.replace(rule, rule + "[NUM=sg]"), "fcfg")
    mending = learn(narrow, CORPUS, jobs=1)
    assert [one.kind for one in mending.accepted] == ["relaxation"]
    before, after = GRAMMAR.split(rule)
    assert mending.mended().text.startswith(before + "# Relaxed rule")
    assert mending.mended().text.endswith(f"# Was:\n#   {rule}[NUM=sg]\n{rule}{after}")
    assert set(counts(mending.mended(), LANGUAGE)) == {1}


@pytest.mark.parametrize("tool", [["patch", "-p1"], ["git", "apply"]])
def test_the_patch_of_a_tightening_applies(tool, tmp_path, monkeypatch, capfdbinary):
    if not shutil.which(tool[0]):
        pytest.skip(f"{tool[0]} is not installed")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    (file := tmp_path / "in/g.fcfg").write_bytes(LOOSE.replace("\n", "\r\n").encode())
    (tmp_path / "corpus.txt").write_text("\n* ".join(["\n".join(CORPUS), *BAD]))
    main(["learn", "in/g.fcfg", "corpus.txt", "--diff", "--jobs", "1"])
    subprocess.run(tool, input=capfdbinary.readouterr().out, check=True)
    assert b"#   S -> NP VP\r\nS -> NP[NUM=?num] VP[NUM=?num]\r\nNP[" in file.read_bytes()


def test_a_rule_that_a_goal_makes_is_left_to_its_author():
    text = """s --> n(W, N), v(W, N).
n(W, _) --> [W], {noun(W)}.
v(_, sg) --> [pecks].
v(_, pl) --> [peck].
noun(hen). noun(hens).
"""
    mending = learn(Grammar.loads(text, "dcg"), ["hen pecks", "hens peck", "* hen peck"], jobs=1)
    assert (mending.mended().text, mending.still_admitted) == (text, (("hen", "peck"),))
    assert mending.alternatives[0].text == "n(hen, sg) --> [hen]."
    assert "by hand" in mending.alternatives[0].notes[0]


def test_a_tightening_leaves_no_word_without_a_rule():
    whole = Grammar.load(bundled("grammars/english.ug"))
    [rule] = [rule for rule in whole.rules if rule.skeleton == "vp -> v"]
    loose = replaced(whole, [rule.position], rule.text.replace(",subc=[]", ""))
    [repair] = learn(loose, ["* jones owns", "* john compares", "* mary talks"], jobs=1).accepted
    assert repair.text == rule.text


def test_a_shared_record_is_linked_whole():
    text = """% start NP
NP[A=?a] -> D[A=?a] N
D[A=[G=m, N=sg]] -> 'le'
D[A=[G=f, N=sg]] -> 'la'
D[A=[N=pl]] -> 'les'
N[A=[G=m, N=sg]] -> 'chat'
N[A=[G=f, N=sg]] -> 'poule'
N[A=[G=m, N=pl]] -> 'chats'
N[A=[G=f, N=pl]] -> 'poules'
"""
    lines = ["le chat", "* le chats", "* les chat", "* la poules", "* les poule"]
    [repair] = learn(Grammar.loads(text, "fcfg"), lines, jobs=1).accepted
    assert repair.text == "NP[A=?a] -> D[A=?a] N[A=?a]"


def test_constraints_hold_for_tightenings(tmp_path):
    (file := tmp_path / "mine.pl").write_text("forbidden('S':_, _).\n")
    grammar = Grammar.loads(LOOSE, "fcfg")
    mending = learn(grammar, CORPUS, reject=BAD, constraints=file, jobs=1)
    assert "S -> NP VP" not in [one.skeleton for one in mending.ranked]


def test_the_review_shows_accepts_and_remembers_a_rejection():
    def learner(grammar, reject):
        return learn(grammar, CORPUS, reject=reject, jobs=1)

    saved = []
    bad = [tuple(line.split()) for line in BAD]
    review = Review(Grammar.loads(LOOSE, "fcfg"), learner, reject=bad, keep=saved.append, jobs=1)
    first, samples = review.queue[0], review.evidence().samples
    assert samples
    assert not set(map(" ".join, samples)) & set(LANGUAGE)
    review.accept()
    assert (counts(saved[-1], BAD), review.queue) == ([0, 0, 0], ())
    review.undo()
    review.reject()
    assert first.text not in [one.text for one in learner(saved[-1], bad).ranked]


def test_a_review_with_a_revised_rule_follows_changes_to_the_grammar(tmp_path):
    (source := tmp_path / "g.fcfg").write_text(LOOSE)
    start = reviews.opened(Grammar.load(source), in_place=False)
    learn(start, CORPUS, reject=BAD, jobs=1).mended().save(saved := tmp_path / "review.fcfg")
    source.write_text(LOOSE.replace("'often'", "'often' | 'never'"))
    resumed = reviews.resumed(Grammar.load(source), saved)
    assert counts(resumed, ["a hen never eats", *BAD]) == [1, 0, 0, 0]
    saved.write_text(saved.read_text().replace("'goat'", "'kid'"))
    with pytest.raises(GramendError, match="of another text"):
        reviews.resumed(Grammar.load(source), saved)


def test_explain_names_the_rule(tmp_path, capsys):
    (file := tmp_path / "g.fcfg").write_text(LOOSE)
    (corpus := tmp_path / "corpus.txt").write_text("\n".join(CORPUS))
    assert main(["explain", str(file), "* a hen sleep", "--keep", str(corpus)]) == 1
    assert "1. S -> NP VP (line 2) lets it in" in capsys.readouterr().out
    assert main(["explain", str(file), "--must-fail", "a hens sleep"]) == 0


def test_explain_names_the_rules_that_only_the_bad_sentence_has():
    grammar = Grammar.loads("S -> N V | V N\nN -> 'Ada' | '*'\nV -> 'left'\n", "cfg")
    [cause] = explain(grammar, "left Ada", must_fail=True, keep=["Ada left"]).causes
    assert cause.message.endswith("it alone has S -> V N (line 1)")
    assert not explain(grammar, "* left").must_fail


def test_any_revision_can_be_made_in_the_authors_text():
    grammar, random = Grammar.load(bundled("grammars/english.ug")), Random(0)
    for rule in random.sample([rule for rule in grammar.rules if "\n" in rule.text], 10):
        texts = engine.call("revise.loosened", grammar=grammar.handle, position=rule.position)
        for text in texts:
            edit = in_style_of(grammar, [rule.position], text)
            assert edit != rule.text
            assert edit.count("\n") == rule.text.count("\n")
