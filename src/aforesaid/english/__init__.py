"""What is known of English: its words, in lower case, and their forms.

Trained weights depend on the exact words of the lists that are marked "fixed". Wider lists are built from those.
"""

from collections.abc import Iterable


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def any_of(words: Iterable[str]) -> str:
    """The words as the alternatives of a regular expression."""
    return "|".join(sorted(words))
