"""`gramend induce`, and the files that it reads."""

import json

import pytest

from gramend.errors import GramendError
from gramend.strings.examples import Example, Sample, read_sample
from gramend.strings.induction import induce


def test_the_written_grammar_parses(gramend, tmp_path):
    (tmp_path / "yes.txt").write_text("".join("ab" * n + "\n" for n in range(1, 11)))
    (tmp_path / "no.txt").write_text("a\nb\nba\naba\nabb\naab\nbab\nababa\naa\nbb\n")
    done = gramend("induce", "yes.txt", "--reject", "no.txt", "--chars", "--output", "ab.cfg")
    assert "merge, 4 held-out strings" in done.stdout
    assert "majority baseline" in done.stdout
    parsed = gramend("parse", "ab.cfg", "-", "--json", stdin="a b " * 15 + "\na b a\n")
    assert [json.loads(line)["parses"] for line in parsed.stdout.splitlines()] == [1, 0]


def test_an_input_is_never_overwritten(gramend, tmp_path):
    (tmp_path / "yes.txt").write_text("the dog\n")
    done = gramend("induce", "yes.txt", "--output", "yes.txt")
    assert (done.returncode, (tmp_path / "yes.txt").read_text()) == (2, "the dog\n")


def test_held_out_strings_are_unseen():
    words = [f"w{number}" for number in range(20)]
    result = induce(Sample.of(words * 2, [f"x {word}" for word in words] * 3), "1")
    assert (result.training.q, result.held_out.recall, result.held_out.total) == (1, 0, 20)
    assert result.majority.q == result.held_out.q == 0.6


def sample_from(tmp_path, content: str, **options) -> Sample:
    (tmp_path / "strings.txt").write_bytes(content.encode())
    return read_sample(tmp_path / "strings.txt", **options)


def test_lines_as_people_save_them(tmp_path):
    sample = sample_from(tmp_path, "\ufeff a b \r\n\r\nε\r\nc\td", characters=True)
    assert [example.symbols for example in sample.positive] == [("a", "b"), (), ("c", "d")]


def test_tags_are_read_only_if_most_words_have_one(tmp_path):
    tagged = Example(("the", "1/2"), ("DT", "NUM"))
    assert sample_from(tmp_path, "the/DT 1/2/NUM\n").positive == [tagged]
    assert sample_from(tmp_path, "a/DT b/NN :)/NFP\n").positive[0].tags == ("DT", "NN", "NFP")
    assert sample_from(tmp_path, "in/to town\n").positive == [Example(("in/to", "town"))]


def test_abbadingo(tmp_path):
    sample = sample_from(tmp_path, "4 2\n1 2 0 1\n0 1 1\n1 0\n-1 1 0\n")
    assert sample == Sample.of(["01", ""], ["1"], characters=True)


def test_binary_strings_are_not_taken_for_abbadingo(tmp_path):
    assert len(sample_from(tmp_path, "1 0\n1 1 0\n1 0\n").positive) == 3


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("3 2\n1 1 0\n0 1 1\n1 3 0\n", ":4: an Abbadingo line is"),
        ("3 2\n1 1 0\n0 1 1\n", ":1: the header promises 3 strings"),
        ("a\n" + "b " * 10_001, ":2: over 10,000 words"),
        ("the/DT dog/NN\na/DT cat\n", ":2: 'cat' is not word/TAG"),
    ],
    ids=["length", "count", "too long", "untagged"],
)
def test_faults_name_their_line(tmp_path, content, message):
    with pytest.raises(GramendError, match=message):
        sample_from(tmp_path, content)


def test_comments_are_skipped_and_starred_lines_are_negative(tmp_path):
    sample = sample_from(tmp_path, "# a note\nit rains, now\n* rains it\n0: it it\n", tokenize=True)
    assert sample == Sample.of(["it rains , now"], ["rains it", "it it"])


def test_the_extension_decides_the_notation(gramend, tmp_path):
    (tmp_path / "yes.txt").write_text("the/DT dog/NN ,/, its/PRP$ bone/NN\n")
    for name in ("out.pl", "out.dcg", "out.ug", "out.fcfg"):
        assert gramend("induce", "yes.txt", "--method", "merge", "-o", name).returncode == 0
        assert gramend("test", name, "-", stdin="the bone , its dog\n* dog the\n").returncode == 0
    assert "-->" in (tmp_path / "out.dcg").read_text()
    refused = gramend("induce", "missing.txt", "--algorithm", "1", "-o", "out.xyz")
    assert (refused.returncode, "out.xyz" in refused.stderr) == (2, True)


def test_the_reported_template(gramend, shared):
    folder = shared / "reports" / "induce-template"
    gramend("induce", folder / "sentences.txt", "-o", "template.cfg")
    assert gramend("test", "template.cfg", folder / "unseen.txt").returncode == 0
