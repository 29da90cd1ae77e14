"""What a caller can ask of the rewriter."""

from dataclasses import dataclass, field, fields
from typing import Any, Self

from aforesaid.core.errors import UsageError
from aforesaid.core.validation import Share, build

MIN_CONFIDENCE = 0.6  # chosen on dev speech: a wrong name misleads more than a pronoun that is left
COMPLETING_CONFIDENCE = 0.47  # in its place with `complete`; chosen on dev chats and searches


def _switch(purpose: str) -> bool:
    return field(default=False, metadata={"purpose": purpose})


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """The commands' flags and the service's parameters are made from these fields."""

    complete: bool = _switch("Fill in what a follow-up leaves out, with words from the conversation.")
    name_speakers: bool = _switch('Replace "I" and "you" with names too.')
    gloss_deixis: bool = _switch('Add what "that" points at, in brackets.')
    gloss_bridging: bool = _switch("Add whose part a thing is, in brackets.")
    min_confidence: Share = MIN_CONFIDENCE

    @classmethod
    def checked(cls, **given: Any) -> Self:
        """Options from a caller's keywords. An unknown one is refused, never ignored."""
        known = [each.name for each in fields(cls)]
        if unknown := [name for name in given if name not in known]:
            raise UsageError(f"rewriting has no option {unknown[0]!r}; choose from {', '.join(known)}")
        if given.get("complete") is True:
            given.setdefault("min_confidence", COMPLETING_CONFIDENCE)
        try:  # NumPy's floats are floats too, though not to msgspec
            return build({name: float(each) if isinstance(each, float) else each for name, each in given.items()}, cls)
        except ValueError as error:
            raise UsageError(str(error)) from error


SWITCHES: dict[str, str] = {each.name: each.metadata["purpose"] for each in fields(Options) if each.metadata}
