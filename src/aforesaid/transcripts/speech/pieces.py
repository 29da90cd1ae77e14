"""Judging a long file a piece at a time, so that the working memory does not grow with it."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

PIECE = 10_000  # lines or cues: plenty to learn a file's habits from

_Item = TypeVar("_Item")


def in_pieces(items: Iterable[_Item]) -> Iterator[list[_Item]]:
    """Lists of PIECE items. A short remainder goes with the piece before it, as it would say too little alone."""
    rest = iter(items)
    piece = list(islice(rest, PIECE))
    while len(following := list(islice(rest, PIECE))) == PIECE:
        yield piece
        piece = following
    yield piece + following
