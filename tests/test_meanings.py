"""The meanings of learned rules, judged by NLTK's parser and by `phrase/2`."""

import json
import subprocess
from pathlib import Path
from random import Random

import nltk
import pytest
from nltk.sem import Expression

from gramend import GramendError, Grammar, engine, learn, readings, run_suite
from gramend.corpus.annotations import annotated
from gramend.files import bundled
from gramend.report.pages import mending_page
from gramend.report.terminal import mending_lines

STYLES = Path(__file__).with_name("meanings")

LOGIC = r"""% start S
S[SEM=<?s(?v)>] -> NP[SEM=?s] VP[SEM=?v]
NP[SEM=<?d(?n)>] -> Det[SEM=?d] N[SEM=?n]
VP[SEM=?v] -> IV[SEM=?v]
VP[SEM=<?v(?o)>] -> TV[SEM=?v] NP[SEM=?o]
NP[SEM=<\P.P(ada)>] -> 'ada'
NP[SEM=<\P.P(bo)>] -> 'bo'
Det[SEM=<\P Q.all x.(P(x) -> Q(x))>] -> 'every'
Det[SEM=<\P Q.exists x.(P(x) & Q(x))>] -> 'a'
N[SEM=<\x.cat(x)>] -> 'cat'
N[SEM=<\x.hat(x)>] -> 'hat'
IV[SEM=<\x.nap(x)>] -> 'naps'
IV[SEM=<\x.sing(x)>] -> 'sings'
TV[SEM=<\X x.X(\y.see(x,y))>] -> 'sees'
DTV[SEM=<\Y X x.X(\y.Y(\z.hand(x,y,z)))>] -> 'hands'
Adv[SEM=<\P x.(P(x) & soft(x))>] -> 'softly'
"""
STRINGS = """% start S
S[SEM=(?n + WHERE + ?p)] -> N[SEM=?n] PP[SEM=?p]
PP[SEM=(?p + ?n)] -> P[SEM=?p] Town[SEM=?n]
N[SEM='SELECT name FROM inns'] -> 'inns'
N[SEM='SELECT name FROM mills'] -> 'mills'
P[SEM=''] -> 'in'
P[SEM='NOT'] -> 'outside'
Town[SEM='town="ely"'] -> 'ely'
Town[SEM='town="rye"'] -> 'rye'
"""
HANDS = ["ada hands bo a hat", "bo hands every cat a hat", "a cat hands ada bo"]


def logic():
    return Grammar.loads(LOGIC, "fcfg")


def without(grammar, skeleton):
    return grammar.without(
        [next(one.position for one in grammar.rules if one.skeleton == skeleton)]
    )


def by_nltk(grammar, sentence):
    parser = nltk.FeatureChartParser(nltk.grammar.FeatureGrammar.fromstring(grammar.text))
    return [tree.label()["SEM"] for tree in parser.parse(sentence.split())]


def has_meaning(mending, sentence, meaning):
    return by_nltk(mending.mended(), sentence) == [Expression.fromstring(meaning)]


def taught(grammar, sentences):
    return [
        f"{one} => {own[0]}"
        for one, own in zip(sentences, readings(grammar, sentences), strict=True)
    ]


def test_types_settle_which_daughter_is_the_function():
    mending = learn(
        logic(), ["ada naps softly", "a cat sings softly", "bo sees ada softly"], jobs=1
    )
    [rule] = mending.accepted
    assert has_meaning(mending, "bo sings softly", "sing(bo) & soft(bo)")
    assert rule.meaning == "settled"
    assert rule.notes == ("Meaning: ada naps softly => (nap(ada) & soft(ada))",)
    assert "nap(ada) &amp; soft(ada)" in mending_page(mending, 1)


def test_a_tie_is_flagged_and_a_given_meaning_later_corrects_it():
    first = learn(logic(), HANDS, jobs=1)
    assert has_meaning(first, "bo hands ada bo", "hand(bo,ada,bo)")
    assert first.accepted[0].meaning == "doubtful"
    assert "#   a cat hands ada bo => exists x.(cat(x) & hand(x,bo,ada))" in first.mended().text
    assert list(mending_lines(first))[-1].endswith("Check the meaning of 1 repair.")
    second = learn(first.mended(), ["bo hands ada bo => hand(bo,bo,ada)"], jobs=1)
    assert [one.kind for one in second.accepted] == ["meaning"]
    assert has_meaning(second, "ada hands bo ada", "hand(ada,ada,bo)")
    assert "Check the meaning" not in second.mended().text


