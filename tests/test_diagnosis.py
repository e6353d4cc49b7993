"""`gramend explain`, `gramend check` and `gramend test`."""

import json

import pytest

from gramend import GramendError, Grammar, parse
from gramend.corpus.sentences import Entry, read_sentences
from gramend.diagnosis.causes import Cause, explain
from gramend.diagnosis.findings import check
from gramend.diagnosis.suite import run_suite
from gramend.files import bundled

BIRDS = """% start S
S -> NP[N=?n] VP[N=?n]
NP[N=?n] -> D[N=?n] Noun[N=?n]
VP[N=?n] -> V[N=?n, -OBJ]
VP[N=?n] -> V[N=?n, +OBJ] 'at' NP
D -> 'the'
D[N=one] -> 'a'
Noun[N=one] -> 'heron' | 'Duck'
Noun[N=many] -> 'herons' | 'eels'
V[N=one, -OBJ] -> 'wades'
V[N=many, -OBJ] -> 'wade' | 'duck'
V[N=one, +OBJ] -> 'pecks'
V[N=many, +OBJ] -> 'peck'
"""
LEXICON_FIRST = "Bird -> 'wren'\nSong -> 'trills'\nTop -> Bird Song\n"
BLANK = "% start S\nS -> Hail 'friend'\nHail -> 'hello' | ''\n"
CYCLIC = "% start S\nS -> 'go' Way\nWay -> 'home'\nWay -> Pause Way\nPause -> 'um'\nPause ->\n"


@pytest.fixture(scope="module")
def birds() -> Grammar:
    return Grammar.loads(BIRDS, "fcfg")


def likeliest(grammar: Grammar, sentence: str) -> Cause:
    return explain(grammar, sentence).causes[0]


def findings(text: str, notation: str = "fcfg") -> list[tuple[int | None, str]]:
    return [(finding.line, finding.kind) for finding in check(Grammar.loads(text, notation))]


def test_a_sentence_that_parses_has_no_causes(birds):
    explanation = explain(birds, "the heron wades")
    assert (explanation.result.parses, explanation.causes) == (1, ())


@pytest.mark.parametrize(
    ("sentence", "line", "feature", "values"),
    [
        ("the herons wades", 2, "N", ("NP[N=many]", "VP[N=one]")),
        ("a herons wade", 3, "N", ("D[N=one]", "Noun[N=many]")),
        ("a herons wades", 3, "N", ("D[N=one]", "Noun[N=many]")),
        ("the heron pecks", 4, "OBJ", ("V[-OBJ]", "V[+OBJ]")),
    ],
)
def test_a_clash_is_blamed_where_the_values_meet(birds, sentence, line, feature, values):
    cause = likeliest(birds, sentence)
    assert (cause.kind, cause.line, cause.feature, cause.values) == ("clash", line, feature, values)


def test_two_clashes_in_one_sentence(birds):
    causes = explain(birds, "the herons pecks at a eels").causes
    assert {cause.line for cause in causes if cause.kind == "clash"} == {2, 3}


def test_a_clash_inside_a_record_names_the_path():
    grammar = Grammar.loads(
        "S -> A[AGR=?a] B[AGR=?a]\nA[AGR=[P=1, N=s]] -> 'a'\nB[AGR=[P=2, N=s]] -> 'b'\n", "fcfg"
    )
    assert likeliest(grammar, "a b").feature == "AGR.P"


def test_a_clash_of_boolean_values_through_a_list():
    cause = likeliest(Grammar.load(bundled("grammars/english.ug")), "smith will works")
    assert cause.values == ("v:[subc=[vp:[mor=inf]]]", "vp:[mor=s3]")


def test_a_clash_of_three_sets_that_overlap_in_pairs():
    grammar = Grammar.loads(
        "start(s:[]). s:[] ==> [w:[c=C], w:[c=C], w:[c=C]].\n"
        "lex(ab, w:[c=or(a,b)]). lex(bc, w:[c=or(b,c)]). lex(ac, w:[c=or(a,c)]).",
        "ug",
    )
    assert likeliest(grammar, "ab bc ac").values == ("w:[c=b]", "w:[c=or(a,c)]")


def test_a_clash_in_a_dcg():
    grammar = Grammar.loads("s --> n(X), v(X).\nn(sg) --> [it].\nv(pl) --> [go].\n", "dcg")
    cause = likeliest(grammar, "it go")
    assert (cause.kind, cause.line, cause.values) == ("clash", 1, ("n(sg)", "v(pl)"))


