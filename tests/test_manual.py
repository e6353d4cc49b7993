"""The manual's examples, each page in a folder of its own.

Three kinds of fenced block count:
- one whose opening line ends in a file name (```text corpus.txt) is written to that file;
- a `console` block is run command by command, and must print what it shows, where `...` stands
  for any text, and what follows a review's prompt is typed;
- a `pycon` block is a doctest.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: (\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
TYPED = re.compile(r"(?:(?<=\[\?\] > )|(?<=\[q\]uit > ))(.*\n)")
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
WITH_EXAMPLES = [page for page in PAGES if re.search("```(console|pycon)", page.read_text("utf-8"))]


def run_console(block: str) -> None:
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, shown in COMMAND.findall(block):
        done = subprocess.run(
            command,
            shell=True,
            input="".join(TYPED.findall(shown)),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | {"PATH": path, "COLUMNS": "100"},
            timeout=120,
        )
        matches = doctest.OutputChecker().check_output(TYPED.sub("", shown), done.stdout, FLAGS)
        assert matches, f"$ {command}\n{done.stdout}"
        assert done.returncode in (0, 1), f"$ {command}\n{done.stdout}"


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in "grammars", "corpora":
        Path(folder).symlink_to(ROOT / folder)
    names = {}
    for language, file, block in BLOCK.findall(page.read_text("utf-8")):
        if file:
            Path(file).write_text(block, "utf-8")
        elif language == "console":
            run_console(block)
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            assert (
                not doctest.DocTestRunner(optionflags=FLAGS).run(example, clear_globs=False).failed
            )
            names = example.globs


def test_links_lead_to_files():
    links = [
        (page, target)
        for page in [*PAGES, ROOT / "CONTRIBUTING.md", ROOT / "benchmarks/README.md"]
        for target in re.findall(r"\]\(([\w./-]+\.\w+|LICENSE)[#)]", page.read_text("utf-8"))
    ]
    assert links
    assert [(page.name, to) for page, to in links if not (page.parent / to).exists()] == []
