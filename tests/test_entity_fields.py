"""`# global.Entity` says which field of a mention names its entity."""

import pytest

from gramend.corpus.conllu_mentions import parse_conllu
from gramend.errors import GramendError


def entities(fields, *brackets):
    rows = [f"{n}\tw\t_\t_\t_\t_\t_\t_\t_\tEntity={one}" for n, one in enumerate(brackets, 1)]
    text = "\n".join([f"# global.Entity = {fields}", "# newdoc id = d", *rows])
    [document] = parse_conllu(text, "d.conllu")
    return {(span.start, span.end): n for span, n in document.annotation.entities.items()}


@pytest.mark.parametrize(
    "written",
    [
        ("eid-etype", "(e1-plant", "e1)", "(e2-plant)", "(e1-plant)"),
        ("entity-GRP-identity", "(plant-1", "plant-1)", "(plant-2)", "(plant-1-Oak)"),
        ("entity-GRP-identity", "(plant-1-Oak", "1)", "(plant-2)", "(plant-1)"),
    ],
)
def test_every_order_reads_alike(written):
    assert entities(*written) == {(0, 2): 0, (2, 3): 1, (3, 4): 0}


@pytest.mark.parametrize(
    ("fields", "message"), [("type", ":1: neither"), ("type-eid", ":3: field 2")]
)
def test_a_mention_needs_its_entity(fields, message):
    with pytest.raises(GramendError, match=message):
        entities(fields, "(plant)")