def test_a_missing_rule_is_not_taken_for_a_clash(birds):
    cause = likeliest(birds, "the heron pecks the eels")
    assert cause.kind == "missing_rule"
    assert cause.fragments == ("[NP the heron]", "[V pecks]", "[NP the eels]")
    mended = birds.extended(cause.hypotheses[:1])
    sentences = ["the heron pecks the eels", "the herons peck a heron", "the herons pecks the eels"]
    assert [result.parses for result in parse(mended, sentences)] == [1, 1, 0]


@pytest.mark.parametrize(
    ("sentence", "spellings", "advice"),
    [
        ("The herons wade", ("the",), "letter case"),
        ("the herons DUCK", ("Duck", "duck"), "letter case"),
        ("the herons wade!", ("wade",), "--tokenize"),
        ("the herons 'Wade'", ("wade",), "--tokenize"),
        ("the hreons wade", ("herons",), "did you mean"),
    ],
)
def test_an_unknown_word_is_matched_with_known_ones(birds, sentence, spellings, advice):
    cause = likeliest(birds, sentence)
    assert (cause.kind, cause.spellings) == ("unknown_word", spellings)
    assert advice in cause.message


def test_a_new_word_gets_an_entry(birds):
    assert likeliest(birds, "the storks wade").hypotheses[0] == "Noun[N=many] -> 'storks'"


def test_every_unknown_word_is_named(birds):
    assert [cause.word for cause in explain(birds, "two storks two").causes] == ["two", "storks"]


def test_a_sentence_too_long_to_explain_is_refused(birds):
    with pytest.raises(GramendError, match="at most 100 words"):
        explain(birds, ["the"] * 101)


def test_a_phrase_is_not_a_sentence(birds):
    cause = likeliest(birds, "the heron")
    assert (cause.kind, cause.labels) == ("not_start", ("NP",))


def test_an_assumed_start_is_blamed(gramend, tmp_path):
    (tmp_path / "g.cfg").write_text(LEXICON_FIRST)
    explained = gramend("explain", "g.cfg", "wren trills")
    parsed = gramend("parse", "g.cfg", "-", stdin="wren trills\n")
    for output in (explained.stdout, parsed.stdout + parsed.stderr):
        assert 'Top spans "wren trills", but the start category is Bird, assumed' in output
        assert "Song and Top unreachable" in output
    assert explained.returncode == 1


def test_a_blank_terminal_is_blamed_only_where_it_matters():
    grammar = Grammar.loads(BLANK, "cfg")
    cause = likeliest(grammar, "friend")
    assert (cause.kind, cause.line) == ("empty_terminal", 3)
    assert likeliest(grammar, "friend hello").kind == "missing_rule"


def test_explain_names_a_cycle(gramend, tmp_path):
    (tmp_path / "g.cfg").write_text(CYCLIC)
    done = gramend("explain", "g.cfg", "go", "home")
    assert "infinitely many parses" in done.stdout
    assert "Way -> Pause Way (line 4)" in done.stdout
    assert "(line 6)" in done.stdout


def test_explain_as_json(gramend, tmp_path):
    (tmp_path / "g.fcfg").write_text(BIRDS)
    record = json.loads(gramend("explain", "g.fcfg", "the herons wades", "--json").stdout)
    assert (record["parses"], record["causes"][0]["feature"]) == (0, "N")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (BIRDS, []),
        (LEXICON_FIRST, [(1, "assumed_start"), (2, "unreachable"), (3, "unreachable")]),
        (BLANK, [(3, "empty_terminal")]),
        (CYCLIC, [(4, "cycle")]),
        ("% start S\nS -> 'a' | A\nA -> B\nB -> S\n", [(2, "cycle")]),
        ("% start S\nS[F=1] -> S[F=2]\nS[F=2] -> 'a'\n", []),
        ("% start S\nS -> 'a' | A\nA -> A 'a'\n", [(3, "never_applies")]),
        (BIRDS + "NP -> Nuon\n", [(14, "undefined")]),
        (BIRDS + "S -> NP[N=both]\n", [(14, "never_applies")]),
        (BIRDS + "V[N=one, OBJ=maybe] -> 'preens'\n", [(14, "never_applies")]),
        (BIRDS + "V[N=one, -OJB] -> 'preens'\n", [(14, "misspelt_feature")]),
        (BIRDS + "V[n=one, -OBJ] -> 'preens'\n", [(14, "misspelt_feature")]),
        (BIRDS + "D -> 'the'\n", [(14, "duplicate")]),
        (
            "% start S\nS -> A | B\nS -> A[F=?f] B[F=?f]\nA[F=1] -> 'a'\nB[F=2] -> 'b'\n",
            [(3, "never_applies")],
        ),
        ("% start S\nS -> A[ARG1=a]\nA[ARG2=b] -> 'a'\n", []),
    ],
)
def test_check(text, expected):
    assert findings(text) == expected


