"""Which words of an excerpt carry content, and which of those the turn lacks."""

from aforesaid.completion.excerpt import Excerpt
from aforesaid.english.function_words import AUXILIARIES, FUNCTION_WORDS
from aforesaid.english.spelling import CLITICS
from aforesaid.english.stems import stem_of
from aforesaid.joint.arrays import Integers

VERBS = AUXILIARIES | CLITICS | {"n't", "be", "been", "not"}
_SMALL = FUNCTION_WORDS | VERBS | {"also", "but", "tell"}


def is_content(key: str) -> bool:
    return key[0].isalnum() and key not in _SMALL


def content_of(excerpt: Excerpt) -> list[bool]:
    """For each word. "US" and the "I" of "World War I" are names."""
    texts = [text for line in excerpt.lines for text in line.texts]
    return [
        is_content(key) or (text.isupper() and (len(text) > 1 or (before.istitle() and is_content(before.lower()))))
        for key, text, before in zip(excerpt.keys, texts, ["", *texts], strict=False)
    ]


def new_stems(excerpt: Excerpt) -> list[str]:
    """For each word, the content word that it would add to the turn, or nothing."""
    stems = [stem_of(key) for key in excerpt.keys]
    said = set(stems[excerpt.start :])
    return [stem * (content and stem not in said) for stem, content in zip(stems, content_of(excerpt), strict=True)]


def stems_of(excerpt: Excerpt, phrases: Integers) -> list[frozenset[str]]:
    """The content words that each phrase would add to the turn."""
    stems = new_stems(excerpt)
    return [frozenset(filter(None, stems[first : last + 1])) for first, last in phrases.tolist()]
