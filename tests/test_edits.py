"""The edits of a near rule, on plain sequences of labels."""

from random import Random

import pytest

from gramend.edits.flat import near_rules

EDGES = [("Det", 0, 1), ("Adj", 1, 2), ("N[pl]", 2, 3), ("PP", 3, 6)]


@pytest.mark.parametrize(
    ("old", "edits"),
    [
        ("Det N[pl] PP", ("insert",)),
        ("Det Adj Num N[pl] PP", ("omit",)),
        ("Det Num N[pl] PP", ("replace",)),
        ("Det N[pl] Adj PP", ("swap",)),
        ("Det N[pl]", ("insert", "insert")),
    ],
)
def test_each_kind_of_edit(old, edits):
    [found] = near_rules([["V"], old.split()], EDGES, 0, 6)
    assert found[1:] == (1, ("Det", "Adj", "N[pl]", "PP"), edits)


def spans(labels, edges, start, end):
    ends = {start}
    for label in labels:
        ends = {j for name, i, j in edges if name == label and i in ends}
    return end in ends


def one_edit_away(labels):
    for at in range(len(labels) + 1):
        before, rest = labels[:at], labels[at:]
        yield before + rest[1:]
        yield before + rest[1:2] + rest[:1] + rest[2:]
        yield from ([*before, new, *rest[skip:]] for new in "ABC" for skip in (0, 1))


def test_it_finds_a_rule_exactly_when_one_edit_is_enough():
    random, found = Random(0), 0
    for _ in range(300):
        edges = {(random.choice("ABC"), i, i + random.randint(1, 2)) for i in [*range(6)] * 2}
        labels = random.choices("ABC", k=random.randint(2, 4))
        if spans(labels, edges, 1, 5):
            continue
        rules = near_rules([labels], sorted(edges), 1, 5, budget=1.15)
        assert bool(rules) == any(spans(one, edges, 1, 5) for one in one_edit_away(labels))
        assert all(spans(rule.daughters, edges, 1, 5) for rule in rules)
        found += len(rules)
    assert found > 50
