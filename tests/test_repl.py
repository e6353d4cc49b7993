"""`gramend repl` and prolog/gramend.pl, typed at in a real terminal."""

import os
import signal
from collections.abc import Iterator

import pexpect
import pytest

from conftest import GRAMEND
from gramend import engine
from gramend.files import bundled

GRAMMAR = """% start S
S -> NP[N=?n] VP[N=?n]
VP[N=?n] -> V[N=?n, -OBJ]
NP[N=one] -> 'Zoe' | 'Ivo'
NP[N=many] -> 'geese'
V[N=one, -OBJ] -> 'naps'
V[N=one, +OBJ] -> 'feeds'
"""
PROMPT = r"\?- "


class Toplevel:
    def __init__(self, folder, command):
        self.child = pexpect.spawn(
            command[0],
            list(map(str, command[1:])),
            cwd=folder,
            env=os.environ | {"TERM": "dumb", "HOME": str(folder)},
            encoding="utf-8",
            timeout=60,
            dimensions=(50, 500),
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.greeting = self.read()

    def read(self):
        self.child.expect(PROMPT)
        return self.child.before.replace("\r\n", "\n")

    def ask(self, query):
        """The answer. A query that left a choice point would never get its prompt back."""
        self.child.sendline(query)
        return self.read().partition("\n")[2]


@pytest.fixture
def repl(tmp_path) -> Iterator[Toplevel]:
    (tmp_path / "it's mine.fcfg").write_text(GRAMMAR)
    toplevel = Toplevel(tmp_path, [*GRAMEND, "repl", "it's mine.fcfg"])
    yield toplevel
    toplevel.child.sendline("halt.")
    toplevel.child.expect(pexpect.EOF)
    assert toplevel.child.wait() == 0


def test_looking_at_a_sentence(repl):
    assert "it's mine.fcfg: 7 rules and entries" in repl.greeting
    assert "1 parse\nS\n  NP[N=one] Zoe\n" in repl.ask('parse("Zoe naps").')
    assert "unknown: snores" in repl.ask("parse(['Zoe', snores]).")
    complete, incomplete = repl.ask('chart("Zoe feeds geese").').split("Incomplete edges:")
    assert '2-3    NP[N=many]  "geese"' in complete
    assert "0-1    S -> NP . VP  (rule 1)" in incomplete
    assert '1-3    VP[N=one]  "feeds geese"' in repl.ask("needs(\"Zoe feeds geese\", 'VP').")
    assert "1. feature clash on N" in repl.ask('explain("geese naps").')
    assert "V -> 'feeds' can never apply" in repl.ask("check_grammar.")
    assert "naps" in repl.ask("generate(1).")


def test_a_large_grammar_comes_from_the_cache_and_can_be_changed(tmp_path):
    names = "".join(f"NP[N=one] -> 'name{number}'\n" for number in range(2500))
    (tmp_path / "large.fcfg").write_text(GRAMMAR + names)
    toplevel = Toplevel(tmp_path, [*GRAMEND, "repl", "large.fcfg"])
    assert "2,507 rules and entries" in toplevel.greeting
    assert "1 parse" in toplevel.ask('parse("name2499 naps").')
    (tmp_path / "large.fcfg").write_text(GRAMMAR)
    assert ": 7 rules and entries" in toplevel.ask("reload.")
    toplevel.child.sendline("halt.")
    toplevel.child.expect(pexpect.EOF)


def test_mending_a_grammar(repl, tmp_path):
    count = 'parse("Zoe feeds geese", N).'
    assert "VP[N=one] -> V[N=one, +OBJ] NP[N=many]" in repl.ask(
        'hypothesise("Zoe feeds geese", paper).'
    )
    assert "(2 of 2)" in repl.ask('hypothesise(["Zoe feeds geese", "Ivo feeds Zoe"]).')
    assert "added: " in repl.ask("accept(1).")
    assert "N = 1" in repl.ask(count)
    assert "no longer added" in repl.ask("undo.")
    assert "N = 0" in repl.ask(count)

    repl.ask('add_rule("VP[N=?n, NEW=yes] -> V[N=?n, +OBJ] NP").')
    assert "dropped: VP" in repl.ask('drop_rule("VP -> V").')
    assert "N = 1" in repl.ask(count)
    assert "N = 0" in repl.ask('parse("Zoe naps", N).')
    assert "8  VP[N=?a, NEW=yes]" in repl.ask("rules.")
    assert "dropped: VP" in repl.ask("changes.")

    file = tmp_path / "it's mine.fcfg"
    assert file.read_text() == GRAMMAR
    file.write_text(GRAMMAR + "V[N=many, -OBJ] -> 'honk'\n")
    assert "no longer added: VP[N=?n, NEW=yes]" in repl.ask("reload.")
    assert "N = 1" in repl.ask('parse("geese honk", N).')


def test_mistakes_lose_nothing(repl, tmp_path):
    repl.ask("add_rule(\"NP[N=one] -> 'Una'\").")
    assert "nothing was changed" in repl.ask('add_rule("VP -> [").')
    assert "there is no rule 99" in repl.ask("drop_rule(99).")
    assert "showed no number 4" in repl.ask("accept(4).")
    assert "double quotes" in repl.ask("parse([Zoe, naps]).")
    (tmp_path / "it's mine.fcfg").write_text("S -> [")
    assert "it's mine.fcfg:1: " in repl.ask("reload.")

    repl.child.sendline('format("~w~n", [[busy]]), repeat, fail.')
    repl.child.expect(r"\n\[busy\]")
    repl.child.sendintr()
    assert "interrupted" in repl.read()
    assert "N = 1" in repl.ask('parse("Una naps", N).')


def test_plain_swipl_needs_no_python(tmp_path):
    toplevel = Toplevel(tmp_path, [engine.swipl(), "-q", bundled("prolog/gramend.pl")])
    assert "no grammar is loaded" in toplevel.ask("rules.")
    toplevel.ask(f"load('{bundled('grammars/english.ug')}').")
    toplevel.ask("add_rule(nom:[mor=M] ==> [nom:[mor=s3], nom:[mor=M]]).")
    assert "N = 1" in toplevel.ask("parse([the, office, printers, fail], N).")
    assert "N = 0" in toplevel.ask("parse([the, office, printers, fails], N).")
    toplevel.child.close()


def test_a_faulty_grammar_ends_it_with_one_line(gramend, tmp_path):
    (tmp_path / "g.fcfg").write_text("S -> [")
    done = gramend("repl", "g.fcfg")
    assert done.returncode == 2
    assert done.stderr.startswith("gramend: g.fcfg:1: ")


def test_a_dcg_is_read_and_never_run(gramend, tmp_path):
    (tmp_path / "g.pl").write_text(":- open('ran', write, S), close(S).\ns --> [hi].\n")
    assert "1 parse" in gramend("repl", "g.pl", stdin="parse(hi).\n").stdout
    assert not (tmp_path / "ran").exists()


def test_tightening_a_rule(repl):
    repl.ask('drop_rule(1), add_rule("S -> NP VP").')
    assert "S -> NP VP (line 9) lets it in" in repl.ask('explain("* geese naps").')
    listed = repl.ask('hypothesise(["Zoe naps", "* geese naps"]).')
    assert "(shuts out 1 of 1)\n     was: S -> NP VP" in listed
    assert "dropped: S -> NP VP\nadded: S -> NP[N=" in repl.ask("accept(1).")
    assert "Bad = 0,\nGood = 1" in repl.ask('parse("geese naps", Bad), parse("Zoe naps", Good).')
    assert "Bad = 1" in repl.ask('undo, parse("geese naps", Bad).')
