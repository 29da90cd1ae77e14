"""What a system must offer to be used by the commands, the API and the scorer."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, runtime_checkable

from aforesaid.core.dialogue import Dialogue, Span, Turn
from aforesaid.core.resolution import Resolution
from aforesaid.core.roster import Roster
from aforesaid.core.update import Update


class Resolver(Protocol):
    """Resolves whole dialogues. One instance serves many threads."""

    @property
    def name(self) -> str:
        """The system, a slash, and the weights' name and version."""

    def resolve(self, dialogue: Dialogue, *, mentions: Sequence[Span] | None = None) -> Resolution:
        """Resolve `dialogue`. Given `mentions`, use exactly those spans and detect none."""


class Follower(Protocol):
    """One conversation in progress."""

    def add(self, turn: Turn) -> Update:
        """Resolve the next turn. The update's `rewritten` is left empty."""

    def state(self) -> dict[str, Any]:
        """All that is needed to go on elsewhere, as JSON values."""


@runtime_checkable
class Fingerprinted(Protocol):
    """A resolver that can tell its own stored work from another's. It may also offer `earlier_fingerprints`."""

    @property
    def fingerprint(self) -> str:
        """A digest of all that decides its answers: weights, settings and the revisions of pretrained models."""


@runtime_checkable
class LiveResolver(Resolver, Fingerprinted, Protocol):
    """A resolver that can also take one turn at a time."""

    def follow(self, state: Mapping[str, Any] | None = None, saved_by: str | None = None) -> Follower:
        """Start a conversation, or go on from a follower's `state`. `saved_by` is its resolver's fingerprint."""


@runtime_checkable
class Rostered(Protocol):
    """A resolver that can be told who takes part."""

    def with_roster(self, roster: Roster) -> LiveResolver:
        """A copy that shares its weights."""


def succeeds(resolver: Resolver, stored: object) -> bool:
    """Whether `stored` is an earlier fingerprint, whose conversations and batches this resolver goes on with."""
    return isinstance(stored, str) and stored in getattr(resolver, "earlier_fingerprints", ())
