"""No run loses an edit, a decision or its own results."""

from pathlib import Path

import pytest

from farm import CORPUS, DAMAGED, write_farm
from gramend.cli import learn as learn_command
from gramend.cli.main import main
from gramend.errors import GramendError
from gramend.grammar import Grammar
from gramend.mending.decisions import read_decisions, with_decisions
from gramend.parsing import parse

LEARN = ["learn", "farm.fcfg", "corpus.txt"]
COW = "N[NUM=sg] -> 'cow'\n"
FARM = Path("farm.fcfg")


@pytest.fixture(autouse=True)
def _farm(tmp_path, monkeypatch):
    write_farm(tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def meanwhile(monkeypatch):
    """Have something happen while the learner runs."""

    def arrange(action):
        learn = learn_command.learn
        monkeypatch.setattr(learn_command, "learn", lambda *a, **k: (action(), learn(*a, **k))[1])

    return arrange


@pytest.fixture
def review(monkeypatch):
    """Run a review. A step is an answer, or something to do before the next answer."""

    def run(steps, *options):
        steps = iter([*steps, "q"])

        def answer(_prompt):
            while callable(step := next(steps)):
                step()
            return step

        monkeypatch.setattr("builtins.input", answer)
        return main([*LEARN, "--review", *options])

    return run


def edit(path, old, new):
    return lambda: Path(path).write_text(Path(path).read_text().replace(old, new))


def accepts(path, sentence):
    return parse(Grammar.load(path), sentence)[0].accepted


def test_an_edit_during_learning_is_kept(meanwhile):
    meanwhile(lambda: FARM.write_text(DAMAGED + COW.strip()))
    assert main([*LEARN, "--in-place"]) == 0
    assert accepts(FARM, "a cow likes a hen")


def test_a_half_made_edit_is_left_alone_and_the_repairs_go_elsewhere(meanwhile, capsys):
    meanwhile(lambda: FARM.write_text(DAMAGED + "N[NUM="))
    assert main([*LEARN, "--in-place"]) == 2
    assert FARM.read_text() == DAMAGED + "N[NUM="
    assert "The repairs are in farm.rescued.fcfg" in capsys.readouterr().err
    assert accepts("farm.rescued.fcfg", "a hen likes a hen")


def test_repairs_outlive_their_folder(meanwhile, capsys, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    Path("out").mkdir()
    meanwhile(Path("out").rmdir)
    assert main([*LEARN, "--output", "out/m.fcfg"]) == 2
    printed = capsys.readouterr()
    assert "-> TV" in printed.out
    assert accepts(printed.err.split()[-1], "a hen likes a hen")


@pytest.mark.parametrize(
    "options", [["--in-place"], ["--in-place", "--review"], ["-o", "whole.fcfg"], ["-o", "m.cfg"]]
)
def test_an_output_that_cannot_be_written_is_refused_before_learning(meanwhile, options, capsys):
    meanwhile(lambda: pytest.fail("it learned"))
    for name in "farm.fcfg", "whole.fcfg":
        Path(name).chmod(0o444)
    assert main([*LEARN, *options]) == 2
    assert ("features" if "m.cfg" in options else "read-only") in capsys.readouterr().err
    with pytest.raises(GramendError, match="read-only"):
        Grammar.load("whole.fcfg").save(FARM)
    assert FARM.read_text() == DAMAGED


def test_the_extension_decides_the_notation(review, capsys):
    assert main([*LEARN, "--output", "m.ug"]) == 0
    assert accepts("m.ug", "a hen likes a hen")
    assert review([], "--output", "r.ug") == 2
    assert main(["convert", "farm.fcfg", "r.ug", "--to", "dcg"]) == 2
    assert capsys.readouterr().err.count("notation") == 2
    assert not Path("r.ug").exists()


def test_edits_during_a_review_survive_decisions_and_undoing_them(review):
    steps = [edit(FARM, "'goat'", "'goat' | 'cow'"), "a", edit(FARM, "'hen'", "'hen' | 'pig'")]
    review([*steps, "u"], "--in-place")
    assert accepts(FARM, "a cow eats") and accepts(FARM, "a pig eats")
    assert not accepts(FARM, "a cow likes a pig")


def test_an_editor_that_never_saw_the_decisions_does_not_erase_them(review):
    review(["r", lambda: FARM.write_text(DAMAGED + COW), "r"], "--in-place")
    assert accepts(FARM, "a cow eats")
    assert len(read_decisions(Grammar.load(FARM)).rejected) == 2


def test_an_edit_to_the_decisions_themselves_is_left_alone(review):
    review(["a", edit(FARM, "New rule", "My rule"), "u", "r"], "--in-place")
    assert "My rule" in FARM.read_text()
    assert len(read_decisions(Grammar.load("farm.rescued.fcfg")).rejected) == 1


@pytest.mark.parametrize("options", [[], ["--output", "farm.mended.fcfg"]])
def test_a_review_follows_changes_to_its_grammar(review, options):
    review(["r", "u", "a"], *options)
    for word in "cow", "pig":
        edit(FARM, "'goat'", f"'goat' | '{word}'")()
        assert review([], *options) == 0
        assert accepts("farm.mended.fcfg", f"a {word} likes a hen")


def test_a_review_is_never_erased(review, capsys):
    review(["r"], "--output", "m.fcfg")
    edit("m.fcfg", "'hen'", "'hen' | 'pig'")()
    assert review(["r"], "--output", "m.fcfg") == 0
    saved = Path("m.fcfg").read_text()
    assert "'pig'" in saved and saved.count("Rejected") == 2
    FARM.write_text(DAMAGED + COW)
    assert review([], "--output", "m.fcfg") == 2
    assert main([*LEARN, "--output", "m.fcfg"]) == 2
    assert main(["convert", "farm.fcfg", "m.fcfg"]) == 2
    assert capsys.readouterr().err.count("review saved there") == 2
    assert Path("m.fcfg").read_text() == saved


def test_a_review_without_a_checksum_goes_on(review, capsys):
    earlier = "\n# Marked bad in review: hen a\n# Reviewed with gramend learn --review.\n"
    Path("farm.mended.fcfg").write_text(DAMAGED + earlier)
    review(["a"])
    assert "Continuing" in capsys.readouterr().out
    assert Path("farm.mended.fcfg").read_text().startswith(DAMAGED + earlier)


def test_the_output_of_a_reviewed_grammar_can_be_written_again(review):
    review(["r"], "--in-place")
    assert [main([*LEARN, "--output", "m.fcfg"]) for _ in range(2)] == [0, 0]


def test_decisions_are_read_back():
    grammar = with_decisions(Grammar.load(FARM), ["VP ->\n  TV NP"], [("hen", "a")])
    decisions = read_decisions(grammar)
    assert decisions.rejects("VP -> TV  NP") and not decisions.rejects("VP -> TV")
    assert decisions.bad == (("hen", "a"),)


@pytest.mark.parametrize(("own", "other"), [("utf-8", "latin-1"), ("latin-1", "utf-16")])
def test_each_file_has_its_own_encoding(own, other):
    text = DAMAGED + "N[NUM=sg] -> 'bête'\n"
    FARM.write_text(text, own)
    Path("corpus.txt").write_text("\n".join([*CORPUS, "a bête eats", "a zèbre eats"]), other)
    Path("bad.txt").write_text("two zèbre eat", "utf-32")
    encodings = ["--grammar-encoding", own, "--encoding", other, "--reject-encoding", "utf-32"]
    assert main([*LEARN, "--in-place", "--reject", "bad.txt", *encodings]) == 0
    added = FARM.read_text(own).removeprefix(text)
    assert "-> 'zèbre'" in added and "'bête'" not in added
