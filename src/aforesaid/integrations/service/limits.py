"""How much the service takes on, and for how long."""

from dataclasses import dataclass

SHORT_BYTES = 10_000  # a request or live turn of up to this size is short


@dataclass(frozen=True, kw_only=True)
class Limits:
    """`workers` long requests are resolved at once and `queue` more may wait, and so too for short ones.

    A request has `seconds` for its answer, or at most `shutdown_seconds` once the server is told to stop. `live`
    conversations may be open, each until it has been silent for `idle_seconds`.
    """

    body_bytes: int = 5_000_000
    workers: int = 2
    queue: int = 32
    live: int = 64
    seconds: float = 600
    idle_seconds: float = 300
    shutdown_seconds: float = 5
