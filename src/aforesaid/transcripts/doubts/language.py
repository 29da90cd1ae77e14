"""Whether the speech is English, which is all that the models know."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from aforesaid.transcripts.source import Doubt

MIN_LETTERS = 15
MAX_CHANCE = 0.01  # of English, for a warning
MIN_CHANCE = 0.8  # of the three likeliest languages, since close ones share theirs and a list of names has none

# Common words that are not common in any other language. They are about a third of English speech.
_ENGLISH = frozenset(
    """the and you that it this with have what they not but be are of at he she his him its we our your their them there
    here from about would could should can did does how when where why who which just like know think going yes yeah
    okay thanks thank please been were has had out up if or my get got one all now then some any good back right well
    don't it's i'm that's i'll i've can't didn't let's roger""".split()  # noqa: SIM905
)
_NOT_PROSE = re.compile(r"(?s)```.*?(?:```|$)|\S*[/@_=\d]\S*")
_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)?")


def has_english_word(text: str) -> bool:
    return not _ENGLISH.isdisjoint(_WORD.findall(text.lower()))


def foreign(texts: Iterable[str], place: str = "") -> Iterator[Doubt]:
    """Only text that is short of common English words goes to the language identifier, which takes a second to load."""
    sample = " ".join(_NOT_PROSE.sub(" ", re.sub(r"\S{40,}", " ", text[:500])) for text in texts)
    words = _WORD.findall(sample.lower().replace("’", "'"))
    if len("".join(set(words)).encode()) < MIN_LETTERS or 5 * sum(word in _ENGLISH for word in words) >= len(words):
        return
    (language, _), *_ = ranking = _identifier().rank(sample)
    is_sure = sum(chance for _, chance in ranking[:3]) > MIN_CHANCE and dict(ranking)["en"] < MAX_CHANCE
    if is_sure and language != "zxx":
        sign = f"the speech does not seem to be English (its language code may be {language!r})"
        yield Doubt(f"{sign}, and only English is resolved; translate it first", place, option=None)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
