"""The stock words of conversation: greetings, answers, fillers and set phrases."""

from aforesaid.english import word_set
from aforesaid.english.function_words import BASIC_DETERMINERS, COMMON_PREPOSITIONS, QUESTION_OPENERS
from aforesaid.english.pronouns import PRO_FORMS
from aforesaid.english.radio import ACKNOWLEDGEMENTS
from aforesaid.english.verbs import THIRD_PERSON_VERBS

# Fixed.
GREETINGS = word_set("hi hello hey morning afternoon evening thanks bye goodbye welcome sorry dear please")
LEAD_INS = GREETINGS | word_set("ok okay so well yes yeah no oh um uh and but right now alright")
ANSWERS = (
    ACKNOWLEDGEMENTS
    | GREETINGS - {"please", "dear"}
    | word_set("yes yeah yep no nope ok okay sure absolutely certainly right alright fine good go here speaking")
)
FILLERS = word_set("yeah yes yep no okay ok oh ah uh um mm hmm hm mhm huh right alright well so and but sure kay wow")
# Words that name nobody and show no topic.
STOCK_WORDS = (
    PRO_FORMS
    | LEAD_INS
    | QUESTION_OPENERS
    | COMMON_PREPOSITIONS
    | BASIC_DETERMINERS
    | THIRD_PERSON_VERBS
    | ACKNOWLEDGEMENTS
    | word_set(
        """be been am not or if as just very really also too up down out over off get got go going ahead like know think
        mean good great fine sure some any all more still because than let look listen wait see thank yep nope mm hmm
        wow cool nice true first second next anyway maybe don didn 't 'm 're 'll 've 'd"""
    )
)
CLAUSE_OPENERS = word_set("and but so okay because then well yeah")  # in speech without punctuation

INTRODUCTIONS = (("i", "'m"), ("i", "am"), ("my", "name", "is"), ("my", "name", "'s"), ("call", "me"))
PRESENTATIONS = (("this", "is"), ("it", "'s"))
ASIDES = (("you", "know"), ("i", "mean"), ("you", "see"))
OATHS = word_set("god gosh goodness")  # after "my"
COURTESIES = word_set("thank excuse bless")  # before "you" or "me"
# Common words that are not common in any other language. They are about a third of English speech.
TELLTALES = word_set(
    """the and you that it this with have what they not but be are of at he she his him its we our your their them there
    here from about would could should can did does how when where why who which just like know think going yes yeah
    okay thanks thank please been were has had out up if or my get got one all now then some any good back right well
    don't it's i'm that's i'll i've can't didn't let's roger"""
)
