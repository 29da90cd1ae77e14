"""What a caller can ask of the rewriter."""

from dataclasses import dataclass, field, fields
from typing import Any, Self

from aforesaid.core.errors import UsageError

MIN_CONFIDENCE = 0.6  # chosen on dev speech: a wrong name misleads more than a pronoun that is left


def _switch(purpose: str) -> bool:
    return field(default=False, metadata={"purpose": purpose})


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """The commands' flags and the service's parameters are made from these fields."""

    complete: bool = _switch("Fill in what a follow-up leaves out, with words from the conversation.")
    name_speakers: bool = _switch('Replace "I" and "you" with names too.')
    gloss_deixis: bool = _switch('Add what "that" points at, in brackets.')
    gloss_bridging: bool = _switch("Add whose part a thing is, in brackets.")
    min_confidence: float = MIN_CONFIDENCE

    @classmethod
    def checked(cls, **given: Any) -> Self:
        """Options from a caller's keywords. An unknown one is refused, never ignored."""
        known = [each.name for each in fields(cls)]
        for name, value in given.items():
            if name not in known:
                raise UsageError(f"rewriting has no option {name!r}; choose from {', '.join(known)}")
            if name != "min_confidence":
                if not isinstance(value, bool):
                    raise UsageError(f"{name} is {value!r}; give True or False")
            elif not isinstance(value, int | float) or not 0 <= value <= 1:
                raise UsageError(f"min_confidence is {value!r}; give a number from 0 to 1")
        return cls(**given)


SWITCHES: dict[str, str] = {each.name: each.metadata["purpose"] for each in fields(Options) if each.metadata}
