"""Facts about a statement that two phrases are one thing. `confidence` gives each a weight."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from gramend.anaphora.link_facts import APPOSITION
from gramend.anaphora.links import Case, Link
from gramend.anaphora.phrase_facts import LEXICAL, History, at_least
from gramend.anaphora.phrases import BARE, COMMON, PRONOUN, SUBJECT, Phrase, Text
from gramend.anaphora.word_classes import (
    CALENDAR,
    GROUP,
    LINKING_VERBS,
    MODALS,
    NAME_HEADS,
    NEGATIONS,
    NOUN_CLASSES,
    PERSON,
    PLACE,
    TIME,
    UNCOMMITTED_VERBS,
    WORK,
)
from gramend.corpus.documents import NO_HEAD

_QUOTES = frozenset("\"“”'‘’")
_DOUBTS = NEGATIONS | MODALS | {"neither", "nor", "unless", "maybe", "perhaps", "must", "will"}
_NAME_TYPES = {
    "": "nothing",
    "PERSON": PERSON,
    "ORG": GROUP,
    **dict.fromkeys(["GPE", "LOC", "FAC"], PLACE),
    **dict.fromkeys(["WORK_OF_ART", "LAW"], WORK),
    **dict.fromkeys(["DATE", "TIME"], TIME),
    **dict.fromkeys(["NORP", "LANGUAGE"], "a nationality"),
}


class Usage:
    """How the whole text uses its names and words."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self.history = History(text)
        for phrase in text.phrases:
            self.history.add(phrase)
        self.lower_case = {token.form for token in text.tokens if token.form.islower()}
        self.capitalised = Counter(t.form for t in text.tokens if not t.form.islower())
        self.name_types: dict[str, Counter[str]] = defaultdict(Counter)
        for token in text.tokens:
            if token.name_type in _NAME_TYPES and token.name_type:
                self.name_types[token.lemma][_NAME_TYPES[token.name_type]] += 1
        self._subjects = list({p.head: p for p in text.phrases if p.role == SUBJECT}.values())
        #: How often one subject's head is followed by another's.
        self.followed = Counter(pairwise(subject.lemma for subject in self._subjects))
        self._starts = [subject.span.start for subject in self._subjects]

    def name_class(self, name: Phrase) -> str:
        """What a name is mostly recognised as, or else what its use suggests."""
        types = self.name_types.get(name.lemma)
        return types.most_common(1)[0][0] if types else self.history.name_class(name)

    def subjects_before(self, phrase: Phrase, sentences: int) -> Iterator[Phrase]:
        """The nearest first, up to this many sentences back."""
        for at in reversed(range(bisect_left(self._starts, phrase.span.start))):
            if self._subjects[at].token.sentence < phrase.token.sentence - sentences:
                return
            yield self._subjects[at]


def abbreviates(short: Phrase, long: Phrase) -> bool:
    """Whether the capitals of one head are, in order, first letters of the other's words."""
    capitals = [letter for letter in short.token.form if letter.isupper()]
    letters = iter([token.form[:1].upper() for token in long.tokens])
    return len(capitals) > 1 and all(capital in letters for capital in capitals)


def is_asserted(subject: Phrase, predicate: Phrase, text: Text) -> bool:
    """Whether no clause from the predicate upwards denies, supposes, asks or only opines it."""
    tokens, trees = text.tokens, text.trees
    at = predicate.head
    if any(tokens[word].lemma in NEGATIONS for word in (subject.span.start, predicate.span.start)):
        return False
    for _ in range(4):
        words = {tokens[word].lemma for word in trees.dependents[at]}
        if words & _DOUBTS or (at != predicate.head and tokens[at].lemma in UNCOMMITTED_VERBS):
            return False
        if tokens[at].head == NO_HEAD or trees.relation(at) not in ("xcomp", "ccomp", "obj", "obl"):
            break
        at = tokens[at].head
    return True


def construction_facts(first: Phrase, second: Phrase, tie: str, text: Text) -> Iterator[str]:
    """How the sentence joins two phrases."""
    yield from (_apposition_facts if tie == APPOSITION else _predication_facts)(first, second, text)


