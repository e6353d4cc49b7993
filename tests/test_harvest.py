"""The default harvest. The paper's is in test_anaphora.py."""

import pytest

from gramend.anaphora.confidence import combined
from gramend.anaphora.decisions import Entities
from gramend.anaphora.harvest import LIKELY, harvest
from gramend.anaphora.phrases import Text
from gramend.anaphora.reading import parse_documents, read_documents
from gramend.anaphora.stated_harvest import stated_findings
from test_anaphora import TEXTS, needs_spacy


def relations(text: str, **options) -> set[str]:
    return {" ".join(relation) for relation in harvest(parse_documents(text), **options)}


@needs_spacy
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We met Ana Sousa, the mayor, at noon.", {"instance_of Ana Sousa mayor"}),
        ("The poet Camões died in Lisbon.", {"instance_of Camões poet"}),
        ("Braga is the oldest city in Portugal.", {"instance_of Braga city"}),
        ("The World Health Organization (WHO) agreed.", {"instance_of WHO organization"}),
        ("Ana Sousa is the President of the club.", {"instance_of Ana Sousa president"}),
        ("Ana Sousa is a co-founder of the club.", {"instance_of Ana Sousa co-founder"}),
        ("Olive oil is a fat.", {"is_a olive oil fat"}),
        ("A beagle is a kind of dog.", {"is_a beagle dog"}),
        ("We ate a durian, a spiny fruit.", {"is_a durian fruit", "attribute durian spiny"}),
        (
            "Marie Curie was a physicist and chemist. She was also a teacher.",
            {f"instance_of Marie Curie {noun}" for noun in ("physicist", "chemist", "teacher")},
        ),
    ],
)
def test_what_a_text_states_is_found(text, expected):
    assert relations(text) == expected


@needs_spacy
@pytest.mark.parametrize(
    "text",
    [
        "A whale is not a fish.",
        "Rex is no dog.",
        "If Pluto is a planet, we are wrong.",
        "Is Braga a city?",
        "Tom wants to be a doctor.",
        "They believe that Tom is a spy.",
        "Tom is an alleged thief.",
        "The problem is the cost.",
        "The doctor, a woman, came in.",
        "Tom's car is a wreck.",
        "Rust is a result of damp.",
    ],
)
def test_what_a_text_does_not_state_is_no_finding_at_all(text):
    assert relations(text, confidence=0) == set()


@needs_spacy
def test_a_name_is_split_from_the_description_compounded_with_it():
    assert "instance_of Rui Costa painter" in relations(
        "Landscape painter Rui Costa spoke.", confidence=0
    )


@needs_spacy
def test_confidence_grows_with_other_passages_but_not_with_copies():
    def evidence(*texts: str):
        found = harvest(document for text in texts for document in parse_documents(text))
        return found["instance_of", "Braga", "city"]

    first, second = "Braga is a city.", "We drove to Braga, a city in the north."
    alone, copied, both = evidence(first), evidence(first, first), evidence(first, second)
    assert (copied.count, copied.confidence, len(copied.passages)) == (2, alone.confidence, 1)
    assert both.confidence > max(alone.confidence, evidence(second).confidence)


def test_unlikely_passages_never_add_up():
    assert combined([0.3] * 50) == pytest.approx(0.3)
    assert combined([0.6, 0.6]) == pytest.approx(0.84)


@needs_spacy
def test_a_bare_article_is_no_phrase():
    (document,) = parse_documents("We gave it to the . And the")
    assert [document.text(phrase.span) for phrase in Text(document).phrases] == ["We", "it"]


def test_the_commands_methods(gramend):
    def subjects(*options: str) -> set[str]:
        done = gramend("anaphora", "harvest", TEXTS, *options)
        return {line.split("\t")[1] for line in done.stdout.splitlines()[1:]}

    assert subjects() == subjects("--method", "built-in") == {"Tollmere"}
    assert "hedgehog" in subjects("--method", "paper") & subjects("--confidence", "0")
    for options in ["--confidence", "70"], ["--method", "paper", "--confidence", "0.5"]:
        done = gramend("anaphora", "harvest", TEXTS, *options)
        assert (done.returncode, "confidence" in done.stderr) == (2, True)


def test_the_fitted_confidence_holds_on_gum(shared):
    verdicts = {True: [], False: []}
    for document in read_documents(shared / "data" / "gum" / "dev"):
        entity = Entities(document).of
        for particular, general, _, confidence in stated_findings(document):
            verdicts[confidence >= LIKELY].append(entity(particular) == entity(general) is not None)
    kept, dropped = verdicts[True], verdicts[False]
    assert sum(kept) >= max(48, 0.85 * len(kept))
    assert sum(dropped) < LIKELY * len(dropped)
