"""The closed word classes of reference."""

from aforesaid.english import word_set

# Fixed.
FIRST_SINGULAR = word_set("i me my mine myself")
FIRST_PLURAL = word_set("we us our ours ourselves")
SECOND = word_set("you your yours yourself yourselves u ur ya thou thee thy thine")
MASCULINE = word_set("he him his himself")
FEMININE = word_set("she her hers herself")
NEUTER = word_set("it its itself")
THIRD_PLURAL = word_set("they them their theirs themselves")
THIRD = MASCULINE | FEMININE | NEUTER | THIRD_PLURAL
DEMONSTRATIVE = word_set("this that these those")
PRONOUNS = FIRST_SINGULAR | FIRST_PLURAL | SECOND | THIRD | DEMONSTRATIVE
PRO_FORMS = PRONOUNS | word_set("here there then which who whom whose what one ones both 's 'em em")
SUBJECT_PRONOUNS = word_set("i you he she it we they")
PRO_ADVERBS = word_set("here there now then")
RELATIVES = word_set("who whom whose which that where")
AFTER_A_PLURAL = word_set("guys all both two")  # "you guys"

POSSESSIVE_PRONOUNS = word_set("mine ours yours hers theirs")
PLURAL_PRO_FORMS = word_set("they them their theirs these those")
REFLEXIVES = {"i": "myself", "you": "yourself", "we": "ourselves"}
INDEFINITE_PRONOUNS = word_set(
    """someone somebody something anyone anybody anything everyone everybody everything nobody nothing none
    somewhere anywhere everywhere other others else same"""
)
