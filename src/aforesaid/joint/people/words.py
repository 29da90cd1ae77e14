"""The English word lists of names, calls and contrasts, in lower case."""

from aforesaid.core.pronouns import PRO_FORMS, word_set

_UNITS = "zero one two three four five six seven eight nine".split()  # noqa: SIM905
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()  # noqa: SIM905
_ROMAN = {"ii": 2, "iii": 3, "iv": 4, "vi": 6, "vii": 7, "viii": 8, "ix": 9, "xi": 11, "xii": 12, "niner": 9}
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
UNITS = tuple(_UNITS[1:])
NUMBERS = {
    **{word: str(value) for value, word in enumerate(_UNITS + _TEENS)},
    **{word: str(value) for word, value in _ROMAN.items()},
    **{tens: f"{digit}0" for digit, tens in enumerate(TENS, start=2)},
    **{
        f"{tens}{gap}{unit}": f"{first}{second}"
        for first, tens in enumerate(TENS, start=2)
        for second, unit in enumerate(UNITS, start=1)
        for gap in " -"
    },
}
ORDINALS = {
    word: str(value)
    for value, word in enumerate("first second third fourth fifth sixth seventh eighth ninth tenth".split(), start=1)  # noqa: SIM905
}
COUNTED = word_set("floor storey story class hand aid degree")  # "the first floor flat" is not the first flat
MISHEARD = {"1": ("won",), "2": ("to", "too"), "4": ("for",), "8": ("ate",)}
SPELLING = {
    word[0]: word
    for word in word_set(
        """alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november oscar papa quebec
        romeo sierra tango uniform victor whiskey xray yankee zulu"""
    )
}

TITLES = word_set("mr mrs ms miss mx dr doctor prof professor sir madam")
VOICES = word_set("spk speaker unknown participant channel ch person voice")  # a recogniser's labels
ROLES = word_set(
    """user assistant human ai bot system agent caller customer client operator host guest interviewer interviewee
    moderator doctor patient nurse teacher student support rep"""
)
TEAMS = word_set(
    """team crew squad party gang group unit company platoon section sector division detachment patrol command control
    dispatch base station tower ops operations headquarters hq engine ladder truck rescue ambulance boat lifeboat
    helicopter heli coastguard police logistics"""
)
STATIONS = TEAMS | word_set("medic robot rover drone uav ugv rov car van tanker pump tender diver")
HEADS = word_set("commander leader flight court manager")
ADDRESS_TERMS = word_set(
    """sir madam ma maam mom mum mommy mummy mama mother dad daddy papa father grandma grandpa son honey hon sweetie
    sweetheart darling dear baby babe love dude man bro buddy pal mate kid friend boss chief coach doc doctor counsel
    judge justice honor honour officer senator mister lady"""
)

GREETINGS = word_set("hi hello hey morning afternoon evening thanks bye goodbye welcome sorry dear please")
LEAD_INS = GREETINGS | word_set("ok okay so well yes yeah no oh um uh and but right now alright")
SIGNALS = word_set("roger wilco affirmative")  # hardly said but on the radio
ACKNOWLEDGEMENTS = word_set("roger wilco copy copied affirmative affirm negative received understood acknowledged")
PROCEDURE = ACKNOWLEDGEMENTS | word_set("over out break mark standby mayday correction disregard understand")
ANSWERS = (
    ACKNOWLEDGEMENTS
    | GREETINGS - {"please", "dear"}
    | word_set("yes yeah yep no nope ok okay sure absolutely certainly right alright fine good go here speaking")
)
LINKS = word_set("this is it 's from for to calling here and")  # between two names in a call
INTRODUCTIONS = (("i", "'m"), ("i", "am"), ("my", "name", "is"), ("my", "name", "'s"), ("call", "me"))
PRESENTATIONS = (("this", "is"), ("it", "'s"))
AUXILIARIES = word_set("can could will would do did are were have should shall may")
QUESTION_WORDS = AUXILIARIES | word_set("what where when why how who which is does")
AUDIENCE = word_set(
    """all everyone everybody anyone anybody any guys folks people listeners viewers audience gentlemen class stations
    units teams crews positions callsigns attention both nobody someone somebody"""
)
THIRD_PERSON_VERBS = word_set("is was has had does says said wants needs thinks knows 's reports")
PREPOSITIONS = word_set("of in on at for with from to by about near behind under into past beside")
TAKING_A_PERSON = word_set("tell told ask asked call called help meet met see saw give gave send sent thank let")
DETERMINERS = word_set("the a an this that these those my our your his her its their")
INDEFINITES = word_set("a an some any another no every each")
QUANTITIES = word_set("around over under only least almost nearly plus minus times point half approximately")
AFTER_HEAD = PREPOSITIONS | word_set("that which who where i you we they like")
FUNCTION_WORDS = (
    PRO_FORMS
    | LEAD_INS
    | QUESTION_WORDS
    | PREPOSITIONS
    | DETERMINERS
    | THIRD_PERSON_VERBS
    | ACKNOWLEDGEMENTS
    | word_set(
        """be been am not or if as just very really also too up down out over off get got go going ahead like know think
        mean good great fine sure some any all more still because than let look listen wait see thank yep nope mm hmm
        wow cool nice true first second next anyway maybe don didn 't 'm 're 'll 've 'd"""
    )
)

# Heads too general for the same words to mean the same thing.
LIGHT_NOUNS = word_set("1 ones thing things time way point part side end bit question place day step rest")
COLLECTIVES = word_set("people men women children cattle sheep couple pair family crowd staff")
UNLIKE = word_set("other another different next last more same")
# Two things whose words are on different sides of one line are not the same thing.
_CONTRASTS = (
    "north northern, south southern",
    "east eastern, west western",
    "left, right",
    "port, starboard",
    "upper top upstairs, lower bottom downstairs",
    "front forward fore, rear back aft",
    "inner inside, outer outside",
    "near, far",
    "big large, small little",
    "long, short",
    "old, new",
    "older elder eldest oldest, younger youngest",
    "hot, cold",
    "main primary, backup spare secondary reserve",
    "inbound incoming upstream, outbound outgoing downstream",
    "red, blue, green, yellow, white, black, orange, grey gray silver, brown, purple",
    "male, female",
)
CONTRASTS = {
    word: (line.split(",")[0].split()[0], side.split()[0])
    for line in _CONTRASTS
    for side in line.split(",")
    for word in side.split()
}
SEXES = {
    **dict.fromkeys(word_set("man boy lad male gentleman father dad husband son brother uncle nephew"), "male"),
    **dict.fromkeys(word_set("woman girl lady female mother mom mum wife daughter sister aunt niece"), "female"),
}
