"""Closed classes of words, in lower case. The model tells nouns, verbs, adjectives and their forms."""

from aforesaid.core.pronouns import DEMONSTRATIVE, PRO_FORMS, word_set

POSSESSIVE_DETERMINERS = word_set("my your our his her its their")
ARTICLES = word_set("the a an")
QUANTIFIERS = word_set("some any another each every no all both either neither many much most several few such")
DETERMINERS = ARTICLES | QUANTIFIERS | DEMONSTRATIVE | POSSESSIVE_DETERMINERS
INDEFINITE_PRONOUNS = word_set(
    """someone somebody something anyone anybody anything everyone everybody everything nobody nothing none
    somewhere anywhere everywhere other others else same"""
)
PREPOSITIONS = word_set(
    """of in on at by for from with without about above below under over near behind beside between among into onto
    through across along around against to towards toward during inside outside within like per via off than"""
)
QUESTION_WORDS = word_set("who whom whose which what where when why how whether whatever whoever whenever wherever")
SUBORDINATORS = word_set("that if because cause since while until unless although though once before after as")
COORDINATORS = word_set("and or & nor")
AUXILIARIES = word_set(
    "can cannot could will would shall should may might must am is are was were have has had do does did"
)
FUNCTION_WORDS = (
    PRO_FORMS | DETERMINERS | INDEFINITE_PRONOUNS | PREPOSITIONS | QUESTION_WORDS | SUBORDINATORS | COORDINATORS
) | word_set("uh um er erm uhm ah eh mm hmm")

TIME_NOUNS = word_set("time morning afternoon evening night day week weekend month quarter year spring summer winter")
DATES = word_set(
    """monday tuesday wednesday thursday friday saturday sunday january february march april may june july august
    september october november december"""
)
# Labels that are a role, and so need "the" to serve as a name.
ROLES = word_set(
    """user assistant system agent caller customer client doctor patient nurse clinician host guest interviewer
    interviewee operator pilot leader teacher student tutor buyer seller chair moderator bot human receptionist
    manager designer pharmacist therapist tenant landlord dispatcher commander professor parent owner"""
)

# Word classes, as the Penn Treebank writes them.
NAMES = word_set("NNP NNPS")
NOUNS = NAMES | word_set("NN NNS CD")
FINITE_VERBS = word_set("VBZ VBP VBD MD")
