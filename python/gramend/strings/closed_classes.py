"""The recogniser's dictionary, under the category names of the paper's Table 1.

Adjectives and adverbs are closed classes in that table. The commonest are listed here, with the
irregular verbs, and the rest are left to the guess from their endings.
"""

_WORDS = {
    "and_": "and &",
    "or_": "or",
    "not_": "not n't",
    "neither_": "neither",
    "nor_": "nor",
    "det": """the a an this that these those each every either some any no all both many much few
        several another such my your his her its our their whose""",
    "pron": """i you he she it we they me him us them mine yours hers ours theirs myself yourself
        himself herself itself ourselves yourselves themselves who whom which what whoever whatever
        whichever someone anyone everyone somebody anybody everybody nobody something anything
        everything nothing none""",
    "prep": """aboard about above across after against along alongside amid among amongst around as
        at atop before behind below beneath beside besides between beyond by despite down during
        except for from in inside into like near of off on onto out outside over per since than
        through throughout till to toward towards under underneath unlike until up upon versus via
        with within without""",
    "conj": """although because but however if lest likewise once so though unless when whenever
        where whereas wherever whether while whilst why how yet""",
    "cue": """accordingly additionally anyway consequently finally furthermore hence incidentally
        indeed instead meanwhile moreover nevertheless nonetheless otherwise therefore thus""",
    "interj": "aah ah aha alas gosh hello hey hmm oh okay oops ouch uh um whoops wow yeah yes",
    "number": """zero one two three four five six seven eight nine ten eleven twelve thirteen
        fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy
        eighty ninety hundred thousand million billion trillion dozen first second third fourth
        fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth
        sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth fiftieth sixtieth
        seventieth eightieth ninetieth hundredth thousandth millionth""",
    "adv": """again ago almost alone already also always away else enough even ever far fast here
        just later less maybe more most never now often only perhaps quite rather seldom sometimes
        somewhat soon still then there today together tomorrow too twice very well yesterday""",
    "adj": """able alive ancient angry bad best better big black blue bright broad brown busy
        certain cheap chief clean clear cold common complete current daily dark dead deep different
        difficult dirty dry early easy elderly empty entire fair false fine foreign former free
        fresh friendly full general gentle good gray great green grey happy hard heavy high holy hot
        huge hungry important large last late latter likely little lonely long loud lovely low main
        major modern monthly narrow new next nice old open orange other own pink poor popular
        present pretty previous private public purple quick quiet rare ready real recent red rich
        rough round sad safe same senior sharp short shy sick silly simple single slow small soft
        strange strong sweet tall thick thin tiny true ugly warm weak weekly wet white whole wide
        wild wooden wrong yellow young""",
    "verb": """am are be been being is was were 'm 're 've 'd 'll have has had having do does did
        done can could may might must shall should will would ate became become becomes began begin
        begun blew bought bring broke broken brought built came caught chose chosen come comes drank
        drawn drew driven drove eat eaten fallen fed fell felt flew forgot fought found gave get
        gets give given gives go goes gone got grew grow grown heard held hid hung keep keeps kept
        knew know known knows laid lay led left lost made make makes meant met paid put ran rang
        read rode said sang sank sat saw say says see seem seems seen sees sent shook shown slept
        sold spent spoke spoken stole stood struck swam take taken takes taught tell tells think
        thinks thought threw told took understood went woke won wore write written wrote""",
    "abbr": "co corp ct bldg dr etc inc jr ltd mr mrs ms prof sr st vs",
}

CLOSED_CLASSES = {word: category for category, words in _WORDS.items() for word in words.split()}
