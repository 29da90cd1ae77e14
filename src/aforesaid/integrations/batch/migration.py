"""Taking over an output folder of format 1, which went by time stamps and kept no digests."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from aforesaid.core.errors import AforesaidError
from aforesaid.integrations.batch.digests import Digests, digest
from aforesaid.integrations.batch.job import Job


def vouch_for(job: Job, name: str, results: Path) -> Digests | None:
    """The digests, if the results are no older than the input's last change, and hold the speech that it has now."""
    try:
        stamps = (job.folder / name).stat()
        if results.stat().st_mtime_ns < max(stamps.st_mtime_ns, stamps.st_ctime_ns):
            return None
        stored = results.read_bytes()
        content, dialogues = job.read(name, warn=lambda _: None)
        then = [_speech(json.loads(line)["turns"]) for line in stored.splitlines()]
    except (OSError, AforesaidError, ValueError, KeyError, TypeError):
        return None
    now = [_speech(turn.to_dict() for turn in dialogue.turns) for dialogue in dialogues]
    return Digests(content, digest(stored)) if then == now else None


def _speech(turns: Iterable[Mapping[str, Any]]) -> list[tuple[str | None, str]]:
    return [(turn["speaker"], turn["text"]) for turn in turns]