def _apposition_facts(first: Phrase, second: Phrase, text: Text) -> Iterator[str]:
    tokens, trees = text.tokens, text.trees
    end = second.span.end
    between = [t.form for t in tokens[first.span.end : second.span.start] if t.form not in _QUOTES]
    joint = "nothing" if not between else between[0] if len(between) == 1 else "words"
    joint = joint if joint in ("nothing", "words", ",", "(", ":") else "another mark"
    yield "apposition"
    if second.token.head != first.head:
        yield "the parse makes one phrase of them" if not between else "the parse parts them"
        yield f"the parse has no apposition, and the first is {first.determiner}"
    yield f"joined by {joint}"
    yield f"joined by {joint}, {first.kind} first"
    yield f"joined by {joint}, {first.determiner} then {second.determiner}"
    after = next((t.form for t in tokens[end : end + 3] if t.form not in _QUOTES), ".")
    if joint == "(":
        yield "it fills the brackets" if after == ")" else "more follows in the brackets"
    elif joint == ",":
        yield "it is set off" if after in ",.;" else "it is not set off"
    if len(trees.dependents_in(first.head, "appos")) > 1 or first.token.relation == "appos":
        yield "there are several appositives"
    if first.span.end < len(tokens) and tokens[first.span.end].form in ("and", "or"):
        yield "a conjunction follows the first"
    if first.span.start and tokens[first.span.start - 1].form == "," and joint == ",":
        yield "a comma comes before the first too"
    if second.head + 1 == end < len(tokens) and tokens[end].tag in ("NOUN", "PROPN", "NUM"):
        yield "a noun follows the second at once"
    if first.post:
        yield "the first has a postmodifier"
    if any(trees.dependents_in(p.head, "conj") for p in (first, second)) or after in ("and", "or"):
        yield "apposition in a list"
    if after in ("and", "or"):
        yield "a conjunction follows the second"
    if first.token.relation == "conj":
        yield "the first is a conjunct"
    yield f"the first is {first.role}"


def _predication_facts(subject: Phrase, predicate: Phrase, text: Text) -> Iterator[str]:
    tokens, trees = text.tokens, text.trees
    copulas = trees.dependents_in(predicate.head, "cop")
    if copulas:
        yield "the verb is 'be'"
        yield f"'be' is {'present' if tokens[copulas[0]].form in ('is', 'are') else 'not present'}"
        yield f"the clause is {trees.relation(predicate.head)}"
        if subject.token.head != predicate.head:
            yield "the subject is shared with another clause"
        if subject.span.end == copulas[0] == predicate.span.start - 1:
            yield "subject, 'be' and predicate stand together"
            if _opens_sentence(subject, text) and predicate.token.head == NO_HEAD:
                yield "they open the sentence and are its main clause"
                if subject.head + 1 == subject.span.end and subject.kind != PRONOUN:
                    yield f"it is a plain definition, with the predicate {predicate.determiner}"
        if not 0 < predicate.span.start - copulas[0] <= 2:
            yield "the predicate does not follow 'be'"
    else:
        verb = tokens[predicate.token.head].lemma
        has_as = bool(trees.dependents_in(predicate.head, "case"))
        yield "the verb is not 'be'"
        yield f"the verb is {'a' if verb in LINKING_VERBS else 'no'} linking verb"
        yield f"the verb is '{verb}{' as' * has_as}'"
    if predicate.span.start - subject.span.end > 8:
        yield "the subject is far away"
    if predicate.span.start < subject.span.start:
        yield "the predicate comes first"
    if any(at > subject.head for at in trees.dependents_in(subject.head, "conj")):
        yield "the subject opens a list"
    yield f"the predicate is {predicate.kind}"
    if subject.lemma == "it" and trees.dependents_in(
        predicate.head, "acl", "advcl", "ccomp", "csubj"
    ):
        yield "'it' may stand for a clause"


def _opens_sentence(phrase: Phrase, text: Text) -> bool:
    start = phrase.span.start
    return start == 0 or text.tokens[start - 1].sentence != phrase.token.sentence


