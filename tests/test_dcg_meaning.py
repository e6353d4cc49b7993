"""A DCG that loads has the parses of phrase/2, and one that cannot is refused."""

import random
from contextlib import suppress
from itertools import product
from pathlib import Path

import pytest

from gramend import cache
from gramend.diagnosis.findings import check
from gramend.errors import GramendError
from gramend.grammar import Grammar
from gramend.parsing import parse
from plain_prolog import counts, phrase_counts, written

STRINGS = [words for length in range(1, 5) for words in product("abc", repeat=length)]
HIGH_ORDER = ":- use_module(library(dcg/high_order)).\n"
BASICS = ":- use_module(library(dcg/basics)).\n"
AB = "\nn(a) --> [a].\nn(b) --> [b]."

PROGRAMS = {
    "chars": ':- set_prolog_flag(double_quotes, chars).\ns --> "ab".',
    "end of file": "s --> [a].\nend_of_file.\ns --> [b]. no Prolog",
    "script": "#!/usr/bin/env swipl\ns --> [a].",
    "dollar": "s --> $d, [b].\n$d --> [a].",
    "conditions": "s --> [a].\n:- if(false).\n:- if(true).\ns --> [b].\n:- endif.\n"
    ":- elif(current_prolog_flag(dialect, swi)).\ns --> [c].\n:- else.\ns --> [a, a].\n:- endif.",
    "exported operator": ":- module(ops, [s//0, op(700, xfx, ===)]).\ns --> n(a === _).\n"
    "n(a === b) --> [a].",
    "library operator": ":- use_module(library(record)).\ns --> n(record a).\nn(_) --> [a].",
    "asserted fact": ":- dynamic w/1, v/1.\n:- assertz(w(a)).\ns --> [W], {w(W) ; v(W)}.",
    "first member before the word": "s --> {memberchk(x-W, [x-a, x-b])}, [W].",
    "first member after the word": "s(C) --> [W], {memberchk(W-C, [a-n, a-v, b-n])}.",
    "member that the caller picks": "s --> n(v), n(n).\n"
    "n(C) --> [W], {memberchk(W-C, [a-n, a-v, b-n])}.",
    "test before its values": "s --> [c] ; {X \\= Y}, n(X), n(Y)." + AB,
    "identity before its values": "s --> {X \\== Y, var(X)}, n(X), n(Y)." + AB,
    "test between its values": "s --> [c] ; n(X), {\\+ p(X, Y)}, n(Y).\np(a, a)." + AB,
    "goals in order": "s --> n(X), {X \\== a, p(X, W)}, [W].\np(a, a). p(b, c)." + AB,
    "condition binds": "s --> {p(X) -> true ; X = c}, [X].\np(b). p(a).",
    "condition among daughters": "s --> n(X), ({X == a} -> [b] ; [c])." + AB,
    "helper with a cut": "s --> n(X), {next(X, W)}, [W].\nnext(a, b) :- !.\nnext(_, c)." + AB,
    "lexicon with a cut": "s --> w(N), w(N).\nw(N) --> [W], {look(W, N)}.\n"
    "look(W, N) :- lex(W, N), !.\nlex(a, sg). lex(b, pl). lex(c, sg).",
    "terms and lists": "s --> n(X), {functor(T, f, 2), arg(1, T, X), findall(Y, p(Y), L),\n"
    "maplist(atom, L), last(L, W), T = f(a, _)}, [W].\np(b). p(c)." + AB,
    "output": "s --> n(X), {write(X), nl, show(X)}.\nshow(X) :- format('~w', [X])." + AB,
    "plain clauses": "s --> n, m.\nn --> [a].\nn([b|R], R).\nm(A, C) :- n(A, B), B = [c|C].",
    "difference lists alone": "s(A, C) :- n(A, B), v(B, C).\nn([W|R], R) :- w(W).\nv([c], []).\n"
    "w(a). w(b).",
    "words in a variable": "s --> {w(Words)}, Words, [c].\nw([a]). w([b, a]).",
    "accumulator": "s(V) --> r(0, V).\nr(A, V) --> [a], {B is A + 1}, r(B, V).\nr(V, V) --> [b].",
    "phrase and call": "s --> phrase(n(a)), call(n, _), phrase(([c] ; []))." + AB,
    "any word": "s --> [a], r(X), r(X).\nr(R) --> [R].",
    "any word but": "s --> [W, _], {\\+ key(W)}.\nkey(a).",
    "any word, then tested": "s --> r(X), r(Y), {X @< Y}.\nr(R) --> [R].",
    "cuts after words": "s --> [a], !, n(_).\ns --> [b], {!}, [c]." + AB,
    "greedy list": "s --> l, [c].\nl --> n(_), !, l.\nl --> []." + AB,
    "branch on a word": "s --> ([a] -> n(_) ; [b], [c])." + AB,
    "optional": HIGH_ORDER + "s --> optional([a], []), [b], optional(n(_), [])." + AB,
    "sequence": HIGH_ORDER + "s --> sequence(n, [_|_]), [c]." + AB,
    "separated sequence": HIGH_ORDER + "s --> sequence(n, [c], _)." + AB,
    "remainder": BASICS + "s --> [a], blanks, remainder(_).\ns --> [b], eos.",
    "string": BASICS + "s --> string_without([c], _), [c], string([_]).",
    "included": {"g.pl": ":- include(lex).\ns --> n, n.\nn --> [a].", "lex.pl": "n --> [b]."},
    "consulted": {
        "g.pro": ":- ['parts/one'], ensure_loaded(parts/two).\ns --> n, m.\nn --> [a].",
        "parts/one.pl": ":- consult(two).\nn --> [b].",
        "parts/two.pl": "m --> [c].",
    },
    "strings in each file": {
        "g.pl": ':- [lex, words].\ns --> n, "bc".',
        "lex.pl": ':- set_prolog_flag(double_quotes, chars).\nn --> "aa".',
        "words.pl": ":- module(words, []).\n:- set_prolog_flag(double_quotes, atom).",
    },
    "multifile": {
        "g.prolog": ":- multifile n//0.\n:- consult(lex).\ns --> n.\nn --> [a].",
        "lex.pl": ":- multifile n//0.\nn --> [b].",
    },
    "module": {
        "g.pl": ":- use_module(lex, [is_a/2, op(_, _, _)]).\ns --> [W], {W is_a n}, lex:m.",
        "lex.pl": ":- module(lex, [is_a/2, op(700, xfx, is_a)]).\na is_a n.\nm --> [b].",
    },
}

