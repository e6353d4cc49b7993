"""Training, classifying, evaluating and harvesting."""

import csv
import json
import os
import re
import subprocess
from importlib.util import find_spec
from itertools import count

import numpy as np
import pytest

from gramend import engine
from gramend.anaphora.classification import as_json, classify
from gramend.anaphora.decisions import labelled_cases
from gramend.anaphora.evaluation import Row, evaluate, outcomes_of
from gramend.anaphora.harvest import Evidence, Passage, Relation, harvest
from gramend.anaphora.harvest_formats import as_prolog, as_tsv
from gramend.anaphora.model import METHODS, Model, train
from gramend.anaphora.reading import parse_documents, read_documents
from gramend.anaphora.weight_fitting import Settings, _Problem
from gramend.errors import GramendError
from gramend.files import bundled

TEXTS = bundled("corpora/anaphora")
needs_spacy = pytest.mark.skipif(
    not find_spec("en_core_web_sm") and not os.environ.get("CI"),
    reason="spaCy's en_core_web_sm is not installed",
)


@pytest.fixture(scope="module")
def small_model() -> Model:
    return train(read_documents(TEXTS))


def test_the_commands_from_training_to_the_report(gramend, tmp_path):
    assert gramend("anaphora", "train", TEXTS, "--output", "m.json").returncode == 0
    done = gramend("anaphora", "classify", TEXTS / "garden.sgml", "--model", "m.json", "--json")
    phrases = {phrase["text"]: phrase for phrase in map(json.loads, done.stdout.splitlines())}
    assert phrases["the sun"]["referring"] is False
    box = phrases["the box"]
    assert (box["referring"], box["type"], box["antecedent"]["text"]) == (True, "direct", "a box")
    assert box["end"] - box["start"] == 2
    assert box["reason"].startswith("the antecedent has the same head")

    done = gramend("anaphora", "evaluate", TEXTS, "--model", "m.json", "--report", "page.html")
    for name in METHODS.values():
        assert name in done.stdout
        assert name in (tmp_path / "page.html").read_text()


def test_a_saved_model_decides_the_same(small_model, tmp_path):
    small_model.save(tmp_path / "m.json")
    assert Model.load(tmp_path / "m.json") == small_model


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "format version 2"),
        ('"weights": {', '"scales": {', "damaged: 'weights' is missing"),
        ('"referring": true', '"referring": "yes"', "damaged: found 'yes'"),
        ('"rules": [', '"rules": [[[', r"m.json:\d+: not a model"),
    ],
)
def test_a_damaged_model_is_refused(small_model, tmp_path, old, new, message):
    (tmp_path / "m.json").write_text(small_model.dumps().replace(old, new))
    with pytest.raises(GramendError, match=message):
        Model.load(tmp_path / "m.json")


def test_the_gradient_is_the_slope_of_the_loss():
    examples = [e for document in read_documents(TEXTS) for e in labelled_cases(document)]
    problem = _Problem(examples, Settings())
    point, step = np.random.default_rng(0).normal(size=(2, len(problem.penalties)))
    rise = problem.loss(point + 1e-5 * step)[0] - problem.loss(point - 1e-5 * step)[0]
    assert problem.loss(point)[1] @ step == pytest.approx(rise / 2e-5, rel=1e-4)


def test_texts_without_any_link_can_be_trained_on():
    text = '<DOC><RD ID="501" REF="">The cat</RD></DOC> <DOC><ND ID="501">The dog</ND></DOC>'
    assert train(parse_documents(text)).rules.rules == ()


def test_one_document_cannot_be_cross_validated():
    with pytest.raises(GramendError, match="give --model or --train"):
        evaluate(read_documents(TEXTS / "ferry.sgml"))


def test_context_beats_the_phrase_alone_on_gum(shared):
    gum = shared / "data" / "gum"
    model = train(read_documents(sorted((gum / "train").iterdir())[::5]))
    examples = [e for document in read_documents(gum / "dev") for e in labelled_cases(document)]
    q = {
        method: Row.of(method, outcomes_of(model.classifier(method), examples)).scores.q
        for method in ("majority", "1", "built-in", "rules", "weights")
    }
    assert (len(examples), round(q["majority"], 3)) == (1256, 0.616)
    assert min(q["built-in"], q["rules"], q["weights"]) > 0.82 > 0.7 > q["1"]


