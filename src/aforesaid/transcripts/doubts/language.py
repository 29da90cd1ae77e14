"""Whether the speech is English, which is all that the models know."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from aforesaid.english.talk import TELLTALES
from aforesaid.transcripts.source import Doubt

MIN_LETTERS = 15
MAX_CHANCE = 0.01  # of English, for a warning
MIN_CHANCE = 0.8  # of the three likeliest languages, since close ones share theirs and a list of names has none

_NOT_PROSE = re.compile(r"(?s)```.*?(?:```|$)|\S*[/@_=\d]\S*")
_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)?")


def has_english_word(text: str) -> bool:
    return not TELLTALES.isdisjoint(_WORD.findall(text.lower()))


def foreign(texts: Iterable[str], place: str = "") -> Iterator[Doubt]:
    """Only text that is short of common English words goes to the language identifier, which takes a second to load."""
    sample = " ".join(_NOT_PROSE.sub(" ", re.sub(r"\S{40,}", " ", text[:500])) for text in texts)
    words = _WORD.findall(sample.lower().replace("’", "'"))
    if len("".join(set(words)).encode()) < MIN_LETTERS or 5 * sum(word in TELLTALES for word in words) >= len(words):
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
