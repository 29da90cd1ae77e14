"""Content words without their plural ending. The completion model's weights fix `stem_of`."""

import re

from aforesaid.english.function_words import FUNCTION_WORDS


def stem_of(key: str) -> str:
    return key.removesuffix("s") if len(key) > 3 else key


def stems_in(text: str) -> set[str]:
    words = re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", text.lower()))
    return {stem_of(word) for word in words if word not in FUNCTION_WORDS}
