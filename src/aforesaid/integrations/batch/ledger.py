"""The output folder: one JSON Lines file for each input, and a record of the settings and the failures.

An input's results appear by a rename, whole or not at all, so the files themselves say what is done. A run that is
killed at any moment can neither lose a dialogue nor write one twice.
"""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from aforesaid.api import Pipeline
from aforesaid.core.errors import UsageError
from aforesaid.core.files import write_text
from aforesaid.core.resolver import Fingerprinted, Resolver, succeeds
from aforesaid.integrations.batch.job import Job, Outcome

FORMAT = 1
SETTINGS = "_settings.json"
FAILURES = "_failures.log"


class Ledger:
    """Opening one refuses a folder whose results came from other inputs, options, weights or model settings."""

    def __init__(self, output: Path, job: Job, pipeline: Pipeline) -> None:
        self.output = output
        self.folder = job.folder
        if output.resolve() == job.folder.resolve() or output.is_file():
            raise UsageError(f"{output}: the results need a folder of their own; choose another path")
        try:
            output.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UsageError(f"{output}: cannot make that folder ({error.strerror}); choose another path") from error
        self._hold_to(_settings(job, pipeline), pipeline.resolver)
        (output / FAILURES).unlink(missing_ok=True)  # files that failed are tried again
        for draft in output.rglob(".*.????????.part"):
            draft.unlink()

    def is_done(self, name: str) -> bool:
        """Whether the file has results that are no older than its last change."""
        try:
            source = (self.folder / name).stat()
            changed = max(source.st_mtime_ns, source.st_ctime_ns)  # a file that is synced into place keeps an old mtime
            return self._results(name).stat().st_mtime_ns >= changed
        except OSError:
            return False

    def record(self, outcome: Outcome) -> None:
        path = self._results(outcome.name)
        if outcome.error is None:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_text(path, outcome.lines)
            return
        path.unlink(missing_ok=True)  # those of an earlier version of the file
        with (self.output / FAILURES).open("a", encoding="utf-8") as failures:
            failures.write(json.dumps({"format": FORMAT, "file": outcome.name, "error": outcome.error}) + "\n")

    def _results(self, name: str) -> Path:
        return self.output / f"{name}.jsonl"

    def _hold_to(self, settings: Mapping[str, Any], resolver: Resolver) -> None:
        """An earlier release's record is brought up to date, so that from then on every change is seen."""
        path = self.output / SETTINGS
        try:
            stored = dict(json.loads(path.read_bytes())) if path.exists() else None
        except (ValueError, TypeError) as error:
            raise UsageError(f"{path}: it is damaged ({error}); choose a new output folder") from error
        if stored is not None:
            excused = _excused(stored, resolver)
            for key, value in settings.items():
                if key not in excused and stored.get(key) != value:
                    raise UsageError(
                        f"{self.output}: its results were made with {key} {stored.get(key)!r}, not {value!r}; "
                        "use the same again, or choose a new output folder"
                    )
        if stored != settings:
            write_text(path, json.dumps(settings, indent=2) + "\n")


def _excused(stored: Mapping[str, Any], resolver: Resolver) -> set[str]:
    """The keys that may differ because an earlier release wrote them."""
    if stored.get("weights") is None:  # version 0.1.0 knew the paper's systems by name alone
        return {"weights"}
    return {"model", "weights"} if succeeds(resolver, stored["weights"]) else set()


def _settings(job: Job, pipeline: Pipeline) -> dict[str, Any]:
    """All that decides the results. The engine and the number of workers do not."""
    resolver = pipeline.resolver
    return {
        "format": FORMAT,
        "folder": str(job.folder.resolve()),
        "model": pipeline.name,
        "weights": resolver.fingerprint if isinstance(resolver, Fingerprinted) else None,
        "incremental": job.incremental,
        "min_confidence": job.min_confidence,
        "reading": {option: value for option, value in asdict(job.reader).items() if value},
    }
