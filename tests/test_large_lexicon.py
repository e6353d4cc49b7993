"""A lexicon large enough to be packed is the same grammar as one that is not."""

import pytest

from gramend.diagnosis.causes import hints
from gramend.diagnosis.findings import check
from gramend.errors import GramendError
from gramend.grammar import Grammar
from gramend.parsing import parse

SIZE = 10_450
HEAD = "% start S\nS[SEM=(?a + ?b)] -> N[NUM=?n, SEM=?a] V[NUM=?n, SEM=?b]\n"
BULK = "".join(f"N[NUM=sg, SEM=(n)] -> 'noun{number}'\n" for number in range(SIZE))
TAIL = """V[NUM=sg, SEM=(v)] -> 'sings' | "naps"
V[NUM=sg, SEM=(v)] -> 'hums' | 'hums'
N[NUM=?n, SEM=?s] -> 'old' N[NUM=?n, SEM=?s]
N[ NUM=sg,SEM=(n) ] -> 'noun3' | 'noun10400'
N[NUM=pl, SEM=(n)] -> 'noun10400' | 'zèbre'
N[NUM=sg, SEM=(m)] -> 'noun10400'
"""
TEXT = HEAD + BULK + TAIL
SENTENCES = ["noun3 sings", "old noun10400 hums", "noun10449 naps", "zèbre sings", "noun1 signs"]


@pytest.fixture(autouse=True)
def _cache(tmp_path, monkeypatch):
    Grammar.loads("S -> 'a'", "cfg")  # Prolog's own code is cached elsewhere.
    monkeypatch.setenv("GRAMEND_CACHE", str(tmp_path))


def test_packed_entries_parse_and_keep_their_places():
    # A comment sends a line through the plain reader.
    plain = Grammar.loads(TEXT.replace("'\n", "' #\n").replace('"\n', '" #\n'), "fcfg")
    expected = parse(plain, SENTENCES, trees=3)
    assert [result.parses for result in expected] == [1, 2, 1, 0, 0]
    for _ in "compiled", "cached":
        packed = Grammar.loads(TEXT, "fcfg")
        results = parse(packed, SENTENCES, trees=3)
        assert results == expected
        assert hints(packed, results[-1])[0].spellings == ("sings",)
        assert packed.handle_for([["noun3"]]) != packed.handle
    assert parse(packed, "noun10222 sings")[0].parses == 1
    assert packed.words == plain.words
    assert [rule._replace(span=0) for rule in packed.rules[-12:]] == [
        rule._replace(span=0, text=rule.text.removesuffix(" #")) for rule in plain.rules[-12:]
    ]
    assert check(packed) == check(plain)


def test_the_same_in_a_ug_file():
    entries = "".join(f"n:[num=or(sg,pl)] ==> [noun{number}].\n" for number in range(SIZE))
    text = f"s:[] ==> [n:[num=N], v:[num=N]].\n{entries}lex([hum, nap], v:[num=pl]).\n"
    results = parse(Grammar.loads(text, "ug"), ["noun10449 nap", "nap noun1"], trees=1)
    assert [result.parses for result in results] == [1, 0]
    assert [child.rule for child in results[0].trees[0].children] == [SIZE, SIZE + 2]


def test_packed_entries_keep_their_probabilities():
    entries = "".join(f"N -> 'noun{number}' [0.00005]\n" for number in range(SIZE))
    grammar = Grammar.loads(f"S -> N [1.0]\n{entries}N -> 'a' [0.25] | 'b'[.125]\n", "pcfg")
    results = parse(grammar, ["noun10449", "b"], best=True)
    assert [result.probabilities[0] for result in results] == pytest.approx([0.00005, 0.125])
    assert grammar.handle_for([["b"]]) != grammar.handle


def test_the_same_in_a_dcg():
    facts = "".join(f"noun(noun{number}, sg).\n" for number in range(SIZE))
    text = f"s --> n(N), v(N).\nn(N) --> [W], {{noun(W, N)}}.\n{facts}v(sg) --> [naps].\n"
    grammar = Grammar.loads(text, "dcg")
    results = parse(grammar, ["noun10449 naps", "naps noun1"], trees=1)
    assert [result.parses for result in results] == [1, 0]
    assert grammar.handle_for([["naps"]]) != grammar.handle
    assert grammar.rule(results[0].trees[0].children[1].rule).text == "v(sg) --> [naps]."


@pytest.mark.parametrize("line", ["N[NUM=] -> 'x'", "N[SEM=<(>] -> 'x'"])
def test_a_fault_among_packed_entries_has_its_line(line):
    with pytest.raises(GramendError, match=f":{SIZE + 3}: "):
        Grammar.loads(HEAD + BULK + line, "fcfg")
