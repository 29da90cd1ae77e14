"""How much the service takes on."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Limits:
    """`workers` requests are resolved at once, `queue` more may wait, and `live` conversations may be open."""

    body_bytes: int = 5_000_000
    workers: int = 2
    queue: int = 32
    live: int = 64
