"""Contractions and abbreviations."""

import re

from aforesaid.english import word_set
from aforesaid.english.people import SHORT_TITLES
from aforesaid.english.pronouns import SUBJECT_PRONOUNS

# Fixed.
CLITICS = word_set("'s 'm 're 've 'll 'd")
CLITIC_ENDING = re.compile(r"(?i)(?:n['’]t|['’](?:s|m|re|ve|ll|d))$")
BARE_CONTRACTION = re.compile(r"(?i)(i(?=m$|ve$)|(?:you|they)(?=re$|ve$|ll$|d$)|(?:that|there|what|s?he)(?=s$))")
SUBJECTS = SUBJECT_PRONOUNS | word_set("that there who what")  # that a clitic may follow
HOSTS = dict.fromkeys(("re", "ll", "d"), SUBJECTS) | {
    "m": word_set("i"),
    "ve": SUBJECTS | word_set("could would should might must"),
}
RESTORED = {"nt": "n't", "Ill": "I'll", "Im": "I'm", "Ive": "I've", "Id": "I'd"}
BEFORE_A_NAME = SHORT_TITLES | word_set("st mt sgt capt lt")
ABBREVIATIONS = BEFORE_A_NAME | word_set("jr sr vs cmdr approx dept")

# A full stop that ends no sentence, to judge by what follows.
SHORTENED = re.compile(
    r"""
    (?<!\S)[A-HJ-Z]\.[ ](?=(?P<surname>[A-Z]\w*))
    | \b(?i:etc|inc|ltd|corp|co)\.[ ](?=[a-z])
    | \b(?:No|Fig|Vol|p)\.[ ](?=\d)
    """,
    re.VERBOSE,
)