def test_a_rule_gets_the_constants_that_no_word_gives():
    corpus = [
        "cat naps => all z.(cat(z) -> nap(z))",
        "hat sings => all z.(hat(z) -> sing(z))",
        "ada sees hat => all y.(hat(y) -> see(ada,y))",
    ]
    mending = learn(logic(), corpus, jobs=1)
    assert has_meaning(mending, "cat sees bo", "all x.(cat(x) -> see(x,bo))")
    [bare] = learn(logic(), [line.split("=>")[0] for line in corpus], jobs=1).accepted
    assert bare.meaning == "missing"


def test_unknown_words_get_their_meanings_or_a_flagged_guess():
    corpus = ["no cat naps => -exists y.(cat(y) & nap(y))", "ada likes bo => fond(ada,bo)"]
    mending = learn(logic(), [*corpus, "bo hums"], jobs=1)
    assert has_meaning(mending, "no hat likes ada", "-exists x.(hat(x) & fond(x,ada))")
    assert has_meaning(mending, "ada hums", "hum(ada)")
    doubtful = [one.skeleton for one in mending.accepted if one.meaning != "settled"]
    assert doubtful == ["IV -> 'hums'"]


def test_the_start_gets_a_meaning_when_its_only_rule_is_lost():
    mending = learn(without(logic(), "S -> NP VP"), ["ada naps", "a cat sees bo"], jobs=1)
    assert has_meaning(mending, "every hat sings", "all x.(hat(x) -> sing(x))")


@pytest.mark.parametrize("write", [str, " ".join, lambda value: repr(tuple(value))])
def test_joined_strings_get_their_constants(write):
    whole = Grammar.loads(STRINGS, "fcfg")
    sentences = ["inns in ely", "mills outside rye", "inns outside ely"]
    corpus = [f"{one} => {write(by_nltk(whole, one)[0])}" for one in sentences]
    mending = learn(without(whole, "S -> N PP"), corpus, jobs=1)
    assert by_nltk(mending.mended(), "mills in ely") == by_nltk(whole, "mills in ely")


def test_joined_strings_are_flagged_without_meanings():
    damaged = without(Grammar.loads(STRINGS, "fcfg"), "S -> N PP")
    [rule] = learn(damaged, ["inns in ely", "mills outside rye"], jobs=1).accepted
    assert rule.meaning == "doubtful"


@pytest.mark.parametrize("given", [True, False])
def test_a_dcg_links_its_variables_and_runs_in_prolog(tmp_path, given):
    whole = Grammar.load(STYLES / "montague.pl")
    sentences = [
        "keats admires woolf",
        "each poet admires most critics",
        "most poets admire a poet",
    ]
    damaged = without(whole, "verb_phrase -> transitive noun_phrase")
    mending = learn(damaged, taught(whole, sentences) if given else sentences, jobs=1)
    mending.mended().save(tmp_path / "mended.pl")
    goal = "phrase(sentence(M), [a, critic, admires, keats]), M = exists(x, _), print(M)"
    command = [engine.swipl(), "-q", "-g", goal, "-t", "halt", tmp_path / "mended.pl"]
    assert subprocess.check_output(command, text=True) == "exists(x,critic(x)&admire(x,k))"


def test_a_ug_rule_builds_a_term():
    whole = Grammar.load(STYLES / "shapes.ug")
    corpus = taught(whole, ["argo slowly sinks", "few tugs often sink", "every ship often sinks"])
    mended = learn(without(whole, "vp -> adv iv"), corpus, jobs=1).mended()
    assert readings(mended, "few ships slowly sink") == [("few(A,ship(A),mod(slow,sink(A)))",)]


def test_lambda_terms_in_a_dcg_go_through_its_own_helper():
    whole = Grammar.load(Path(__file__).with_name("textbook") / "lambda.pl")
    corpus = ["ada sees bo", "a cat sees every dog", "bo sees a cat"]
    mending = learn(without(whole, "vp -> tv np"), corpus, jobs=1)
    assert "{beta(app(" in mending.accepted[0].text
    assert readings(mending.mended(), "bo sees ada") == [("sees(bo, ada)",)]


def test_a_repair_that_cannot_give_the_meanings_loses():
    whole = Grammar.load(STYLES / "verb_final.fcfg")
    sentences = ["ein kind nicht lacht", "kein pferd nicht schläft", "anna nicht lacht"]
    damaged = without(whole, "VP -> 'nicht' V")
    assert any(one.kind == "entry" for one in learn(damaged, sentences, jobs=1).accepted)
    mending = learn(damaged, taught(whole, sentences), jobs=1)
    assert [one.skeleton for one in mending.accepted] == ["VP -> 'nicht' V"]
    assert readings(mending.mended(), "otto nicht schläft") == [("-sleep(otto)",)]


def test_one_wrong_meaning_is_reported_and_changes_no_rule():
    mending = learn(logic(), ["ada naps => nap(adda)", "bo naps => nap(bo)"], jobs=1)
    assert not mending.accepted
    assert [one.readings for one in mending.misread] == [("nap(ada)",)]
    assert "      but it means nap(ada)" in mending_lines(mending)


