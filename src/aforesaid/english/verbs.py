"""Verbs: their forms, and what some of them take."""

import re

from aforesaid.english import word_set

# Fixed.
THIRD_PERSON_VERBS = word_set("is was has had does says said wants needs thinks knows 's reports")
TAKING_A_PERSON = word_set("tell told ask asked call called help meet met see saw give gave send sent thank let")

SPELT_OUT = {"re": "are", "m": "am", "ve": "have", "ll": "will"}
_NEGATIVES = {"arent": "isnt", "havent": "hasnt", "dont": "doesnt"}
SINGULAR = {"am": "is", "are": "is", "ai": "is", "were": "was", "have": "has", "do": "does"} | _NEGATIVES
NEVER_PASSIVE = word_set(
    """been got gotten had become come happened arrived fallen grown risen begun started stopped worked died
    failed lasted existed appeared disappeared evolved seemed"""
)
STATES = word_set(
    """known supposed based located married engaged divorced retired qualified prepared allowed involved injured hurt
    stuck lost done gone born used employed expected scheduled required committed"""
)
NAMING = word_set("called named")
# The fast model often takes these for the present tense.
IRREGULAR_PASTS = word_set(
    """ate became been began begun bent bit bitten blew blown born bought broke broken brought built burnt came
    caught chose chosen dealt done drank drawn drew driven drove drunk dug eaten fallen fed fell felt flew flown
    forgave forgot forgotten fought found froze frozen gave given gone got gotten grew grown had heard held hid
    hidden hung kept knew known laid learnt led left lent lit lost made meant met paid ran rang ridden risen rode
    rose said sang sank sat saw seen sent shook shot shown slept slid sold sought spent spoke spoken stole stolen
    stood struck stuck sung sunk swam swore taken taught thought threw thrown told took tore torn understood went
    woke woken won wore worn written wrote"""
)
NEEDING_A_RECIPIENT = re.compile(r"(?:g[ai]v|wish|ow|hand|len[dt]|offer|grant)(?:e?[sdn]?|ing)")
PROVIDING = re.compile(r"(?:b(?:uy|ought)|br(?:ing|ought)|cook|ma[kd]|g[eo]tt?)(?:e?[sd]?|ing)")


def third_person(verb: str) -> str:
    if verb in SINGULAR:
        return SINGULAR[verb]
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")