def test_entity_numbers_and_attributes_change_no_answer(shared, small_model):
    text = min((shared / "data" / "gum" / "dev").iterdir()).read_text("utf-8")
    numbers, still_open = count(1), {}

    def renumbered(bracket: re.Match) -> str:
        if bracket[3]:
            return f"{still_open[bracket[3]].pop()})"
        number = next(numbers)
        if not bracket[2]:
            still_open.setdefault(bracket[1], []).append(number)
        return f"({number}{bracket[2]}"

    blind = re.sub(
        r"(?<=Entity=)[^|\n]*",
        lambda value: re.sub(r"\((\d+)[^()]*(\)?)|(\d+)\)", renumbered, value[0]),
        text,
    )
    (marked,), (unmarked,) = parse_documents(text), parse_documents(blind)
    assert len(set(unmarked.annotation.entities.values())) == len(marked.spans)
    answers = [
        [as_json(document, decision) for decision in classify(document, small_model.weights)]
        for document in (marked, unmarked)
    ]
    assert answers[0] == answers[1] != []


def test_the_threshold_counts_across_files():
    files = [TEXTS / "ferry.sgml", TEXTS / "garden.sgml", TEXTS / "ferry.sgml"]
    once = harvest(read_documents(files), method="paper")
    assert {("is_a", "hedgehog", "animal"), ("attribute", "hedgehog", "slow")} <= set(once)
    twice = harvest(read_documents(files), threshold=2, method="paper")
    assert twice[Relation("instance_of", "Skarrow", "island")].count == 2
    assert ("is_a", "hedgehog", "animal") not in twice


def test_harvested_words_stay_text(tmp_path):
    name = "=O'Neil\\ é\"\n"
    found = {
        Relation("instance_of", name, "dynamic"): Evidence(2, [Passage("a.txt", "-x\ty")], 0.999)
    }
    _, row = csv.reader(as_tsv(found).splitlines(), dialect="excel-tab")
    assert row == ["instance_of", "'" + name.strip(), "dynamic", "2", "'-x y [a.txt]", "0.99"]
    (tmp_path / "facts.pl").write_text(as_prolog(found), "utf-8")
    goal = "instance_of(X, _, 2), confidence(_, X, _, 0.99), atom_codes(X, Codes), print(Codes)"
    command = [engine.swipl(), "-q", "-g", goal, "-t", "halt", tmp_path / "facts.pl"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert (json.loads(done.stdout), done.stderr) == (list(map(ord, name)), "")


@needs_spacy
@pytest.mark.parametrize("method", ["built-in", "weights"])
def test_the_velociraptor_from_raw_text(small_model, method):
    text = "A velociraptor was found in our backyard. The dinosaur was dirty, but happy."
    found = harvest(parse_documents(text), small_model.classifier(method), method="paper")
    assert list(found) == [
        ("is_a", "velociraptor", "dinosaur"),
        ("attribute", "velociraptor", "dirty"),
        ("attribute", "velociraptor", "happy"),
    ]
    assert found[Relation("is_a", "velociraptor", "dinosaur")].passages == [("text", text)]
    assert harvest(parse_documents(text), small_model.classifier(method)) == {}


@needs_spacy
def test_raw_text_is_recast_so_that_predicates_and_appositives_are_seen():
    text = "Lisbon is the capital of\n  Portugal.\n\nWe met Ana Sousa, the mayor, at the station."
    (document,) = parse_documents(text)
    answers = [as_json(document, decision) for decision in classify(document)]
    assert [
        (a["start"], a["text"], a["antecedent"] and a["antecedent"]["text"]) for a in answers
    ] == [
        (2, "the capital of Portugal", "Lisbon"),
        (12, "the mayor", "Ana Sousa"),
        (16, "the station", None),
    ]