REFUSALS = [
    ("s --> [a], !.\ns --> [a, b].", ":1: .*cut"),
    ("s --> l, !, [a].\nl --> [a], l ; [].", ":1: .*cut"),
    ("s --> l, [a].\nl --> [a], !, l.\nl --> [].", ":2: .*cut"),
    ("s --> [a], !, {fail}.\ns --> [a].", ":1: .*cut"),
    ("s --> [_], !.\ns --> [a, b].", ":1: .*cut"),
    ("s --> ([a] -> [b] ; [a, c]).", ":1: .*if-then-else"),
    (HIGH_ORDER + "s --> optional([a], []), [a].", ":2: .*library's cut"),
    (BASICS + "s --> [a], eos, [b].", ":2: .*eos//0"),
    (BASICS + "s --> number(_).", ":2: .*number//1 of library"),
    ("s --> p, q.\np, [b] --> [c].\nq --> \\+ [a].", r":2: .*pushback.*\n.*:3: .*negation"),
    ("s --> n.\nn(A, B) :- length(A, 2), A = [_|B].", ":2: .*n//0"),
    ("s --> n(_), n(v).\nn(C) --> [a], {memberchk(C, [n, v])}.", ":2: the goal memberchk"),
    ("s --> {p(a)}.\np(a, b).", r":1: p/1 .*\(p/2 is\)"),
    ("s --> r(0, 2).\nr(A, V) --> [a], {B is A + 1}, r(B, V).\nr(V, V) --> [].", ":2: the goal"),
    ("s --> r(0).\nr(A) --> [a], {B is A + 1}, r(B).\nr(2) --> [].", ":2: the goal"),
    ("s --> n(X), {var(X), X = a}.\nn(_) --> [a].", ":1: the goal var"),
    ("s --> m(X), {var(X)}, n(X).\nm(_) --> [a]." + AB, ":1: the goal var"),
    ("s --> m(X), {X \\== a}, [X].\nm(_) --> [a].", ":1: the goal _.==a"),
    ("s --> n(X), n(a), {X = b}.\nn(X) --> [a], {X \\= a}.", ":2: the goal"),
    ("s --> {assertz(a)}.", ":1: assertz/1"),
    ("s --> {format(atom(A), '~@', [halt])}, [A].", ":1: format/3"),
    ("s --> [a].\n:- if(shell(ls)).\n:- endif.", ":2: cannot tell"),
    (":- if(true).\ns --> [a].", ":1: .*no :- endif"),
    ("term_expansion(w(W), (s --> [W])).\nw(a).", ":1: term_expansion"),
    (":- include(nothing).", ":1: there is no file nothing"),
    (":- include(g).", ":1: .*includes itself"),
    ({"g.pl": ":- [lex].\ns --> n.", "lex.pl": "\nn --> \\+ [a]."}, r"lex\.pl:2: .*negation"),
    ({"g.pl": ":- [lex].\ns --> n.", "lex.pl": "\n\nn --> [a."}, r"lex\.pl:3: syntax error"),
    (
        {"g.pl": ":- [m].\ns --> {p}.\np.", "m.pl": ":- module(m, []).\np :- fail."},
        r"g\.pl:2: p/0 is defined in both",
    ),
]


