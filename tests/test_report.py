"""Pages as a real browser lays them out, notebook displays, and differences between rules."""

import html
import json
import os
import shutil
import subprocess

import pytest

from farm import CORPUS, DAMAGED, FAILING, GRAMMAR, write_farm
from gramend.grammar import Grammar
from gramend.mending.learning import learn
from gramend.mending.results import Hypothesis
from gramend.parsing import parse
from gramend.report.difference import difference, edit_text
from gramend.report.shapes import rule_shape
from gramend.report.terminal import rule_lines

MARKUP = "<img/src=x>&amp;</svg><script>"
MEASURE = """
const page = document.querySelector("iframe").contentDocument;
const all = selector => [...page.querySelectorAll(selector)];
const box = node => node.getBoundingClientRect();
const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const labels = all("svg text").map(box);
document.querySelector("pre").textContent = JSON.stringify({
  text: page.body.innerText,
  foreign: all("script, img, link, a").length,
  too_wide: page.documentElement.scrollWidth > page.documentElement.clientWidth,
  overlaps: labels.filter(a => labels.some(b => a !== b && meet(a, b))).length,
  bars: all(".bar").map(bar => box(bar).width / box(bar.parentNode).width),
  marked: all("svg text.new").map(node => node.firstChild.data),
  matrices: all(".matrix").length,
  changed: all(".changed").map(node => node.textContent),
  needs: all(".need").map(node => node.textContent),
});
"""


@pytest.fixture
def browse(tmp_path):
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
    flags += ["--disable-background-networking", "--disable-component-update"]
    flags += [f"--user-data-dir={tmp_path / 'profile'}", *["--no-sandbox"] * (os.geteuid() == 0)]

    def measure(name):
        page = html.escape((tmp_path / name).read_text())
        frame = tmp_path / "frame.html"
        frame.write_text(
            f'<meta charset="utf-8"><pre></pre><iframe width="700" srcdoc="{page}"></iframe>'
            f"<script>onload = () => {{{MEASURE}}}</script>"
        )
        command = [chromium, *flags, "--dump-dom", frame.as_uri()]
        dom = subprocess.run(command, capture_output=True, check=True, timeout=120).stdout
        return json.loads(html.unescape(dom.decode().partition("<pre>")[2].partition("</pre>")[0]))

    return measure


def test_the_page_of_learn(gramend, browse, tmp_path):
    (tmp_path / "g.fcfg").write_text(DAMAGED.replace("goat'", f"{MARKUP}'"))
    corpus = "\n".join(CORPUS).replace("goats", "hens").replace("goat", MARKUP)
    gramend("learn", "g.fcfg", "-", "--report", "page.html", stdin=corpus)
    seen = browse("page.html")
    assert MARKUP in seen["text"]
    assert (seen["foreign"], seen["too_wide"], seen["overlaps"]) == (0, False, 0)
    before = 1 - len(FAILING) / len(CORPUS)
    assert seen["bars"] == pytest.approx([before, 1], abs=0.01)
    assert seen["marked"][0].startswith("VP")
    assert seen["matrices"] >= 2
    assert any("VP" in labels for labels in seen["needs"])


def test_the_page_marks_what_a_tightening_changes(gramend, browse, tmp_path):
    (tmp_path / "g.fcfg").write_text(GRAMMAR.replace("Det[NUM=?n]", "Det"))
    corpus = "\n".join([*CORPUS, "* a hens sleep", "* these goat eats"])
    gramend("learn", "g.fcfg", "-", "--report", "page.html", stdin=corpus)
    seen = browse("page.html")
    assert "In the place of line 3" in seen["text"]
    assert (seen["changed"], seen["too_wide"]) == (["NUM", "1"], False)


def test_the_page_of_experiment(gramend, browse, tmp_path):
    write_farm(tmp_path)
    gramend("experiment", "whole.fcfg", "corpus.txt", "--remove", "3", "--report", "page.html")
    seen = browse("page.html")
    assert "1 of 1 case restored" in seen["text"]
    assert seen["bars"] == pytest.approx([1, 1, 0, 0, 0, 0, 0], abs=0.01)
    assert not seen["too_wide"]


def test_notebook_displays():
    grammar = Grammar.loads(GRAMMAR, "fcfg")
    assert grammar._repr_html_().count('class="rule"') == 4
    assert parse(grammar, "a hen eats", trees=1)[0].trees[0]._repr_html_().count("<line") == 7
    assert "1. VP -&gt; TV NP" in learn(grammar.without([3]), CORPUS)._repr_html_()


@pytest.mark.parametrize(
    ("rule", "edits"),
    [
        ("A[F=?q, G=1] -> B[F=?q, H=[K=x]] C", []),
        ("A[F=?q, G=2] -> B[F=?q] C", ["mother A: G=2 (was 1)", "daughter 1 B: any H.K"]),
        ("A[F=?q, G=1] -> B[F=?q, H=[K=x]]", ["without its daughter 2 C"]),
        ("A[F=?q, G=1] -> 'w' B[F=?q, H=[K=x]] C", ["new daughter 1 'w'"]),
        (
            "A[F=?q, G=?r] -> B[F=?q, H=[K=?r]] C",
            ["mother A: G=?new2 (was 1)", "daughter 1 B: H.K=?new2 (was x)"],
        ),
    ],
)
def test_differences(rule, edits):
    grammar = Grammar.loads(f"A[F=?v, G=1] -> B[F=?v, H=[K=x]] C\n{rule}\n", "fcfg")
    found = difference(rule_shape(grammar, 1, full=True), rule_shape(grammar, 0, full=True))
    assert list(map(edit_text, found)) == edits


def test_a_large_rule_is_shown_as_a_difference():
    features = ", ".join(f"F{number}=v" for number in range(70))
    grammar = Grammar.loads(f"A[{features}] -> B[G=x]\nB[G=y] -> 'b'\n", "fcfg")
    large = Hypothesis(f"A[{features}] -> B[G=y]", "A -> B", "relaxation", (), 1.0, nearest=0)
    assert rule_lines(grammar, large) == [
        "A -> B",
        "like line 1 (A -> B), but",
        "  daughter 1 B: G=y (was x)",
    ]
    assert rule_lines(grammar, large, full=True) == [large.text]
