"""The default resolver: one pass of an encoder feeds mention detection and every relation."""

from pathlib import Path

from aforesaid.core.resolver import LiveResolver


def load(folder: Path, *, threads: int | None = None) -> LiveResolver:
    """The model in `folder`."""
    from aforesaid.joint.loading import load_resolver

    return load_resolver(folder, threads=threads)
