"""Home Assistant's voice templates. hassil judges what is read and what is written."""

import json
import subprocess
import sys
from random import Random

import hassil
import pytest
import yaml

import gramend
from gramend import GramendError, Grammar
from gramend.cli.main import main

HOME = """\
# A small home.
language: en
intents:
  TurnOn:
    data:
      - sentences:
          - "(turn|switch) on [<the>] {name}"  # the usual way
          - '(turn|switch) [<the>] {name} on'

      # All the lights of a room
      - sentences:
          - turn on [<the>] <light> in [<the>] {area}
        slots:
          domain: light
      - sentences: ["lights on"]
        slots: {domain: light}
        requires_context:
          area: {slot: true}
  TurnOff:
    data:
      - sentences:
          - "(turn|switch) off [<the>] {name}"
          - "kill [<the>] {name}"
          - "turn off [<the>] <light> in [<the>] {area}"
  Dim:
    data:
      - sentences:
          - "dim [<the>] {name} to {level}[%| percent]"
          - "make [<the>] {name} {color}"
        requires_context: {domain: light}
  AddItem:
    data:
      - sentences:
          - "(add {item};to my list)"
  Empty:
    data: []
lists:
  name:
    values:
      - {in: "desk lamp", out: Lamp, context: {domain: light}}
      - {in: "fan", out: Fan, context: {domain: fan}}
  area:
    values: [kitchen, hall]
  color:
    values:
      - in: red
        out: red
  level:
    range: {from: 0, to: 20}
  item:
    wildcard: true
expansion_rules:
  the: (the|my)
  light: (light[s]|lighting)
skip_words: [please, can you]
"""

CHINESE = """\
language: zh-CN
settings: {ignore_whitespace: true}
intents:
  TurnOn:
    data:
      - sentences:
          - "[请](打开|开){name}"
          - "把{name}(打开|开)"
lists:
  name:
    values: [卧室灯, 风扇]
"""


def heard(text, sentence, **context):
    intents = hassil.Intents.from_dict(yaml.safe_load(text) if isinstance(text, str) else text)
    return meant(intents, sentence, context)


def meant(intents, sentence, context):
    found = hassil.recognize_best(sentence, intents, intent_context=context, best_slot_name="name")
    values = {name: one.value for name, one in found.entities.items()} if found else {}
    slots = {name: one.strip() if isinstance(one, str) else one for name, one in values.items()}
    return found and (found.intent.name, slots)


def said(sentence, intent, context=None, **slots):
    return {"sentence": sentence, "intent": intent, "slots": slots, "context": context or {}}


def learned(*examples, text=HOME, **options):
    return gramend.learn(Grammar.loads(text, "hassil"), examples, **options)


