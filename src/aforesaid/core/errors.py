"""The errors that bad input or usage raises. Each message is one line: the place, the cause and the remedy."""

import importlib.util


class AforesaidError(Exception):
    """Base class of every error that aforesaid raises on purpose."""


class InputError(AforesaidError, ValueError):
    """A transcript, corpus, recipe or saved conversation cannot be read."""


class TooLargeError(InputError):
    """An input unpacks to more than its limit."""


class UsageError(AforesaidError, ValueError):
    """An option is wrong, or the chosen system lacks it."""


class ModelError(AforesaidError):
    """A model folder is missing, damaged or of a newer format."""


class MissingDependencyError(AforesaidError, ImportError):
    """An optional package or pretrained resource is not installed."""


class ReadingWarning(UserWarning):
    """A transcript was read, but it shows a sign of having been misread, or is not in English."""


def require(extra: str, purpose: str, *modules: str) -> None:
    """Refuse, with the install command, unless all `modules` can be imported."""
    for module in modules:
        if importlib.util.find_spec(module) is None:
            raise MissingDependencyError(
                f"{purpose} needs the package {module}: install it with pip install 'aforesaid[{extra}]'"
            )