def test_check_reads_the_declarations():
    text = "start(s:[]). head_features([nmu]). s:[num=sg] ==> [rain]."
    (finding,) = check(Grammar.loads(text, "ug"))
    assert "did you mean num?" in finding.message


def test_the_check_command(gramend, tmp_path):
    (tmp_path / "good.fcfg").write_text(BIRDS)
    (tmp_path / "bad.cfg").write_text(CYCLIC)
    assert gramend("check", "good.fcfg").returncode == 0
    done = gramend("check", "bad.cfg")
    assert done.returncode == 1
    assert done.stdout.startswith("bad.cfg:4: Way -> Pause Way (line 4)")
    assert "empty Pause (line 6)" in done.stdout


def test_a_suite_checks_verdicts_and_counts(birds):
    suite = [
        Entry(("the", "heron", "wades"), 1),
        Entry(("the", "heron", "wades"), 2, parses=2),
        Entry(("the", "heron"), 3),
        Entry(("a", "heron", "wades"), 4, starred=True),
        Entry(("a", "herons", "wade"), 5, parses=0),
    ]
    result = run_suite(birds, suite)
    assert (result.coverage, result.overgeneration) == ((2, 3), (1, 2))
    assert [outcome.entry.line for outcome in result.failures] == [2, 3, 4]


def test_the_test_command_lists_what_changed(gramend, tmp_path):
    (tmp_path / "old.fcfg").write_text(BIRDS)
    (tmp_path / "new.fcfg").write_text(BIRDS + "S -> NP VP\n")
    (tmp_path / "suite.txt").write_text("the heron wades\n*the herons wades\n")
    assert gramend("test", "old.fcfg", "suite.txt").returncode == 0
    done = gramend("test", "new.fcfg", "suite.txt", "--against", "old.fcfg")
    assert done.returncode == 1
    assert "suite.txt:1: changed from 1 to 2: the heron wades" in done.stdout
    assert "suite.txt:2: expected 0, got 1: the herons wades" in done.stdout
    assert gramend("test", "old.fcfg", "-").returncode == 2


def test_no_rule_of_alvey_that_check_calls_idle_is_ever_used(shared):
    alvey = Grammar.load(shared / "data/grammars/alvey.fcfg")
    idle = {finding.line for finding in check(alvey) if finding.kind == "never_applies"}
    pruned = alvey.without(rule.position for rule in alvey.rules if rule.line in idle)
    sentences = read_sentences(shared / "data/grammars/alvey_sentences.txt", encoding="latin-1")[
        :130
    ]
    assert idle
    assert [r.parses for r in parse(pruned, sentences)] == [
        r.parses for r in parse(alvey, sentences)
    ]


def test_no_rule_is_blamed_that_has_no_part_in_the_parse():
    text = """% start Top
Top -> S | VP[MOOD=order]
S -> NP[N=?n] VP[MOOD=tell, N=?n]
NP[N=many] -> Noun[N=many]
VP[MOOD=?m, N=?n] -> V[MOOD=?m, N=?n] Adv | V[MOOD=?m, N=?n] NP
V[MOOD=tell, N=one] -> 'falls'
Noun[N=one] -> 'rain'
Adv -> 'softly'
"""
    causes = explain(Grammar.loads(text, "fcfg"), "rain falls softly").causes
    assert causes[0].kind == "clash"
    assert [(cause.line, cause.feature) for cause in causes if cause.kind == "clash"] == [(4, "N")]


def test_a_cycle_in_a_chain_of_unit_rules_is_reported_once():
    links = "".join(f"C{number} -> C{number + 1}\n" for number in range(300))
    grammar = Grammar.loads(f"% start C0\n{links}C300 -> 'a'\nC200 -> C100\n", "cfg")
    assert [(finding.line, finding.kind) for finding in check(grammar)] == [(102, "cycle")]
