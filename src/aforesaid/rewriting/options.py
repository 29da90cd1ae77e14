"""What a caller can ask of the rewriter."""

from dataclasses import dataclass, fields
from typing import Any, Self

from aforesaid.core.errors import UsageError

MIN_CONFIDENCE = 0.5  # below this a link is more likely wrong than right, and a wrong name misleads more than a pronoun


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """`name_speakers` replaces "I" and "you" too. The glosses add what a phrase leans on, in brackets."""

    name_speakers: bool = False
    gloss_deixis: bool = False
    gloss_bridging: bool = False
    min_confidence: float = MIN_CONFIDENCE

    @classmethod
    def checked(cls, **given: Any) -> Self:
        """Options from a caller's keywords. An unknown one is refused, never ignored."""
        known = [field.name for field in fields(cls)]
        for name, value in given.items():
            if name not in known:
                raise UsageError(f"rewriting has no option {name!r}; choose from {', '.join(known)}")
            if name != "min_confidence":
                if not isinstance(value, bool):
                    raise UsageError(f"{name} is {value!r}; give True or False")
            elif not isinstance(value, int | float) or not 0 <= value <= 1:
                raise UsageError(f"min_confidence is {value!r}; give a number from 0 to 1")
        return cls(**given)
