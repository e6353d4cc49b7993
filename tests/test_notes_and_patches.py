"""A repair's notes wherever it is shown, and `learn --diff`."""

import shutil
import subprocess
from dataclasses import replace

import pytest

from farm import CORPUS, DAMAGED
from gramend.cli.main import main
from gramend.grammar import Grammar
from gramend.mending.learned import learned_positions
from gramend.mending.learning import learn
from gramend.report.terminal import mending_lines


def test_notes_are_shown_and_written():
    mending = learn(Grammar.loads(DAMAGED, "fcfg"), CORPUS, jobs=1)
    [repair] = mending.accepted
    mending = replace(mending, accepted=(replace(repair, notes=("Means <x>", "  or y")),))
    assert "    Means <x>" in mending_lines(mending)
    assert "Means &lt;x&gt;" in mending._repr_html_()
    assert f"# Means <x>\n#   or y\n{repair.text}" in mending.mended().text
    assert learned_positions(mending.mended()) == [len(mending.grammar.rules)]


@pytest.mark.parametrize(
    ("tool", "line_end"), [(["patch", "-p1"], "\n"), (["git", "apply"], "\r\n")]
)
def test_the_patch_gives_the_mended_file(tool, line_end, tmp_path, monkeypatch, capfdbinary):
    if not shutil.which(tool[0]):
        pytest.skip(f"{tool[0]} is not installed")
    monkeypatch.chdir(tmp_path)
    text = "\ufeff" + DAMAGED.replace("\n", line_end) + "# café, and no line end"
    (tmp_path / "my farm.fcfg").write_bytes(text.encode())
    (tmp_path / "corpus.txt").write_text("\n".join(CORPUS))
    main(["learn", "my farm.fcfg", "corpus.txt", "--diff", "-o", "mended.fcfg", "--jobs", "1"])
    subprocess.run(tool, input=capfdbinary.readouterr().out, check=True)
    assert (tmp_path / "my farm.fcfg").read_bytes() == (tmp_path / "mended.fcfg").read_bytes()
    assert b"-> TV" in (tmp_path / "my farm.fcfg").read_bytes()
