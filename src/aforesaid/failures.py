"""Putting any failure in one line, for the commands and for a batch's record of bad files."""

import os

from aforesaid.core.errors import AforesaidError

TRACEBACK = "AFORESAID_TRACEBACK"


def describe(error: Exception, place: str | None = None) -> str:
    """The line for `error`, naming `place`. With AFORESAID_TRACEBACK set, a fault of our own is raised instead."""
    if isinstance(error, AforesaidError):
        cause = str(error)
    elif isinstance(error, OSError) and error.strerror:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    elif isinstance(error, MemoryError):
        cause = "out of memory; split the input into smaller files"
    elif os.environ.get(TRACEBACK):
        raise error
    else:
        cause = f"unexpected {type(error).__name__}: {error}; this is a bug, and {TRACEBACK}=1 shows where"
    return cause if place is None or place in cause else f"{place}: {cause}"
