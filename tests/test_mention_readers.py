"""The RD/ND markup, and CoNLL-U with coreference."""

import re
from random import Random

import pytest

from gramend.anaphora.classification import as_markup, classify
from gramend.anaphora.reading import parse_documents, read_documents
from gramend.corpus.documents import Document, Reference, Span
from gramend.errors import GramendError
from gramend.files import bundled

ROWS = """\
# newdoc id = first
1 A a DET DT _ 2 det _ Entity=(e1-animal
2 dog dog NOUN NN _ 3 nsubj _ Entity=e1)
3 barked bark VERB VBD _ 0 root _ _

1-2 Don't _ _ _ _ _ _ _ _
1 Do do AUX VB _ 3 aux _ _
2 n't not PART RB _ 3 advmod _ _
3 pull pull VERB VB _ 0 root _ _
3.1 it it PRON PRP _ _ _ _ Entity=(e3)
4 the the DET DT _ 5 det _ Entity=(e2-object
5 tail tail NOUN NN _ 3 obj _ _
6 of of ADP IN _ 8 case _ _
7 the the DET DT _ 8 det _ Entity=(e1-animal
8 animal animal NOUN NN _ 5 nmod _ Entity=e1)e2)|SpaceAfter=No
9 . . PUNCT . _ 3 punct _ _

# newdoc id = second
1 The the DET DT _ 2 det _ Entity=(e1
2 dog dog NOUN NN _ 0 root _ Entity=e1)
"""
CONLLU = re.sub(r"(?m)^\d.*", lambda row: row[0].replace(" ", "\t"), ROWS)

SLIPS = """\
<doc>
<DD> May: <RND ID="" REF="">Harbour news </DD>
<TXT>
<RD ID=1>A TUG OF <ND ID="501">THE PORT</ND></RD> SANK. <RD ID="502" REF="1">THE TUG</RD> WAS OLD.
<RD ID="503" REF="502" RT="I">THE
BOAT</ND> LEFT <RD ID="504" REF="">THE WRECK</RD> AND <rd id='505' ref='501' rt='d'>THE PORT</rd>.
</TXT>
</doc>
"""


def sets(document: Document) -> dict[str, list[str]]:
    classes = document.annotation.classes
    return {
        kind.value: [document.text(span) for span in classes if classes[span] is kind]
        for kind in Reference
    }


def figure(shared, number: int) -> Document:
    paper = (shared / "papers" / "iwanska-kruger-definite-anaphora.txt").read_text("utf-8")
    before = paper[: paper.index(f"Figure {number}: Collection")]
    (document,) = parse_documents(before[before.lower().rindex("<doc>") :].replace("```", ""))
    return document


def test_figure_6_follows_from_figure_4(shared):
    paper = (shared / "papers" / "iwanska-kruger-definite-anaphora.txt").read_text("utf-8")
    printed = re.findall(r"\{(.*?)\}", paper[paper.index("Ed+ = {") :], re.DOTALL)[:3]
    expected = [[line.strip() for line in block.splitlines()] for block in printed]
    document = figure(shared, 4)
    found = [[text.replace(" -", "-") for text in texts] for texts in sets(document).values()]
    assert found == expected
    assert list(map(len, found)) == [8, 1, 5]
    assert document.warnings == []


def test_figure_5_is_read_past_its_slips(shared):
    document = figure(shared, 5)
    found = sets(document)
    assert list(map(len, found.values())) == [4, 4, 17]
    assert "the boys" in found["direct"]
    assert "the boys" in found["non-referring"]
    assert len(document.warnings) == 5


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_slips_are_named_by_line_and_reading_goes_on(tmp_path, line_end):
    (tmp_path / "a.sgml").write_bytes(("\ufeff" + SLIPS.replace("\n", line_end)).encode())
    (document,) = read_documents(tmp_path / "a.sgml")
    assert sets(document) == {
        "direct": ["THE TUG", "THE WRECK", "THE PORT"],
        "indirect": ["THE BOAT"],
        "non-referring": ["THE PORT"],
    }
    assert [warning.partition("a.sgml:")[2] for warning in document.warnings] == [
        "2: <RND> is not a tag of the markup, and is skipped",
        "6: the <RD> of line 5 is closed by </ND>",
        "6: REF is empty; the phrase still counts as referring",
    ]
    entities = {document.text(span): e for span, e in document.annotation.entities.items()}
    assert entities["THE BOAT"] == entities["A TUG OF THE PORT"] != entities["THE PORT"]


def test_written_markup_reads_back():
    for document in read_documents(bundled("corpora/anaphora")):
        assert document.warnings == []
        document.tokens[-1].form = "<RD>&"
        decisions = classify(document)
        (again,) = parse_documents(as_markup(document, decisions))
        assert again.annotation.classes == {d.phrase.span: d.reference for d in decisions}
        assert again.warnings == []
        assert again.text(Span(0, len(again.tokens))).endswith("<RD>&")


def test_conllu_offsets_count_words_within_each_document():
    first, second = parse_documents(CONLLU)
    assert (first.name, first.spans) == ("first", [(0, 2), (6, 11), (9, 11)])
    assert first.text(Span(3, 12)) == "Don't pull the tail of the animal."
    assert sets(first) == {
        "direct": [],
        "indirect": ["the animal"],
        "non-referring": ["the tail of the animal"],
    }
    assert second.annotation.classes == {(0, 2): Reference.NONE}


def test_without_entities_the_phrases_come_from_the_trees():
    first, _ = parse_documents(CONLLU.replace("Entity=", "Other="))
    assert [decision.phrase.span for decision in classify(first)] == [(6, 11), (9, 11)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tbarked\t", " barked ", "text:4: CoNLL-U has 10 columns"),
        ("Entity=(e1-animal\n2", "_\n2", "text:3: a mention of entity e1 ends"),
        ("e1)e2)", "e1)", "text:11: this mention of entity e2 never ends"),
        ("VBD\t_\t0", "VBD\t_\t7", "text:4: the head of 'barked' is past"),
        ("5\ttail", "6\ttail", "text:12: word 5 should come next"),
    ],
)
def test_conllu_faults_name_their_line(old, new, message):
    with pytest.raises(GramendError, match=message):
        list(parse_documents(CONLLU.replace(old, new)))


@pytest.mark.parametrize("clean", [CONLLU, SLIPS], ids=["conllu", "markup"])
def test_damaged_files_give_a_result_or_a_message(clean):
    random, classified = Random(0), 0
    for _ in range(300):
        text = clean
        for _ in range(3):
            at = random.randrange(len(text))
            text = text[:at] + random.choice('0123()<>/"\t\n_ -') + text[at + random.randrange(3) :]
        try:
            for document in parse_documents(text, "a.conllu" if clean is CONLLU else "a.sgml"):
                classified += bool(as_markup(document, classify(document)))
        except GramendError as error:
            assert re.match(r"a\.\w+:\d+: |raw text needs|spaCy has no", str(error))
    assert classified > 10