def pronoun_facts(
    pronoun: Phrase, name: Phrase, passed: list[Phrase], usage: Usage
) -> Iterator[str]:
    """Whether a pronoun stands for a name, given the subjects that lie between them."""
    history, word = usage.history, "it" if pronoun.lemma == "it" else "he or she"
    yield f"through '{word}'"
    yield f"through '{word}', to the name of {usage.name_class(name)}"
    distance = pronoun.token.sentence - name.token.sentence
    yield from at_least("the name is {} or more sentences back", distance, 2, 4)
    if any(other.lemma != pronoun.lemma for other in passed):
        yield "another subject lies between"
    if any(other.lemma == name.lemma for other in history.leading_names[:1]):
        yield "the pronoun takes up the text's commonest name"
    yield from at_least(
        "the pronoun follows the name {} or more times",
        usage.followed[name.lemma, pronoun.lemma],
        2,
        3,
    )
    tokens = usage.text.tokens
    if name.token.head != NO_HEAD and tokens[name.token.head].head != NO_HEAD:
        yield "the name is in a lower clause"
    if any(token.form in '"“”' for token in tokens[name.span.end : pronoun.span.start]):
        yield "a quotation begins or ends between"


def wording_facts(particular: Phrase, general: Phrase, usage: Usage) -> Iterator[str]:
    """What the two phrases look like."""
    tokens = usage.text.tokens
    yield f"the particular is {particular.kind}"
    yield f"the general is {general.determiner}"
    yield f"the general is {general.kind}"
    if particular.kind == COMMON:
        yield f"a common noun is {particular.determiner}"
        if particular.pre or particular.post:
            yield "a common noun has a modifier"
    else:
        form = particular.token.form
        if form.lower() in usage.lower_case or form.lower() in CALENDAR:
            yield "the name is also an ordinary word"
        if not form.replace(".", "").isalpha():
            yield "the name is not spelled like one"
        if particular.span.end - particular.span.start > 1 and particular.tokens[0].form.istitle():
            yield "the name has several words"
        yield from _recognised_name_facts(particular, general, usage)
        if usage.capitalised[form] > 1:
            yield "the name recurs"
        if particular.determiner != BARE:
            yield "the name has a determiner"
        if general.kind == COMMON and not general.token.form.islower():
            yield "the general noun is capitalised"
    if abbreviates(particular, general):
        yield "the particular is the general's initials"
    if general.determiner == BARE and not general.pre and not general.post:
        yield "the general is a lone word"
    if general.post:
        yield "the general has a postmodifier"
    if general.plural:
        yield "they are plural"
    if general.lemma in NAME_HEADS:
        yield "the general's head is a general noun"
    if NOUN_CLASSES.get(general.lemma) == PERSON or general.lemma.endswith(("er", "or", "ist")):
        yield "the general's head is like a person's"
    if any(t.form[:1].isdigit() for p in (particular, general) for t in p.tokens[:4]):
        yield "one starts with figures"
    top = particular.head
    for _ in range(20):
        top = top if tokens[top].head == NO_HEAD else tokens[top].head
    if tokens[top].tag != "VERB" and not usage.text.trees.dependents_in(top, "cop"):
        yield "the sentence has no main verb"


def _recognised_name_facts(name: Phrase, general: Phrase, usage: Usage) -> Iterator[str]:
    if not usage.name_types:
        return
    tokens, kind = usage.text.tokens, _NAME_TYPES.get(name.token.name_type, "something else")
    yield f"the name is recognised as {kind}"
    if (usual := usage.name_class(name)) and general.lemma in NOUN_CLASSES:
        yield f"the name {'fits' if usual == NOUN_CLASSES[general.lemma] else 'misfits'} the noun"
    if general.token.name_type:
        yield "the general is recognised as a name"
    start, end = name.span
    around = tokens[max(0, start - 1) : start] + tokens[end : end + 1]
    if name.token.name_type and any(t.name_type == name.token.name_type for t in around):
        yield "the recognised name runs on past the phrase"


def anaphor_facts(case: Case, link: Link, usage: Usage) -> Iterator[str]:
    """What the classifiers know of an indirect anaphor."""
    yield "anaphor"
    yield from (f"anaphor: {fact}" for fact in case.facts + link.facts if LEXICAL not in fact)
    if any(other.lemma == link.antecedent.lemma for other in usage.history.leading_names[:1]):
        yield "the anaphor takes up the text's commonest name"
