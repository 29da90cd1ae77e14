"""Joining a sentence's words into the text that the encoder reads.

Corpora set punctuation apart and drop apostrophes ("it s"). Every source is respelled the way people type, so that
the encoder meets one spelling, and the one that it was pretrained on.
"""

from collections.abc import Sequence

from aforesaid.english.spelling import CLITICS, HOSTS, RESTORED

LONGEST_WORD = 24  # characters; the encoder learns nothing from the rest of a URL or a hash

_STRAIGHT = str.maketrans("‘’“”", "''\"\"")
_WHOLE = RESTORED | {"``": '"', "''": '"'}
_CLINGS_LEFT = CLITICS | {"n't", "'", "-", "/", "%", ")", "]"}
_CLINGS_RIGHT = frozenset({"(", "[", "$", "£", "€", "-", "/", "#", "@"})


def respell(words: Sequence[str]) -> list[str]:
    """The words with straight quotes and their apostrophes back."""
    spelled: list[str] = []
    before = ""
    for word in words:
        word = word[:LONGEST_WORD]
        if not word.isascii():
            word = word.translate(_STRAIGHT).encode(errors="replace").decode()
        if before in HOSTS.get(word, ()) or (word == "s" and before.isalpha() and before not in ("uh", "um", "s")):
            word = "'" + word
        spelled.append(_WHOLE.get(word, word))
        before = word.lower()
    return spelled


def quotations(words: Sequence[str]) -> list[bool]:
    """Which of a turn's respelled words stand between double quotes. The closing mark counts, the opening one not."""
    marks = [index for index, word in enumerate(words) if word == '"']
    quoted = [False] * len(words)
    for opening, closing in zip(marks[::2], marks[1::2], strict=False):
        quoted[opening + 1 : closing + 1] = [True] * (closing - opening)
    return quoted


def join(words: Sequence[str], quoted: Sequence[bool]) -> tuple[str, list[int]]:
    """The text of respelled words, with a leading space, and where each word starts in it."""
    text, starts, attached = "", [], False
    for word, inside in zip(words, quoted, strict=True):
        clings = word.lower() in _CLINGS_LEFT or word[0] in ".,!?;:" or (word == '"' and inside)
        if not text or not (attached or clings):
            text += " "
        starts.append(len(text))
        text += word
        attached = word in _CLINGS_RIGHT or (word == '"' and not inside)
    return text, starts
