"""Says what the words in an English conversation refer to."""

import os

from aforesaid.api import Pipeline, load, read, resolve, rewrite, show
from aforesaid.core.dialogue import Dialogue, Span, Turn
from aforesaid.core.errors import AforesaidError, InputError, MissingDependencyError, ModelError, UsageError
from aforesaid.core.resolution import Bridge, Deixis, Entity, Mention, Resolution, Segment
from aforesaid.core.update import Merge, Update

__version__ = "0.1.0"

# ONNX Runtime's official builds report to Microsoft unless this is set before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

__all__ = [
    "AforesaidError",
    "Bridge",
    "Deixis",
    "Dialogue",
    "Entity",
    "InputError",
    "Mention",
    "Merge",
    "MissingDependencyError",
    "ModelError",
    "Pipeline",
    "Resolution",
    "Segment",
    "Span",
    "Turn",
    "Update",
    "UsageError",
    "load",
    "read",
    "resolve",
    "rewrite",
    "show",
]
