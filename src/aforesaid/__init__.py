"""Says what the words in an English conversation refer to."""

import importlib
import os
from typing import TYPE_CHECKING

from aforesaid.api import Pipeline, chunks, load, read, read_results, resolve, rewrite, show, standalone
from aforesaid.core.dialogue import Dialogue, Span, Turn
from aforesaid.core.errors import (
    AforesaidError,
    InputError,
    MissingDependencyError,
    ModelError,
    ReadingWarning,
    UsageError,
)
from aforesaid.core.resolution import Bridge, Deixis, Entity, Mention, Resolution, Segment
from aforesaid.core.update import Merge, Update

if TYPE_CHECKING:
    from aforesaid.chunking import Chunk
    from aforesaid.live import Conversation
    from aforesaid.rewriting import Edit, RewrittenTurn
else:

    def __getattr__(name: str) -> type:
        """These types load the rewriter, so they are imported only when they are asked for."""
        homes = {"Chunk": "chunking", "Conversation": "live", "Edit": "rewriting", "RewrittenTurn": "rewriting"}
        if name not in homes:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{homes[name]}"), name)


__version__ = "0.1.0"

# ONNX Runtime's official builds report to Microsoft unless this is set before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

__all__ = [
    "AforesaidError",
    "Bridge",
    "Chunk",
    "Conversation",
    "Deixis",
    "Dialogue",
    "Edit",
    "Entity",
    "InputError",
    "Mention",
    "Merge",
    "MissingDependencyError",
    "ModelError",
    "Pipeline",
    "ReadingWarning",
    "Resolution",
    "RewrittenTurn",
    "Segment",
    "Span",
    "Turn",
    "Update",
    "UsageError",
    "chunks",
    "load",
    "read",
    "read_results",
    "resolve",
    "rewrite",
    "show",
    "standalone",
]
