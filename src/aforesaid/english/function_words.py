"""Determiners, prepositions, conjunctions and auxiliaries. Each class is built up from its commonest words."""

from aforesaid.english import word_set
from aforesaid.english.pronouns import DEMONSTRATIVE, INDEFINITE_PRONOUNS, PRO_FORMS, RELATIVES

# Fixed.
ARTICLES = word_set("the a an")
POSSESSIVE_DETERMINERS = word_set("my your our his her its their")
BASIC_DETERMINERS = ARTICLES | DEMONSTRATIVE | POSSESSIVE_DETERMINERS
INDEFINITES = word_set("a an some any another no every each")
BASIC_PREPOSITIONS = word_set("of in on at for with from to by about")
COMMON_PREPOSITIONS = BASIC_PREPOSITIONS | word_set("near behind under into past beside")
BASIC_RELATIVES = RELATIVES - {"whom", "whose"}
AFTER_HEAD = BASIC_PREPOSITIONS | BASIC_RELATIVES | word_set("i you we they like")  # of a noun phrase
ASKING_AUXILIARIES = word_set("can could will would do did are were have should shall may")  # before "you"
_ASKING = word_set("what where when why how who which")
QUESTION_OPENERS = _ASKING | ASKING_AUXILIARIES | {"is", "does"}
HESITATIONS = word_set("uh um mm hmm er erm")

# Of the models, only that of completion sees these.
QUANTIFIERS = INDEFINITES - ARTICLES | word_set("all both either neither many much most several few such")
PARTITIVES = QUANTIFIERS | word_set("one none half which")  # before "of"
DETERMINERS = BASIC_DETERMINERS | QUANTIFIERS
TAIL_PREPOSITIONS = COMMON_PREPOSITIONS - {"past"} | word_set("without above below over between")  # after a noun
PREPOSITIONS = TAIL_PREPOSITIONS | word_set(
    "among onto through across along around against towards toward during inside outside within like per via off than"
)
QUESTION_WORDS = _ASKING | word_set("whom whose whether whatever whoever whenever wherever")
SUBORDINATORS = word_set("that if because cause since while until unless although though once before after as")
COORDINATORS = word_set("and or & nor")
AUXILIARIES = ASKING_AUXILIARIES | word_set("cannot might must am is was has had does")
FOCUSING = word_set("just even only also maybe like")  # before a noun phrase, and no part of it
_JOINING = PREPOSITIONS | QUESTION_WORDS | SUBORDINATORS | COORDINATORS
FUNCTION_WORDS = PRO_FORMS | INDEFINITE_PRONOUNS | DETERMINERS | _JOINING | HESITATIONS | word_set("uhm ah eh")
