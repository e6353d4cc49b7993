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
        "1. owls hoot\n2) we sleep\n",
        "ow\u00adls hoot\u200b\n\ufeffwe sleep\n",
        "id,sentence\n1,owls hoot\n2,we sleep\n",
        'Night life;;\n;;\nText;by;day\n"owls hoot";Ann Lee;2\nwe sleep;Bo;3\n',
        'id\ttext\n1\t"owls\nhoot"\n2\twe sleep\n',
        "s1,owls hoot\ns2,we sleep\n",
        "Nr\tSatz\n4\towls hoot\n9\twe sleep\n",
        row("1", "owls hoot") + "\n" + row("1", "we sleep"),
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


def test_a_remark_in_brackets_does_not_make_a_file_of_lists(tmp_path):
    entries = read(tmp_path, "we sleep\n[applause].\n")
    assert [entry.words for entry in entries] == [("we", "sleep"), ("[applause].",)]


@pytest.mark.parametrize(
    "content", ["1, 2 go\n2, 3 go\n", "1 , a b\n2 , a b\n", "call, text\nwe go\n", "1,2\n3,4\n"]
)
def test_commas_alone_make_no_table(tmp_path, content):
    assert [" ".join(entry.words) for entry in read(tmp_path, content)] == content.splitlines()


def test_a_chosen_column_and_no_table_at_all(tmp_path):
    table = 'en,de\n"go, now",geh nun\n* go go,geh geh\n'
    assert read(tmp_path, table, "c.csv", column="EN") == [
        Entry(("go,", "now"), 2),
        Entry(("go", "go"), 3, True),
    ]
    assert read(tmp_path, "a b,c d\n", "c.csv", column="2") == [Entry(("c", "d"), 1)]
    assert read(tmp_path, "1,a b\n", "c.csv", verbatim=True) == [Entry(("1,a", "b"), 1)]


def test_quoted_words_in_lists(tmp_path):
    [entry] = read(tmp_path, r"*['Ann','isn''t',',','o\'clock',don't].")
    assert entry == Entry(("Ann", "isn't", ",", "o'clock", "don't"), 1, True)


def test_tokenize(tmp_path):
    expected = "“ Well , don't go at 9.30 p.m. ( re-book ) ... ” ¿ किताबें ?"
    assert tokenize("“Well, don't go at 9.30 p.m. (re-book)...” ¿किताबें?") == tuple(expected.split())
    assert read(tmp_path, "*Go, now!", tokenize=True) == [Entry(("Go", ",", "now", "!"), 1, True)]


def test_a_code_fence_is_no_sentence(tmp_path):
    assert read(tmp_path, "```text\na b\n```\n") == [Entry(("a", "b"), 2)]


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
        ("a b,c d\ne f,g h\n", "c.csv", r"c\.csv:1: .*--column"),
        ("frase\na b\nc d\n", "c.csv", r"c\.csv:1: .*heading or a sentence"),
        ("id\n1\n2\n", "c.csv", r'c\.csv:1: the only column, "id"'),
        ("id,text\n1,\n2,\n", "c.csv", r"c\.csv:2: column 2 has no sentence"),
        ("id,text\n1,a, b\n", "c.csv", r"c\.csv:2: more than the 2 cells"),
        ('id,text\n1,"a b\n2,c\n', "c.csv", r"c\.csv:2: cannot read this row"),
        ("x\t1\ta b\nx\t0\tb a\n", "c.tsv", r"c\.tsv:1: column 2 .* bad"),
    ],
    ids=lambda value: repr(value[:20]),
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