def test_programs_have_the_parses_of_phrase(tmp_path: Path) -> None:
    paths = [written(tmp_path / name, files) for name, files in PROGRAMS.items()]
    expected = phrase_counts([(path, STRINGS) for path in paths], quiet=False)
    for path, wanted in zip(paths, expected, strict=True):
        assert any(wanted), path
        assert counts(Grammar.load(path), STRINGS) == wanted, path


@pytest.mark.parametrize(("files", "message"), REFUSALS, ids=[case[1] for case in REFUSALS])
def test_refusal_names_line_and_construct(tmp_path: Path, files, message: str) -> None:
    with pytest.raises(GramendError, match=message):
        Grammar.load(written(tmp_path, files))


def random_program(seed: int) -> str:
    """No recursion, so that phrase/2 ends."""
    pick = random.Random(seed)

    def item(level: int) -> str:
        x, y = pick.choices(["X", "Y", "Z", "X", "Y", "a", "b"], k=2)
        lower = f"n{pick.randint(level + 1, 3)}({x})" if level < 3 else f"[{x}]"
        word = f"[{pick.choice('abc')}]"
        test = pick.choice(
            [
                f"{x} = {y}",
                f"{x} \\= {y}",
                f"{x} == {y}",
                f"var({x})",
                f"\\+ p({x}, {y})",
                f"p({x}, {y})",
                f"first({x}, {y})",
                f"memberchk({x}-{y}, [a-b, a-a, b-a])",
                f"(p({x}, c) -> {y} = a ; {y} = b)",
            ]
        )
        rare = ["!", f"({word} -> {lower} ; [c])", f"({word} ; {lower})", f"[{x}]"]
        return pick.choice([word, lower, f"{{{test}}}"] * 2 + [pick.choice(rare)])

    rules = [
        (f"n{level}({pick.choice('XXab')}) --> " if level else "s --> ")
        + ", ".join(item(level) for _ in range(pick.randint(1, 3)))
        + "."
        for level in range(4)
        for _ in range(2)
    ]
    return "\n".join([*rules, "p(a, b). p(a, c). p(b, a).", "first(X, Y) :- p(X, Y), !."])


