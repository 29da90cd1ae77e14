"""The small word classes that stand in for a tagger, in lower case."""

from aforesaid.core.pronouns import DEMONSTRATIVE, PRO_FORMS


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


POSSESSIVE_DETERMINERS = words("my your our his her its their")
ARTICLES = words("the a an")
QUANTIFIERS = words("some any another each every no all both either neither many much most several few such")
NUMERALS = words("two three four five six seven eight nine ten eleven twelve twenty fifty hundred thousand")
DETERMINERS = ARTICLES | QUANTIFIERS | DEMONSTRATIVE | POSSESSIVE_DETERMINERS
SUBJECTS = words("i you he she it we they")
INDEFINITE_PRONOUNS = words(
    """someone somebody something anyone anybody anything everyone everybody everything nobody nothing none
    somewhere anywhere everywhere other others else same"""
)
PREPOSITIONS = words(
    """of in on at by for from with without about above below under over near behind beside between among into onto
    through across along around against to towards toward during inside outside within like per via off than"""
)
QUESTION_WORDS = words("who whom whose which what where when why how whether whatever whoever whenever wherever")
SUBORDINATORS = words("that if because cause since while until unless although though once before after as")
COORDINATORS = words("and or & nor")
FILLERS = words("uh um er erm uhm ah eh mm hmm")
INTERJECTIONS = words("yes yeah no okay ok oh well so sure right please thanks sorry but then now")
MODALS = words("can cannot could will would shall should may might must did")
AUXILIARIES = MODALS | words("am is are was were has have had do does")
ADVERBS = words(
    """not never always also just still already often sometimes even ever almost now then all both each actually
    first too kinda sorta maybe perhaps rather very quite indeed therefore however either seldom hereby"""
)
TIME_NOUNS = words("time morning afternoon evening night day week weekend month quarter year spring summer winter")
FUNCTION_WORDS = (
    PRO_FORMS
    | DETERMINERS
    | INDEFINITE_PRONOUNS
    | PREPOSITIONS
    | QUESTION_WORDS
    | SUBORDINATORS
    | COORDINATORS
    | FILLERS
)

# Labels that are a role, and so need "the" to serve as a name.
ROLES = words(
    """user assistant system agent caller customer client doctor patient nurse clinician host guest interviewer
    interviewee operator pilot leader teacher student tutor buyer seller chair moderator bot human receptionist
    manager designer pharmacist therapist tenant landlord dispatcher commander professor parent owner"""
)

IRREGULAR_PLURALS = words(
    """people children men women police staff cattle folk data media criteria phenomena bacteria fungi cacti algae
    larvae alumni stimuli nuclei mice lice geese feet teeth oxen dice fish sheep deer salmon aircraft offspring
    personnel poor rich elderly young english french british irish dutch spanish chinese japanese"""
)
NOUNS_LIKE_PARTICIPLES = words(
    """building meeting morning evening thing ring king string spring wing ceiling wedding painting drawing booking
    setting training funding warning recording reading feeling opening ending clothing housing packaging casing
    learning warming marketing engineering bed shed seed speed feed breed need"""
)

# Past participles that do not end in -ed, then past tenses that are no participle.
IRREGULAR_PARTICIPLES = words(
    """been become begun bent bitten blown born bought broken brought built burnt caught chosen come cost cut dealt
    done drawn driven drunk dug eaten fallen fed felt flown forgotten fought found frozen given gone got gotten grown
    had heard held hidden hit hung hurt kept known laid learnt led left lent let lit lost made meant met paid put
    quit read ridden risen run said seen sent set shot shown shut slept sold spent split spoken spread stolen stood
    stuck sung sunk taken taught thought thrown told torn understood woken won worn written"""
)
IRREGULAR_PASTS = words(
    """ate became began bit blew broke came chose drank drew drove fell flew forgave forgot froze gave grew hid knew
    ran rang rode rose sang sank sat saw shook slid sought spoke stole struck swam swore threw took tore went woke wore
    wrote"""
)


def is_participle(word: str) -> bool:
    """Could this lower-case word be a past participle?"""
    regular = len(word) > 3 and word.endswith("ed") and word not in ("shed", "embed")
    return word in IRREGULAR_PARTICIPLES or word in ("agreed", "freed") or (regular and not word.endswith("eed"))
