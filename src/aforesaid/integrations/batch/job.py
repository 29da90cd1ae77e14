"""The work on one file, which is the same for every engine."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from aforesaid import api
from aforesaid.core.dialogue import Dialogue
from aforesaid.core.resolution import Resolution
from aforesaid.core.roster import Roster
from aforesaid.failures import describe
from aforesaid.integrations.batch.digests import digest
from aforesaid.reading import Reader
from aforesaid.transcripts import load_source
from aforesaid.transcripts.doubts import reporting
from aforesaid.writers import to_json

Mapper = Callable[[Callable[[Dialogue], Resolution], list[Dialogue]], Iterable[Resolution]]


class Outcome(NamedTuple):
    """The results of the file `name` as JSON Lines and the digest of what was read, or the cause of its failure."""

    name: str
    lines: str = ""
    error: str | None = None
    digest: str = ""


@dataclass(frozen=True, kw_only=True)
class Job:
    """Plain values only, so that it can be sent to another machine. Files are named relative to `folder`."""

    folder: Path
    reader: Reader = field(default_factory=Reader)
    system: str | None = None
    model: str | None = None
    threads: int = 1
    incremental: bool = False
    min_confidence: float = 0.0
    roster: Roster | None = None

    def load(self) -> api.Pipeline:
        pipeline = api.load(self.system, self.model, self.threads)
        pipeline.check(incremental=self.incremental, min_confidence=self.min_confidence, roster=self.roster)
        return pipeline

    def read(self, name: str, warn: reporting.Warn = reporting.warn) -> tuple[str, list[Dialogue]]:
        """The digest of the very bytes that were read, since the file may change at any time, and their dialogues."""
        source = load_source(self.folder / name)
        return digest(source.data), [document.dialogue for document in self.reader.parse(source, warn)]

    def run(self, pipeline: api.Pipeline, name: str, mapper: Mapper = map) -> Outcome:
        """Resolve one file. Whatever goes wrong with it is its outcome, and does not stop the others."""
        path = self.folder / name
        resolve = partial(
            pipeline.resolve, incremental=self.incremental, min_confidence=self.min_confidence, roster=self.roster
        )
        try:
            content, dialogues = self.read(name)
            return Outcome(name, to_json(list(mapper(resolve, dialogues))), digest=content)
        except Exception as error:
            return Outcome(name, error=describe(error, str(path)))
