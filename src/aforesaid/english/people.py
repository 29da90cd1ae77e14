"""What people and teams are called."""

from aforesaid.english import word_set

# Fixed.
SHORT_TITLES = word_set("mr mrs ms dr prof")  # written with a full stop
TITLES = SHORT_TITLES | word_set("miss mx doctor professor sir madam")
VOICES = word_set("spk speaker unknown participant channel ch person voice")  # a recogniser's labels
_ROLES = word_set(
    """user assistant human bot system agent caller customer client operator host guest interviewer interviewee
    moderator doctor patient nurse teacher student"""
)
ROLES = _ROLES | word_set("ai support rep")  # labels that name nobody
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
AUDIENCE = word_set(
    """all everyone everybody anyone anybody any guys folks people listeners viewers audience gentlemen class stations
    units teams crews positions callsigns attention both nobody someone somebody"""
)

# Labels that need "the" to serve as a name.
ROLE_NOUNS = _ROLES | word_set(
    """clinician pilot leader tutor buyer seller chair receptionist manager designer pharmacist therapist tenant
    landlord dispatcher commander professor parent owner"""
)
COLLECTIVES = word_set("people men women children cattle sheep couple pair family crowd staff")
# What anyone may be called.
PERSONS = word_set(
    """victim casualty patient survivor person passenger subject man woman male female guy lady gentleman chap fellow
    lad boy girl kid child"""
)
SEXES = {
    **dict.fromkeys(word_set("man boy lad male gentleman father dad husband son brother uncle nephew"), "male"),
    **dict.fromkeys(word_set("woman girl lady female mother mom mum wife daughter sister aunt niece"), "female"),
}
AGES = {
    **dict.fromkeys(word_set("boy girl child kid baby infant toddler youngster"), "child"),
    **dict.fromkeys(word_set("man woman gentleman lady father dad mother mom mum husband wife adult"), "adult"),
    **dict.fromkeys(word_set("driver teacher doctor nurse officer worker farmer owner pilot"), "adult"),
}
WOMEN = sorted(word_set("Maria Aisha Emma Priya Mei Olga Fatima Sarah Yuki Grace Nadia Lucy Amara Ingrid Rosa Hannah"))
MEN = sorted(word_set("David Omar James Raj Wei Ivan Ahmed Peter Kenji Samuel Carlos Tom Kwame Lars Diego Daniel"))
_GENDER_PAIRS = """he:she himself:herself man:woman men:women boy:girl boys:girls father:mother dad:mom brother:sister
    brothers:sisters son:daughter sons:daughters husband:wife uncle:aunt nephew:niece king:queen boyfriend:girlfriend
    grandfather:grandmother grandpa:grandma mr:ms mr.:ms. sir:madam gentleman:lady lord:lady guy:girl prince:princess"""
OTHER_GENDER = {"him": "her", "mum": "dad", "mrs": "mr", "mrs.": "mr.", "hers": "his"} | {
    word: other for pair in _GENDER_PAIRS.split() for word, other in (pair.split(":"), reversed(pair.split(":")))
}
