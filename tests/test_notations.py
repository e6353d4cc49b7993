"""What each notation means, and what its reader says about faulty text."""

import re
from pathlib import Path

import pytest

from gramend.errors import GramendError
from gramend.grammar import Grammar
from gramend.parsing import parse

MEANINGS = {
    "typed loosely": (
        "cfg",
        "S->PRP$ V # note\nPRP$ → 'my'\nV->'go on'|",
        {"my go on": 1, "my": 1},
    ),
    "escaped quote": ("cfg", r"S -> 'o\'clock' | 'l\'' 'eau'", {"o'clock": 1, "l' eau": 1}),
    "escape before a space": ("cfg", r"S -> 'dogs\' bowl'", {"dogs' bowl": 1}),
    "backslash as a word": ("cfg", r"S -> '\' | 'a'", {"\\": 1, "a": 1}),
    "continued line": ("cfg", "S -> 'a' | \\\n  'b' \\", {"a": 1, "b": 1}),
    "rule written twice": ("cfg", "S -> 'a' | 'a'", {"a": 1}),
    "odd values": (
        "fcfg",
        "S -> A[P=3sg, G=fém, N=3, +F]\nA[P='3sg', G=fém, F=1] -> 'a'\nA[N='3'] -> 'b'",
        {"a": 1, "b": 0},
    ),
    "absent slash": ("fcfg", "S -> A/?x\nA/B -> 'a'\nA -> 'b'", {"a": 1, "b": 0}),
    "reentrance": (
        "fcfg",
        "S -> A[X=[N=1], Y=[N=2]]\nA[X=(1)[], Y->(1)] -> 'a'\nA[X=[]] -> 'b'",
        {"a": 0, "b": 1},
    ),
    "labelled meets unlabelled": (
        "fcfg",
        "S -> A[X=?x] A[Y=?x]\nA[X=p[N=1]] -> 'p'\nA[Y=[N=1]] -> 'u'\nA[Y=q[N=1]] -> 'q'",
        {"p u": 1, "p q": 0},
    ),
    "tested join": (
        "fcfg",
        "S -> A[L=(a, b)]\nA[L=(?x + ?y)] -> W[L=?x] W[L=?y]\nW[L=a] -> 'a'\nW[L=(b,)] -> 'b'",
        {"a b": 1, "b a": 0},
    ),
    "start with features": ("fcfg", "S[+Q] -> 'a'\nS[-Q] -> 'b'", {"a": 1, "b": 0}),
    "boolean values": (
        "ug",
        "s:[] ==> [n:[m=A], n:[m=A], n:[m=A]].\n"
        "n:[m=or(a,b)] ==> [ab]. n:[m=not(a)] ==> [bc]. n:[m=or(a,c)] ==> [ac].",
        {"ab bc ab": 1, "ab bc ac": 0},
    ),
    "left recursion and facts": (
        "dcg",
        "s --> n(pl), [sing].\nn(pl) --> n(_), [or], n(_).\n"
        "n(sg) --> [W], {name(W)}.\nname(x). name(y).",
        {"x or y or x sing": 2, "x sing": 0},
    ),
    "morphology": (
        "dcg",
        "s --> [W], {stem(S), (odd(S, P) -> W = P ; atom_concat(S, s, W))}.\n"
        "stem(cat). stem(man). odd(man, men).",
        {"cats": 1, "men": 1, "mans": 0},
    ),
    "test on daughters": (
        "dcg",
        "s --> n(A), n(B), {dif(A, B)}.\nn(X) --> m(X).\nm(1) --> [a].\nm(2) --> [b].",
        {"a b": 1, "a a": 0},
    ),
    "counting": (
        "dcg",
        "s --> c(a, N), c(b, N), c(c, 2).\nc(_, 0) --> [].\n"
        "c(W, M) --> [W], {member(W, [a, b, c])}, c(W, N), {M is N + 1}.",
        {"a a b b c c": 1, "a b b c c": 0, "c": 0},
    ),
    "word helper": ("dcg", "s --> w(X), {n(X)}.\nw(X) --> [X].\nn(a).", {"a": 1}),
    "two arities": ("dcg", "s --> n.\nn --> [a].\nn(_) --> [b].", {"a": 1, "b": 0}),
}

FAULTS = [
    ("cfg", "S -> 'a'\nS -> 'b", ":2: expected a closing quote"),
    ("cfg", "S -> A, B", ":1: .* column 7"),
    ("cfg", "S -> A[N=1]", ":1: .*need a .fcfg file"),
    ("cfg", "# nothing", "no rules"),
    ("pcfg", "S -> 'a' [2]", ":1: expected a probability"),
    ("fcfg", "S[A=1, A=2] ->", ":1: the feature A is given twice"),
    ("fcfg", "S[A=(1)[B->(1)]] ->", ":1: expected the tag"),
    ("fcfg", "\nS[SEM=<\\x dog(x>] ->", ":2: .* is not valid logic"),
    ("fcfg", "S[" + "A=[" * 500 + "]" * 501 + " ->", ":1: .*100 deep"),
    ("ug", "s:[] ==> [a]\ns:[] ==> [b].", ":1: syntax error"),
    ("ug", "s ==> [np, vp].", ":1: expected a category"),
    ("ug", "s:[a=and(sg, third)] ==> [].", ":1: no value of a fits.*domain"),
    ("ug", "domain(a, [x]).\ns:[a=y] ==> [].", ":2: y is not a value of a"),
    ("ug", ":- halt.", ":1: expected a rule"),
    ("dcg", "s --> p.\np, [b] --> [c].", ":2: .*pushback"),
    ("dcg", "s --> {p}.\np :- q(" + "1+" * 100_000 + "1).", ":2: .*100 deep"),
    ("dcg", "s({|string(X)||a|}) --> [X].", ":1: quasi quotations"),
    ("dcg", "s --> {p}.\np :- p.", ":1: p/0 recurses"),
    ("dcg", "s(M, N) --> {M is N + 1}.\nt --> s(2, 1).", ":1: .*from the rule above"),
    ("dcg", "s(" + "f(" * 100_000 + "a" + ")" * 100_001 + " --> [].", ":1: .*100 deep"),
]