def new_lines(mending):
    old = mending.grammar.text.splitlines()
    return [line.strip() for line in mending.mended().text.splitlines() if line not in old]


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    """The command, in this process, beside home.yaml. It gives the status and all the output."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "home.yaml").write_text(HOME, "utf-8")

    def command(*arguments, examples=(), typed=""):
        lines = (one if isinstance(one, str) else json.dumps(one) for one in examples)
        (tmp_path / "said.txt").write_text("\n".join(lines), "utf-8")
        answers = iter(typed.split("\n"))
        monkeypatch.setattr("builtins.input", lambda prompt: next(answers, "q"))
        return main(arguments), "".join(capfd.readouterr())

    return command


@pytest.mark.parametrize("text", [HOME, CHINESE], ids=["spaced", "unspaced"])
def test_meanings_are_hassils_on_random_sentences(text):
    grammar, random = Grammar.loads(text, "hassil"), Random(0)
    sentences = [list(words) for words in gramend.generate(grammar, 120)]
    extras = ["please", "can you", "ON", "the", "five", "-", "?", "7", "灯", "my-list"]
    for words in list(sentences):
        at = random.randrange(len(words))
        sentences.append([*words[:at], random.choice(extras), *words[at + random.randrange(2) :]])
    records = [
        {
            "sentence": random.choice("     -").join(words),
            "context": random.choice([{}, {"area": "x"}]),
        }
        for words in sentences
    ]
    intents = hassil.Intents.from_dict(yaml.safe_load(text))
    wanted = [meant(intents, one["sentence"], one["context"]) for one in records]
    assert [result.meaning for result in gramend.parse(grammar, records)] == wanted
    assert 0.3 < sum(map(bool, wanted)) / len(wanted) < 0.95


@pytest.mark.parametrize(
    ("example", "lines"),
    [
        (
            said("flip on the fan", "TurnOn", name="Fan"),
            [
                '- "(turn|switch|flip) on [<the>] {name}"  # the usual way',
                "- '(turn|switch|flip) [<the>] {name} on'",
            ],
        ),
        (
            said("dim my desk lamp down to 5%", "Dim", name="Lamp", level=5),
            ['- "dim [<the>] {name} [down] to {level}[%| percent]"'],
        ),
        (
            said("dim to 5% my desk lamp", "Dim", name="Lamp", level=5),
            ['- "dim ([<the>] {name};to {level}[%| percent])"'],
        ),
        (
            said("make my desk lamp crimson", "Dim", name="Lamp", color="red"),
            ["- in: (red|crimson)"],
        ),
        (
            said("turn on the bulbs in the hall", "TurnOn", area="hall", domain="light"),
            ["light: (light[s]|lighting|bulbs)"],
        ),
    ],
    ids=["alternative", "optional", "permutation", "value", "rule"],
)
def test_each_repair_changes_only_its_own_words(example, lines):
    mending = learned(example)
    assert new_lines(mending) == lines
    assert len(mending.mended().text.splitlines()) == len(HOME.splitlines())
    assert heard(mending.mended().text, example["sentence"]) == (
        example["intent"],
        example["slots"],
    )


def test_a_repair_says_how_many_sentences_it_adds():
    [repair] = learned(said("flip on the fan", "TurnOn", name="Fan")).accepted
    assert repair.adds == 6  # Two templates, each with `the`, `my` or neither.
    assert "adds up to 6 sentences" in "\n".join(repair.notes)


@pytest.mark.parametrize("intent", ["Empty", "Unheard", "TurnOff"])
@pytest.mark.parametrize("form", ["yaml", "crlf", "json"])
def test_a_new_block_has_the_rules_the_fixed_slots_and_the_context(intent, form, tmp_path):
    texts = {
        "yaml": HOME,
        "crlf": "\ufeff" + HOME.replace("\n", "\r\n"),
        "json": json.dumps(yaml.safe_load(HOME), indent=2),
    }
    path = tmp_path / ("home.json" if form == "json" else "home.yaml")
    path.write_bytes(texts[form].encode())
    example = said("rest my lights now", intent, {"area": "hall"}, area="hall", mode="on")
    text = gramend.learn(Grammar.load(path), example).mended().text
    data = json.loads(text) if form == "json" else yaml.safe_load(text)
    assert heard(data, "rest the lighting now", area="x") == (intent, {"area": "x", "mode": "on"})
    assert not heard(data, "rest the lighting now")
    assert text.count("\r") == text.count("\n") * (form == "crlf")


def test_an_ending_and_a_language_without_spaces():
    mending = learned(said("turn off the lights in halls", "TurnOff", area="hall"))
    assert mending.accepted[0].text.endswith("{area}[s]")
    mending = learned(said("请启动风扇", "TurnOn", name="风扇"), text=CHINESE)
    assert new_lines(mending) == ['- "[请](打开|开|启动){name}"', '- "把{name}(打开|开|启动)"']
    assert heard(mending.mended().text, "启动卧室灯") == ("TurnOn", {"name": "卧室灯"})


def test_no_sentence_is_taken_from_another_intent():
    """`kill` with any name would be the cheapest repair, and would win for the other intent."""
    mending = learned(said("kill our fan", "Dim", name="Fan"), said("kill fan", "Dim", name="Fan"))
    text = mending.mended().text
    assert not mending.unexplained
    assert heard(text, "kill my desk lamp") == ("TurnOff", {"name": "Lamp"})
    assert heard(text, "kill the fan") == ("TurnOff", {"name": "Fan"})


def test_sentences_that_must_fail_stay_out():
    mending = learned(said("flip on the fan", "TurnOn", name="Fan"), reject=["flip the fan on"])
    assert heard(mending.mended().text, "flip on my desk lamp")
    assert not heard(mending.mended().text, "flip the fan on")


def test_what_an_alias_shares_is_left_alone():
    text = "language: en\nintents:\n  A:\n    data:\n    - sentences: &both [go home now]\n"
    text += "      requires_context: {x: 1}\n  B:\n    data:\n    - sentences: *both\n"
    mended = learned(said("run home now", "A", {"x": 1}), text=text).mended().text
    assert heard(mended, "run home now", x=1) == ("A", {})
    assert not heard(mended, "run home now")


def test_a_log_gets_guesses_where_one_intent_is_nearest():
    log = "dim my desk lamp down to 5%", "turn around the lights in the hall", "sing a song"
    mending = learned(*log)
    [guess], [doubt] = mending.accepted, mending.doubtful
    assert 'Guessed, as no intent was given: Dim(level=5, name="Lamp")' in guess.notes
    assert doubt.mends == (tuple(log[1].split()),)
    assert "As near: Turn" in doubt.notes[-1]
    assert sorted(map(" ".join, mending.unexplained)) == sorted(log[1:])
    assert [gap.guess for gap in mending.todo].count(doubt) == 1


FLIP = said("flip on the fan", "TurnOn", name="Fan")
CRIMSON = said("make my desk lamp crimson", "Dim", name="Lamp", color="red")


def test_the_output_the_patch_the_additions_and_the_report(run, tmp_path):
    files = "--output", "new.yaml", "--additions", "more.yaml", "--report", "page.html"
    status, shown = run(
        "learn", "home.yaml", "said.txt", *files, "--diff", examples=[FLIP, CRIMSON]
    )
    assert status == 0
    both = hassil.Intents.from_files([tmp_path / "home.yaml", tmp_path / "more.yaml"])
    assert meant(both, "flip my desk lamp on", {}) == ("TurnOn", {"name": "Lamp"})
    assert meant(both, CRIMSON["sentence"], {}) == ("Dim", CRIMSON["slots"])
    assert "kill" not in (tmp_path / "more.yaml").read_text()
    assert "(red|crimson)" in (tmp_path / "page.html").read_text("utf-8")
    subprocess.run(["git", "apply"], input=shown[: shown.index("Wrote")].encode(), check=True)
    assert (tmp_path / "home.yaml").read_text() == (tmp_path / "new.yaml").read_text()


def test_a_review_keeps_its_decisions(run, tmp_path):
    command = "learn", "home.yaml", "said.txt", "--review", "--output", "new.yaml"
    status, shown = run(*command, examples=[FLIP, CRIMSON], typed="a\nu\na\nr\nq")
    text = (tmp_path / "new.yaml").read_text()
    assert status == 0
    assert "It also admits" in shown
    assert heard(text, "flip my fan on")
    assert "# Rejected in review: (red|crimson)" in text
    _, shown = run(*command, examples=[FLIP, CRIMSON], typed="q")
    assert "Continuing" in shown
    assert "(red|crimson)" not in shown


def test_an_edit_in_a_review(run, tmp_path, monkeypatch):
    script = "import sys; open(sys.argv[1], 'w').write('(red|crimson|ruby)')"
    monkeypatch.setenv("VISUAL", f'{sys.executable} -c "{script}"')
    run(
        "learn", "home.yaml", "said.txt", "--review", "--in-place", examples=[CRIMSON], typed="e\na"
    )
    assert heard((tmp_path / "home.yaml").read_text(), "make desk lamp ruby")


def test_parse_test_and_explain(run):
    _, shown = run(
        "parse", "home.yaml", "said.txt", "--context", "area=hall", examples=["Lights on!"]
    )
    assert 'TurnOn(area="hall", domain="light")\n  home.yaml:15: lights on' in shown
    suite = [FLIP, said("kill fan", "TurnOn"), "* kill my fan", "* sing", "turn on fan"]
    status, shown = run("test", "home.yaml", "said.txt", examples=suite)
    assert (status, shown.splitlines()[-1]) == (1, "not as expected: 3 of 5")
    assert 'said.txt:2: expected TurnOn(), got TurnOff(name="Fan"): kill fan' in shown
    status, shown = run("explain", "home.yaml", "dim my desk lamp until 5%")
    assert (status, "Near Dim (line 28)" in shown) == (1, True)
    assert 'At "until", the template wants to' in shown
    assert "not its conditions" in run("explain", "home.yaml", "dim my fan to 5")[1]


def test_check_and_the_whole_language():
    text = HOME.replace("kill [<the>]", "kill [<thee>]").replace(
        '"make [<the>]', '"turn on [<the>]'
    )
    text = text.replace('{name} {color}"', '{name}"').replace("  the:", "  spare: x\n  the:")
    found = {(one.line, one.kind) for one in gramend.check(Grammar.loads(text, "hassil"))}
    assert found == {(7, "shadowed"), (23, "undefined"), (53, "unused")}
    assert gramend.check(Grammar.loads(HOME, "hassil")) == []
    assert len(gramend.parsing.language(Grammar.loads(CHINESE, "hassil"))) == 12


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(yaml.safe_dump(content), "utf-8")


def test_custom_sentences_beside_templates_that_stay_as_they_are(run, tmp_path):
    own = {"language": "en", "intents": {"Brew": {"data": [{"sentences": ["brew [<the>] tea"]}]}}}
    write(tmp_path, {"custom/en/tea.yaml": own})
    examples = [FLIP, said("brew my coffee", "Brew")]
    status, _ = run(
        "learn", "custom", "said.txt", "--with", "home.yaml", "--in-place", examples=examples
    )
    assert (status, (tmp_path / "home.yaml").read_text()) == (0, HOME)
    both = hassil.Intents.from_files([tmp_path / "home.yaml", tmp_path / "custom/en/tea.yaml"])
    assert meant(both, "flip on my desk lamp", {}) == ("TurnOn", {"name": "Lamp"})
    assert meant(both, "brew coffee", {}) == ("Brew", {})


def test_a_repository_is_mended_from_its_tests(run, tmp_path):
    combinations = {
        "name_only": {"slots": ["name"], "name_domain_groups": {"usual": ["fan"]}},
        "here": {"slots": ["domain"], "context_area": True, "inferred_domains": {"a": ["fan"]}},
    }
    entities = [{"name": "Big Fan", "domain": "fan"}, {"name": "Door", "domain": "lock"}]
    tests = [{"sentences": ["start the big fan", "spin the big fan"], "slots": {"name": "Big Fan"}}]
    block = {"sentences": ["start <the> {name}"], "name_domains": "usual"}
    files = {
        "intents.yaml": {"On": {"slot_combinations": combinations}},
        "rules/en/common.yaml": {"expansion_rules": {"the": "(the|my)"}},
        "sentences/en/_common.yaml": {"language": "en"},
        "sentences/en/On/name_only.yaml": {"language": "en", "data": [block]},
        "tests/en/On/name_only.yaml": {"entities": entities, "tests": tests},
        "tests/en/On/here.yaml": {"tests": [{"sentences": ["air please"]}]},
    }
    write(tmp_path / "repo", files)
    assert "2 of 3" in run("test", "repo/sentences/en", "repo/tests/en")[1]
    run("learn", "repo", "repo/tests/en", "--in-place")
    assert run("test", "repo", "repo/tests/en") == (0, "not as expected: 0 of 3\n")
    on = tmp_path / "repo/sentences/en/On"
    assert yaml.safe_load((on / "name_only.yaml").read_text())["data"] == [
        block | {"sentences": ["(start|spin) <the> {name}"]}
    ]
    assert yaml.safe_load((on / "here.yaml").read_text())["data"] == [
        {"sentences": ["air please"], "inferred_domain": "fan", "response": "default"}
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("kill [<the>]", "kill [<the>", ":23: hassil cannot read"),
        ("(the|my)", "(the|<the>)", ":53: <the> uses itself"),
        ("[kitchen, hall]", "[kitchen, on]", ":43: each item of `values` must be text"),
        ("from: 0, to: 20", "from: 30, to: 20", ":49: {level} needs"),
        ("data: []", "data: none", ":36: `data` must be a list"),
        ("  Empty:", "\tEmpty:", ":35: not YAML"),
        ("language: en", "", "`language` is missing"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, message):
    with pytest.raises(GramendError, match=message):
        Grammar.loads(HOME.replace(old, new), "hassil")


def test_faults_in_the_examples_and_the_options(run):
    faults = {
        '{"sentence": "a",}': "said.txt:1: expected one JSON object a line",
        '{"text": "a"}': 'said.txt:1: "sentence" must be text',
        "a" * 2_000: "said.txt:1: the sentence has more than 1,000 characters",
    }
    for line, message in faults.items():
        status, shown = run("learn", "home.yaml", "said.txt", examples=[line])
        assert (status, message in shown) == (2, True)
    assert run("repl", "home.yaml") == (
        2,
        "gramend: home.yaml: repl does not work on voice templates\n",
    )
    assert "saved as .yaml" in run("learn", "home.yaml", "said.txt", "--output", "new.cfg")[1]


def test_an_edit_reaches_the_opposite_intent_only_if_that_is_being_mended():
    on = said("turn on the lights in the hall again", "TurnOn", area="hall", domain="light")
    off = said("kill lights", "TurnOff", domain="light")
    text = HOME.replace('in [<the>] {area}"', 'in [<the>] {area}"\n        slots: {domain: light}')
    sentence = "turn off the lights in the hall again"
    assert not heard(learned(on, text=text).mended().text, sentence)
    assert heard(learned(on, off, text=text).mended().text, sentence)[0] == "TurnOff"


def test_examples_may_be_one_array(tmp_path):
    (tmp_path / "said.json").write_text(json.dumps([FLIP, "kill fan"], indent=1))
    examples = gramend.read_examples(tmp_path / "said.json")
    assert [one.expected for one in examples] == ['TurnOn(name="Fan")', "a match"]