def test_random_programs_are_refused_or_agree_with_phrase(tmp_path: Path) -> None:
    loaded = {}
    for seed in range(40):
        path = written(tmp_path / str(seed), random_program(seed))
        # Reading, extending and converting may each refuse.
        with suppress(GramendError):
            grammar = Grammar.load(path)
            loaded[path] = counts(grammar, STRINGS)
            extended = grammar.extended(["s --> s, [c]."])
            extended.save(mended := path.with_name("mended.pl"))
            loaded[mended] = counts(extended, STRINGS)
            Grammar.loads(extended.dumps("ug"), "ug").save(converted := path.with_name("ug.pl"))
            loaded[converted] = loaded[mended]
    expected = phrase_counts([(path, STRINGS) for path in loaded], quiet=False)
    assert sum(map(any, expected)) > 40
    for (path, found), wanted in zip(loaded.items(), expected, strict=True):
        assert list(map(bool, found)) == list(map(bool, wanted)), path.read_text()


def test_what_is_passed_over_is_said_once() -> None:
    text = (
        "s --> n, {show}.\nn --> [a], {nl}.\nshow :- write(x).\n:- run.\n"
        "token --> \\+ [a].\ntokens --> token.\n:- consult(nowhere)."
    )
    grammar = Grammar.loads(text, "dcg")
    assert sorted(warning[:2] for warning in grammar.warnings) == [
        (1, "output"),
        (4, "directive"),
        (5, "left_out"),
        (7, "missing_file"),
    ]
    assert len(grammar.rules) == 2
    with pytest.raises(GramendError, match=r":5: .*negation"):
        Grammar.loads(text, "dcg", start="tokens")


def test_numbers_are_words_and_characters_make_numbers() -> None:
    grammar = Grammar.loads("s --> [N], {number(N), N > 3}.", "dcg")
    assert counts(grammar, [["12"], ["2"], ["x"]]) == [1, 0, 0]
    grammar = Grammar.loads(BASICS + 's(I) --> "(", integer(I), ")".', "dcg")
    assert parse(grammar, [list("(-12)")], trees=1)[0].trees[0].text == "s(-12)"


def test_a_declared_encoding_is_used(tmp_path: Path) -> None:
    latin = ":- encoding(iso_latin_1).\n"
    (tmp_path / "g.pl").write_text(latin + ":- [lex].\ns --> [é], n.", encoding="latin-1")
    (tmp_path / "lex.pl").write_text(latin + "n --> [ça].", encoding="latin-1")
    assert counts(Grammar.load(tmp_path / "g.pl"), [["é", "ça"]]) == [1]


def test_a_change_in_a_part_is_noticed(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("GRAMEND_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "SMALLEST_SOURCE", 0)
    path = written(tmp_path, ":- [lex].\ns --> n.")
    assert Grammar.load(path).words == set()
    for word in "ab":
        written(tmp_path, {"lex.pl": f"n --> [{word}]."})
        assert Grammar.load(path).words == {word}


def test_with_adds_a_file(gramend, tmp_path: Path) -> None:
    written(tmp_path, {"g.pl": "s --> [W], {W in n}.", "lex.pl": ":- op(700, xfx, in).\na in n."})
    assert gramend("parse", "g.pl", "-", "--with", "lex.pl", stdin="a").returncode == 0


def test_check_mentions_another_arity() -> None:
    findings = check(Grammar.loads("s --> n, v(a).\nn(_) --> [a].\nv(a).", "dcg"))
    undefined = [finding.message for finding in findings if finding.kind == "undefined"]
    assert "there is a n//1" in undefined[0] and "there is a v/1" in undefined[1]