@pytest.mark.parametrize(
    ("meaning", "right"),
    [
        ("all(Y, poet(Y) => write(Y))", True),
        ("sentence(all(x, poet(x) => write(x))).", True),
        ("all(Y, poet(Y) => write(_))", False),
        ("all(Y, write(Y) => poet(Y))", False),
    ],
)
def test_a_suite_compares_up_to_the_names_of_bound_variables(meaning, right):
    grammar = Grammar.load(STYLES / "montague.pl")
    result = run_suite(grammar, annotated(grammar, f"each poet writes => {meaning}"))
    assert result.meanings == (right, 1)
    assert bool(result.failures) != right


def test_the_test_command_names_the_line(gramend, tmp_path):
    logic().save(tmp_path / "logic.fcfg")
    suite = "a cat naps => exists z.(cat(z) & nap(z))\nada sees bo => see(bo,ada)\n"
    done = gramend("test", "logic.fcfg", "-", "--json", stdin=suite)
    assert done.returncode == 1
    assert [json.loads(line).get("meanings") for line in done.stdout.splitlines()] == [
        None,
        ["see(ada,bo)"],
    ]
    done = gramend("test", "logic.fcfg", "-", stdin="bo naps\nada naps => nap(ada\n")
    assert ":2: cannot use the meaning nap(ada: it is not in NLTK's notation" in done.stderr


def test_the_toplevel_ranks_repairs_by_a_given_meaning(tmp_path):
    logic().save(tmp_path / "logic.fcfg")
    line = "ada hands bo a hat => exists z.(hat(z) & hand(ada,z,bo))"
    goal = f"""load('logic.fcfg'), hypothesise("{line}"), accept(1), meaning("bo hands ada bo")"""
    command = [engine.swipl(), "-q", "-g", goal, "-t", "halt", bundled("prolog/gramend.pl")]
    lines = subprocess.check_output(command, text=True, cwd=tmp_path).splitlines()
    assert lines[-1] == "hand(bo,bo,ada)"


def test_a_grammar_without_meanings_refuses_them():
    with pytest.raises(GramendError, match=r"sentence 1: .* has no meaning"):
        learn(Grammar.loads("S -> 'a' 'b'", "cfg"), ["a a => f(a)"])


def random_formula(random, depth, bound):
    def inner(*more):
        return random_formula(random, depth - 1, [*bound, *more])

    name, term = random.choice("xyz"), lambda: random.choice([*bound, "ada", "bo"])
    if not depth:
        return random.choice(
            [f"cat({term()})", f"see({term()},{term()})", f"({term()} = {term()})"]
        )
    return random.choice(
        [
            lambda: f"({inner()} {random.choice(['&', '|', '->', 'or', '<->'])} {inner()})",
            lambda: f"({inner()} & {inner()} | {inner()} -> {inner()})",
            lambda: f"-{inner()}",
            lambda: f"({random.choice(['all', 'exists'])} {name}.{inner(name)} & {inner()})",
            lambda: f"((\\{name}.{inner(name)})({term()}))",
            lambda: f"((\\P.all {name}.P({name}))(\\y.{inner('y')}))",
        ]
    )()


def test_logic_is_read_reduced_and_written_as_nltk_does():
    random = Random(0)
    formulas = {f"w{number}": random_formula(random, 3, []) for number in range(60)}
    lines = [f"S[SEM=<{formula}>] -> '{word}'" for word, formula in formulas.items()]
    grammar = Grammar.loads("\n".join(["% start S", *lines]), "fcfg")
    for word, formula in formulas.items():
        [[written]] = readings(grammar, word)
        expected = Expression.fromstring(str(Expression.fromstring(formula).simplify()))
        assert Expression.fromstring(written) == expected


COURSE = {
    "ditrans": (
        "john gives fido a bone",
        "exists x.(bone(x) & give(john,fido,x))",
        "some(X, and(bone(X), give(john, fido, X)))",
    ),
    "objrel": (
        "a dog that mary sees barks",
        "exists x.(dog(x) & see(mary,x) & bark(x))",
        "some(X, and(and(dog(X), see(mary, X)), bark(X)))",
    ),
}


@pytest.mark.parametrize("construction", COURSE)
def test_the_course_grammar_in_both_notations(shared, construction):
    folder = shared / "reports" / "course-meanings"
    sentence, *meanings = COURSE[construction]
    corpus = (folder / f"{construction}.txt").read_text().splitlines()
    for name, meaning in zip(["grammar.fcfg", "grammar.pl"], meanings, strict=True):
        mending = learn(Grammar.load(folder / name), corpus, jobs=1)
        assert readings(mending.mended(), sentence) == [(meaning,)]
