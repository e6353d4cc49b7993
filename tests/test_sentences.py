"""Sentence files in each format, and as people save them."""

from pathlib import Path

import pytest

from gramend.corpus.sentences import MAX_WORDS, Entry, as_sentences, read_corpus, tokenize
from gramend.errors import GramendError


def read(tmp_path: Path, content: str | bytes, name: str = "c.txt", **options) -> list[Entry]:
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_corpus(path, **options)


def row(identifier: str, form: str) -> str:
    return "\t".join([identifier, form, *"_" * 8]) + "\n"


@pytest.mark.parametrize(
    "content",
    [
        "owls hoot\nwe sleep\n",
        "\ufeffowls hoot\r\nwe sleep",
        "owls hoot\rwe sleep\r",
        "\n  owls \t hoot  \n\n# a note\nwe\u00a0sleep\n\n",
        b"# caf\xe9\nowls hoot\nwe sleep\n",
        "1: owls hoot\n12:we sleep\n",
        "1 : owls hoot\n0 : we sleep\n",
        "% a note\n[owls,hoot]. [ we , 'sleep' ]. % two on a line\n",
        "# text = x\n"
        + row("1-2", "owlshoot")
        + row("1", "owls")
        + row("2", "hoot")
        + "\n"
        + row("1", "we")
        + row("1.1", "do")
        + row("2", "sleep"),
    ],
)
def test_every_form_gives_the_same_words(tmp_path, content):
    assert [entry.words for entry in read(tmp_path, content)] == [("owls", "hoot"), ("we", "sleep")]


def test_stars_counts_and_lines(tmp_path):
    entries = read(tmp_path, "2: a b\n\n* b a\n*b\n0: a\nc\n")
    assert entries == [
        Entry(("a", "b"), 1, False, 2),
        Entry(("b", "a"), 3, True),
        Entry(("b",), 4, True),
        Entry(("a",), 5, False, 0),
        Entry(("c",), 6),
    ]
    assert [entry.grammatical for entry in entries] == [True, False, False, False, True]


def test_words_that_only_look_like_a_format_stay_words(tmp_path):
    entries = read(tmp_path, "[ a ] b\n10:30 is late\n3 : 1 won\n")
    assert [" ".join(entry.words) for entry in entries] == ["[ a ] b", "10:30 is late", "3 : 1 won"]


def test_quoted_words_in_lists(tmp_path):
    [entry] = read(tmp_path, r"*['Ann','isn''t',',','o\'clock',don't].")
    assert entry == Entry(("Ann", "isn't", ",", "o'clock", "don't"), 1, True)


def test_tokenize(tmp_path):
    expected = "“ Well , don't go at 9.30 p.m. ( re-book ) ... ” ¿ किताबें ?"
    assert tokenize("“Well, don't go at 9.30 p.m. (re-book)...” ¿किताबें?") == tuple(expected.split())
    assert read(tmp_path, "*Go, now!", tokenize=True) == [Entry(("Go", ",", "now", "!"), 1, True)]


def test_a_named_encoding(tmp_path):
    assert read(tmp_path, "él va".encode("utf-16"), encoding="utf-16")[0].words == ("él", "va")


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (b"a\ncaf\xe9\n", "c.txt", r"c\.txt:2: .*--encoding"),
        ("a b".encode("utf-16-le"), "c.txt", r"c\.txt:1: .*--encoding"),
        ("[a,b].\n[a,b\n", "c.txt", r"c\.txt:2: expected a list"),
        ("A title\n[a,b].\n", "c.txt", r"c\.txt:1: expected a list"),
        ("1 a _ _\n", "c.conllu", r"c\.conllu:1: CoNLL-U has 10 columns"),
        ("a " * (MAX_WORDS + 1), "c.txt", r"c\.txt:1: over 10,000 words"),
    ],
    ids=["latin-1", "utf-16", "open list", "title", "spaces for tabs", "no line ends"],
)
def test_errors_name_the_line(tmp_path, content, name, message):
    with pytest.raises(GramendError, match=message):
        read(tmp_path, content, name)


def test_a_lone_text_is_one_sentence():
    assert (
        as_sentences("a b") == as_sentences(["a b"]) == as_sentences([["a", "b"]]) == [("a", "b")]
    )


def test_public_files(shared):
    suite = read_corpus(shared / "data/grammars/atis_sentences.txt")
    assert len(suite) == 98
    assert all(entry.parses is not None for entry in suite)
    treebank = read_corpus(shared / "data/ud-atis/en_atis-ud-dev.conllu")
    plain = read_corpus(shared / "data/ud-atis/dev.txt")
    assert [(*entry.words, ".") for entry in treebank] == [entry.words for entry in plain]