@pytest.mark.parametrize(("notation", "text", "counts"), MEANINGS.values(), ids=MEANINGS)
def test_meaning(notation: str, text: str, counts: dict[str, int]) -> None:
    results = parse(Grammar.loads(text, notation), list(counts), trees=1)
    assert [result.parses for result in results] == list(counts.values())
    assert [bool(result.trees) for result in results] == [count > 0 for count in counts.values()]


@pytest.mark.parametrize(("notation", "text", "message"), FAULTS, ids=[f[2] for f in FAULTS])
def test_fault_names_line_and_cause(notation: str, text: str, message: str) -> None:
    with pytest.raises(GramendError, match=message):
        Grammar.loads(text, notation)


def test_nothing_in_a_dcg_is_run(tmp_path: Path) -> None:
    goal = f"make_directory('{tmp_path / 'ran'}')"
    harmless = f":- {goal}.\n:- initialization({goal}).\nterm_expansion(_, _) :- {goal}.\n"
    assert len(Grammar.loads(harmless + "s --> [a].", "dcg").rules) == 1
    with pytest.raises(GramendError, match=":1: make_directory/1"):
        Grammar.loads(f"s --> [a], {{p}}.\np :- {goal}.", "dcg")
    assert not (tmp_path / "ran").exists()


def test_computed_arguments_show_in_trees() -> None:
    text = (
        "l(L) --> l(A), w(B), {join(A, B, L)}.\nl([]) --> [].\nw([x]) --> [a].\nw([y]) --> [b].\n"
        "join([], L, L).\njoin([H|T], L, [H|R]) :- join(T, L, R)."
    )
    [result] = parse(Grammar.loads(text, "dcg"), "a b a", trees=1)
    assert result.trees[0].text == "l([x, y, x])"


def test_likely_slips_are_warnings() -> None:
    grammar = Grammar.loads("\nName -> 'jo'\nS -> Name | ''", "cfg")
    assert [warning[:2] for warning in grammar.warnings] == [
        (2, "assumed_start"),
        (3, "empty_terminal"),
    ]
    [warning] = Grammar.loads("start(s).\ns:[] ==> [n, go].\nn:[] ==> [n].", "ug").warnings
    assert warning[:2] == (2, "label_as_word")


@pytest.mark.parametrize(
    ("notation", "text", "start"),
    [
        ("fcfg", "S -> 'a'\nN[+P] -> 'b'\nN[-P] -> 'c'", "N[+P]"),
        ("ug", "s:[] ==> [a]. n:[] ==> [b]. m:[] ==> [c].", "n"),
        ("dcg", "s --> [a]. n(x) --> [b]. n --> [c].", "n//1"),
    ],
)
def test_start_can_be_chosen(notation: str, text: str, start: str) -> None:
    results = parse(Grammar.loads(text, notation, start=start), ["a", "b", "c"])
    assert [result.parses for result in results] == [0, 1, 0]
    with pytest.raises(GramendError, match=re.escape("cannot start at zz")):
        Grammar.loads(text, notation, start="zz")


@pytest.mark.parametrize(
    ("notation", "text", "sentence"),
    [
        ("cfg", "S -> A S@$@A\nS@$@A -> A A\nA -> 'a'", "a a a"),
        ("cfg", "S -> A S|<A-B+C>\nS|<A-B+C> -> A A\nA -> 'a'", "a a a"),
        ("cfg", "<s> -> <a>|<b>\n<a> -> 'a'\n<b> -> 'b'", "b"),
        ("cfg", "S -> 'a # b' | \\\n 'c' # not continued \\\nS -> 'd'", "c"),
        ("pcfg", "S -> [0.5] 'a' | 'b' [0.5] 'c'", "b c"),
        ("fcfg", r"S -> A[F='\u00e9\x41\101\n']" "\n" r"A[F='éAA\x0a'] -> 'a'", "a"),
    ],
)
def test_rarer_forms_of_nltk_are_read_and_written(notation, text, sentence):
    grammar = Grammar.loads(text, notation)
    assert parse(grammar, sentence)[0].parses == 1
    if notation != "pcfg":
        back = Grammar.loads(Grammar.loads(grammar.dumps("ug"), "ug").dumps(notation), notation)
        assert parse(back, sentence)[0].parses == 1
