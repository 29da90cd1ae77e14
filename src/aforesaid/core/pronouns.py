"""The closed word classes of English reference, in lower case."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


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

_OPENERS = word_set("the a an some any another each every no") | PRONOUNS


def informativeness(phrase: str) -> int:
    """How well a phrase names its entity: 0 a pro-form, 1 a long or pointing phrase, 2 a description, 3 a name."""
    words = phrase.split()
    if not words or phrase.lower() in PRO_FORMS:
        return 0
    if len(words) > 8 or words[0].lower() in DEMONSTRATIVE or words[-1].lower() in PRO_FORMS:
        return 1
    content = words[1:] if words[0].lower() in _OPENERS else words
    return 3 if content and content[0][0].isupper() and not content[-1][0].islower() else 2
