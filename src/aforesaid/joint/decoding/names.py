"""What the wording alone says about names: labels, vocatives and self-introductions."""

import re
from functools import lru_cache

from aforesaid.core.pronouns import PRO_FORMS, word_set
from aforesaid.joint.decoding.phrase import Phrase
from aforesaid.joint.features import DEFINITE, NAMED

_TITLES = word_set("mr mrs ms miss mx dr doctor prof professor sir madam")
_ANONYMOUS = word_set(
    """spk speaker unknown participant channel ch person voice user assistant human ai bot system agent caller customer
    client operator host guest interviewer interviewee moderator doctor patient nurse teacher student support rep"""
)
_GREETINGS = word_set("hi hello hey morning afternoon evening thanks bye goodbye welcome sorry dear please")
_LEAD_INS = _GREETINGS | word_set("ok okay so well yes yeah no oh um uh and but right now alright")
_AUXILIARIES = word_set("can could will would do did are were have should shall may")
_QUESTION_WORDS = _AUXILIARIES | word_set("what where when why how who which is does")
_INTRODUCTIONS = (("i", "'m"), ("i", "am"), ("my", "name", "is"), ("my", "name", "'s"), ("call", "me"))
_PRESENTATIONS = (("this", "is"), ("it", "'s"))
_LONGEST_NAME = 4  # words


@lru_cache(maxsize=1024)
def name_parts(name: str) -> tuple[str, ...]:
    """The lower-case words of a name, without titles and bracketed additions: "Dr. Lee, Ann [EU]" is lee, ann."""
    words = re.findall(r"[^\W_]+", re.sub(r"[(\[].*?[)\]]", " ", name[:200].lower()))
    return tuple(word for word in words if word not in _TITLES) or tuple(words)


@lru_cache(maxsize=1024)
def is_anonymous(label: str) -> bool:
    """Whether a label says nothing of who it is: "spk_0", "B", "Caller"."""
    return all(len(word) == 1 or word in _ANONYMOUS for word in re.findall(r"[^\W\d_]+", label.lower()))


def is_personal(label: str) -> bool:
    return label[:1].isupper() and not is_anonymous(label)


def is_proper(phrase: Phrase) -> bool:
    """Whether it looks like a name, and not like "sir" or "my friend"."""
    parts = name_parts(phrase.text)
    return phrase.facts.form == NAMED and phrase.text[0].isupper() and not set(parts) <= _TITLES | _ANONYMOUS


def may_be_name(phrase: Phrase) -> bool:
    return phrase.facts.form == NAMED and len(phrase.words) <= _LONGEST_NAME and not phrase.text.isdigit()


def stands_apart(phrase: Phrase) -> bool:
    """Whether it stands where a vocative does: "Ben, can you", "thanks ben", "Is it back, Ben?"."""
    if phrase.facts.form not in (NAMED, DEFINITE) or phrase.nested or len(phrase.words) > _LONGEST_NAME:
        return False
    before, after = phrase.before, phrase.after
    opens = not before or before[-1] in _LEAD_INS or before[-1] == ","
    closes = not after or after[0][0] in ",.!?:;—"
    asks = "you" in after[:3] and (after[0] in _QUESTION_WORDS or after[0] == "you")
    return phrase.words[0] != "the" and ((opens and (closes or asks)) or (closes and before[-2:] == ["thank", "you"]))


def asks_for_answer(phrase: Phrase) -> bool:
    """Whether the utterance around a "you" is a question or a request."""
    ending, before = phrase.after[-2:], phrase.before
    return any("?" in word for word in ending) or "please" in before or (bool(before) and before[-1] in _AUXILIARIES)


def introduced_name(phrase: Phrase, *, opening: bool) -> str | None:
    """The name in "I'm Dana from billing" or "Dana speaking". "This is Dana" counts only in an `opening` turn."""
    if phrase.facts.form != NAMED or phrase.facts.quoted or phrase.nested or phrase.words[-1] == "'s":
        return None
    patterns = _INTRODUCTIONS + (_PRESENTATIONS if opening or _GREETINGS & set(phrase.before) else ())
    follows = any(tuple(phrase.before[-len(pattern) :]) == pattern for pattern in patterns)
    leads = opening and phrase.after[:1] in (["here"], ["speaking"]) and set(phrase.before) <= _LEAD_INS | {","}
    if not (follows or leads):
        return None
    name = re.split(r",| (?:from|with|at|in|of|and|calling) ", phrase.text)[0]
    is_name = name[0].isupper() or "name" in phrase.before[-2:] or (phrase.person > 0.8 and not name.endswith("s"))
    is_short = len(name.split()) <= _LONGEST_NAME and name.lower() not in PRO_FORMS
    is_thing = phrase.before[-2:] in (["it", "'s"], ["this", "is"]) and phrase.person < 0.3
    return name if is_name and is_short and not is_thing else None
