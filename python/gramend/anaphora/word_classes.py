"""What the classifier knows of English words before it is trained."""

PERSON, PLACE, GROUP, TIME, WORK, EVENT, THING = (
    "a person",
    "a place",
    "a group",
    "a time",
    "a work",
    "an event",
    "a thing",
)

# General nouns can stand for anything of their kind, and so often take up an earlier phrase.
_GENERAL_NOUNS = {
    PERSON: """actor actress artist author baby boy candidate chairman child composer director
        doctor emperor father fellow friend gentleman girl guy judge kid king lady leader man
        minister mother musician native officer official owner participant person player poet
        president professor queen researcher scientist secretary senator singer speaker spokesman
        student teacher victim woman writer""",
    PLACE: """area building capital city continent country county district facility island kingdom
        land location museum nation neighborhood park place planet province region republic river
        site state store territory town village""",
    GROUP: """administration agency airline army association band bank board business church club
        college committee community company corporation council couple crew crowd family firm
        foundation government group institute institution maker manufacturer network organisation
        organization pair party school society team union university venture""",
    TIME: """afternoon age century date day decade era evening future hour moment month morning
        night past period season summer time week weekend winter year""",
    WORK: """act album article bill book collection document essay film game law letter magazine
        movie newspaper novel painting paper picture piece play poem program programme project
        report series show song story study text video website work""",
    EVENT: """accident action attack battle case ceremony change conflict deal decision disaster
        discovery event experience experiment festival idea incident issue matter meeting method
        move operation plan practice problem procedure process proposal question ruling situation
        storm technique trip war""",
    THING: """aircraft animal beast bird car creature device disease dish drink drug fish food fruit
        insect instrument item liquid machine material mixture object plant product ship species
        structure stuff substance system thing tool tree vehicle vessel weapon""",
}
NOUN_CLASSES = {noun: kind for kind, nouns in _GENERAL_NOUNS.items() for noun in nouns.split()}

_MONTHS = "January February March April May June July August September October November December"
COMPANY_ENDINGS = frozenset({"co", "corp", "inc", "ltd", "plc"})
PLACE_PREPOSITIONS = frozenset({"in", "near", "around", "across", "throughout"})
CALENDAR = frozenset(name.lower() for name in _MONTHS.split())

_PRONOUNS = {
    "I, we or you": "i me my we us our you your myself ourselves yourself",
    "he or she": "he him his she her himself herself",
    "it": "it its itself",
    "they": "they them their themselves",
    "this or that": "this that these those",
}
PRONOUN_CLASSES = {word: kind for kind, words in _PRONOUNS.items() for word in words.split()}

_MODIFIERS = {
    "picks out one of a kind": """first second third fourth last next only best worst most least
        main top very right wrong final primary chief latest""",
    "contrasts": "other opposite following previous rest remaining",
    "points back": """same said aforementioned above latter former original whole entire present
        current""",
}
MODIFIER_CLASSES = {word: kind for kind, words in _MODIFIERS.items() for word in words.split()}

#: Verbs whose complement says what their subject or object is.
LINKING_VERBS = frozenset(
    {"be", "become", "remain", "call", "name", "dub", "consider", "elect", "appoint", "term"}
)
NEGATIONS = frozenset({"not", "n't", "never", "no", "hardly"})
MODALS = frozenset(
    {"can", "could", "may", "might", "should", "would", "if", "whether", "like", "?"}
)
#: Heads that say nothing about what kind of thing is meant.
EMPTY_HEADS = frozenset(
    {"one", "thing", "stuff", "other", "latter", "former", "same", "rest", "kind", "sort", "type"}
)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


#: Heads that place or judge a thing, as in "X is a result of Y", and name no kind of thing.
RELATIONAL_HEADS = _words(
    """addition answer bit case cause consequence deal example fact half home instance lot
    matter name number part percent piece point portion purpose reason result side subject
    variety way"""
)
#: "A kind of dog" is a dog.
KIND_HEADS = frozenset({"kind", "sort", "type", "form", "species", "breed", "variety", "piece"})
#: Common nouns that are capitalised in titles and names, and still say what a thing is.
NAME_HEADS = frozenset(NOUN_CLASSES) | _words(
    """academy administrator airport alliance ambassador assembly authority avenue
    bishop bridge bureau captain castle cathedral center centre ceo chair chancellor chief
    coalition commission commissioner conference congress convention court dean department
    editor federation fellow founder fund gallery governor highway hospital hotel initiative
    laboratory lake league lecturer library manager mayor ministry mosque movement office palace
    parliament pope prince princess representative service station temple theatre
    treaty"""
)
#: With these, "an X Y" need not be a Y.
DOUBTING_MODIFIERS = _words(
    """alleged apparent fake false imaginary likely mock possible potential prospective
    purported supposed suspected would-be"""
)
#: Adjectives that hold only of a thing as a Y: "a former mayor" is not former.
RELATIVE_MODIFIERS = _words(
    """big close early former frequent future good great key late leading longtime
    major many more much new old own perfect real several such then true"""
)
DAYS = frozenset({"today", "tonight", "tomorrow", "yesterday"})
#: "The word horse" is about the word, and says nothing of horses.
MENTIONING_HEADS = frozenset({"word", "term", "phrase", "concept", "expression", "label", "title"})
#: Verbs that do not vouch for the clause below them.
UNCOMMITTED_VERBS = _words(
    """allege assume believe claim deny doubt dream fear hope imagine pretend suppose suspect
    think want wish wonder try seem appear decide plan intend need aim fail"""
)
