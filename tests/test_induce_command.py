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


def test_tags_are_read_only_if_every_word_has_one(tmp_path):
    tagged = Example(("the", "1/2"), ("DT", "NUM"))
    assert sample_from(tmp_path, "the/DT 1/2/NUM\n").positive == [tagged]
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
        ("a\n" + "b " * 10_001, ":2: a string may have at most"),
    ],
    ids=["length", "count", "too long"],
)
def test_faults_name_their_line(tmp_path, content, message):
    with pytest.raises(GramendError, match=message):
        sample_from(tmp_path, content)
