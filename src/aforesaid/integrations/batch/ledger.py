"""The output folder: one JSON Lines file for each input, and a record of the settings, digests and failures.

An input is done when it and its results have the digests on record. They are recorded first, and the results then
appear by a rename, so a run that is killed at any moment can neither lose a dialogue nor write one twice.
"""

import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from aforesaid.api import Pipeline
from aforesaid.core.errors import UsageError
from aforesaid.core.files import write_text, writing
from aforesaid.core.resolver import Fingerprinted, Resolver, succeeds
from aforesaid.integrations.batch.digests import Digests, digest, read_digests, to_lines
from aforesaid.integrations.batch.job import Job, Outcome
from aforesaid.integrations.batch.migration import vouch_for

FORMAT = 2
FAILURE_FORMAT = 1
SETTINGS = "_settings.json"
DIGESTS = "_digests.log"
FAILURES = "_failures.log"
SUFFIX = ".jsonl"
MAX_NAME_BYTES = 255


class Ledger:
    """Opening one refuses a folder whose results came from other inputs, options, weights or model settings.

    An earlier release's folder is brought up to date, so that from then on every change is seen.
    """

    def __init__(self, output: Path, job: Job, pipeline: Pipeline) -> None:
        self.output = output
        self.folder = job.folder
        if output.resolve() == job.folder.resolve() or output.is_file():
            raise UsageError(f"{output}: the results need a folder of their own; choose another path")
        try:
            output.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UsageError(f"{output}: cannot make that folder ({error.strerror}); choose another path") from error
        settings = _settings(job, pipeline)
        stored = self._stored(settings, pipeline.resolver)
        if stored is None:
            self._digests = {}
        else:
            self._digests = self._migrated(job) if stored["format"] == 1 else read_digests(output / DIGESTS)
        write_text(output / DIGESTS, to_lines(self._digests))  # before the settings say that it is there
        if stored != settings:
            write_text(output / SETTINGS, json.dumps(settings, indent=2) + "\n")
        (output / FAILURES).unlink(missing_ok=True)  # files that failed are tried again
        for draft in output.rglob(".*.????????.part"):
            draft.unlink()

    def is_done(self, name: str) -> bool:
        """Whether the file has results, made from the content that it has now."""
        try:
            recorded = self._digests.get(name)
            return recorded is not None and recorded == (digest(self.folder / name), digest(self._results(name)))
        except OSError:
            return False

    def leftovers(self, names: Iterable[str]) -> list[Path]:
        """The results whose input is not among `names`."""
        return sorted(set(self._all_results()) - set(map(self._results, names)))

    def record(self, outcome: Outcome) -> str | None:
        """Store the results or the failure, and give the failure's cause. Results that cannot be written are one."""
        path, error = self._results(outcome.name), outcome.error
        if error is None:
            digests = Digests(outcome.digest, digest(outcome.lines.encode(errors="replace")))
            self._append(DIGESTS, to_lines({outcome.name: digests}))
            try:
                with writing(path):
                    path.parent.mkdir(parents=True, exist_ok=True)
                write_text(path, outcome.lines)
                return None
            except UsageError as refusal:
                error = str(refusal)
        with suppress(OSError):
            path.unlink()  # those of an earlier version of the file
        self._append(FAILURES, json.dumps({"format": FAILURE_FORMAT, "file": outcome.name, "error": error}) + "\n")
        return error

    def _append(self, log: str, line: str) -> None:
        with writing(self.output / log), (self.output / log).open("a", encoding="utf-8") as file:
            file.write(line)

    def _results(self, name: str) -> Path:
        """A name with no room for the suffix is cut, and a digest tells it from others that begin alike."""
        path = self.output / f"{name}{SUFFIX}"
        whole = os.fsencode(path.name)
        if len(whole) <= MAX_NAME_BYTES:
            return path
        return path.with_name(f"{whole[:200].decode(errors='ignore')}~{digest(whole)[:16]}{SUFFIX}")

    def _all_results(self) -> list[Path]:
        """The input folder may lie inside the output folder, and its files are no results."""
        output = self.output.resolve()
        inputs = self.output / self.folder.relative_to(output) if self.folder.is_relative_to(output) else None
        return [path for path in self.output.rglob(f"*{SUFFIX}") if inputs not in path.parents and path.is_file()]

    def _migrated(self, job: Job) -> dict[str, Digests]:
        paths = {path.relative_to(self.output).as_posix().removesuffix(SUFFIX): path for path in self._all_results()}
        return {name: digests for name, path in paths.items() if (digests := vouch_for(job, name, path))}

    def _stored(self, settings: Mapping[str, Any], resolver: Resolver) -> dict[str, Any] | None:
        """The settings on record, if any, once they are known to agree with `settings`."""
        path = self.output / SETTINGS
        if not path.exists():
            return None
        try:
            stored = dict(json.loads(path.read_bytes()))
            is_newer = stored["format"] > FORMAT
        except (ValueError, TypeError, KeyError) as error:
            raise UsageError(f"{path}: it is damaged ({error}); choose a new output folder") from error
        if is_newer:
            raise UsageError(
                f"{path}: format {stored['format']} is newer than this version's {FORMAT}; upgrade aforesaid"
            )
        excused = {"format", *_excused(stored, resolver)}
        for key, value in settings.items():
            if key not in excused and stored.get(key) != value:
                raise UsageError(
                    f"{self.output}: its results were made with {key} {stored.get(key)!r}, not {value!r}; "
                    "use the same again, or choose a new output folder"
                )
        return stored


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
        "roster": job.roster or None,
        "reading": {option: value for option, value in asdict(job.reader).items() if value},
    }
