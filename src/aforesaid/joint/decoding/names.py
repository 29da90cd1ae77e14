"""What a phrase's place in its sentence says: that it calls someone, introduces the speaker, or is only procedure."""

import re

from aforesaid.english import people, radio, talk
from aforesaid.english.function_words import ASKING_AUXILIARIES, COMMON_PREPOSITIONS, QUESTION_OPENERS
from aforesaid.english.pronouns import PRO_FORMS
from aforesaid.english.verbs import TAKING_A_PERSON, THIRD_PERSON_VERBS
from aforesaid.joint.decoding.phrase import Phrase
from aforesaid.joint.features import DEFINITE, NAMED
from aforesaid.joint.people.tokens import words_of

LONGEST_NAME = 4  # words

_NO_NAMES = people.TITLES | people.VOICES | people.ROLES | people.ADDRESS_TERMS
_PROCEDURE = radio.PROCEDURE | {"that"}
_BEFORE_A_PERSON = COMMON_PREPOSITIONS | TAKING_A_PERSON | talk.GREETINGS | {"and", "is", "'m", "am"}
_AFTER_A_PERSON = THIRD_PERSON_VERBS | {"and"}


def is_proper(phrase: Phrase) -> bool:
    """Whether it looks like a name, and not like "sir" or "my friend"."""
    return phrase.facts.form == NAMED and phrase.text[0].isupper() and not set(words_of(phrase.text)) <= _NO_NAMES


def stands_apart(phrase: Phrase) -> bool:
    """Whether it stands where a vocative does: "Ben, can you", "thanks ben", "Is it back, Ben?"."""
    if phrase.facts.form not in (NAMED, DEFINITE) or phrase.nested or len(phrase.words) > LONGEST_NAME:
        return False
    before, after = phrase.before, phrase.after
    opens = not before or before[-1] in talk.LEAD_INS or before[-1] == ","
    closes = not after or after[0][0] in ",.!?:;—"
    asks = "you" in after[:3] and (after[0] in QUESTION_OPENERS or after[0] == "you")
    return phrase.words[0] != "the" and ((opens and (closes or asks)) or (closes and before[-2:] == ["thank", "you"]))


def is_procedure(phrase: Phrase, *, on_air: bool, is_known: bool) -> bool:
    """Whether it is the "Roger" of "Roger, we copy", and not that of "Ask Roger". Someone `is_known` by the word."""
    if phrase.nested or not all(word in _PROCEDURE or not word[0].isalnum() for word in phrase.words):
        return False
    before, (after, later) = (phrase.before or ["."])[-1], [*phrase.after[:2], ".", "."][:2]
    is_subject = after in _AFTER_A_PERSON or (after.endswith("ed") and after not in _PROCEDURE)
    if is_subject or before in _BEFORE_A_PERSON:
        return False
    if is_known:
        return on_air and not phrase.before and (after in (".", "!", "that") or phrase.words[-1] == "that")
    if on_air or phrase.words == ["mark"]:
        return on_air or phrase.text.isupper()
    is_called = after in ASKING_AUXILIARIES or (after == "," and later in QUESTION_OPENERS)
    opens = not before[0].isalnum() or before in talk.LEAD_INS
    return opens and not is_called and (not after.isalpha() or after in talk.STOCK_WORDS | _PROCEDURE)


def asks_for_answer(phrase: Phrase) -> bool:
    """Whether the utterance around a "you" is a question or a request."""
    ending, before = phrase.after[-2:], phrase.before
    is_inverted = bool(before) and before[-1] in ASKING_AUXILIARIES
    return any("?" in word for word in ending) or "please" in before or is_inverted


def introduced_name(phrase: Phrase, *, opening: bool) -> str | None:
    """The name in "I'm Dana from billing" or "Dana speaking". "This is Dana" counts only in an `opening` turn."""
    if phrase.facts.form != NAMED or phrase.facts.quoted or phrase.nested or phrase.words[-1] == "'s":
        return None
    is_greeting = opening or not talk.GREETINGS.isdisjoint(phrase.before)
    patterns = talk.INTRODUCTIONS + (talk.PRESENTATIONS if is_greeting else ())
    follows = any(tuple(phrase.before[-len(pattern) :]) == pattern for pattern in patterns)
    leads = opening and phrase.after[:1] in (["here"], ["speaking"]) and set(phrase.before) <= talk.LEAD_INS | {","}
    if not (follows or leads):
        return None
    name = re.split(r",| (?:from|with|at|in|of|and|calling) ", phrase.text)[0]
    is_name = name[0].isupper() or "name" in phrase.before[-2:] or (phrase.person > 0.8 and not name.endswith("s"))
    is_short = len(name.split()) <= LONGEST_NAME and name.lower() not in PRO_FORMS
    is_thing = is_presented(phrase) and phrase.person < 0.3
    return name if is_name and is_short and not is_thing else None


def is_presented(phrase: Phrase) -> bool:
    """ "This is Dana" may also present someone else."""
    return tuple(phrase.before[-2:]) in talk.PRESENTATIONS
