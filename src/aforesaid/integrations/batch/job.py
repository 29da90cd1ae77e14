"""The work on one file, which is the same for every engine."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from aforesaid import api
from aforesaid.core.dialogue import Dialogue
from aforesaid.core.resolution import Resolution
from aforesaid.failures import describe
from aforesaid.reading import Reader
from aforesaid.writers import to_json

Mapper = Callable[[Callable[[Dialogue], Resolution], list[Dialogue]], Iterable[Resolution]]


class Outcome(NamedTuple):
    """The results of the file `name` as JSON Lines, or the cause of its failure."""

    name: str
    lines: str = ""
    error: str | None = None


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

    def load(self) -> api.Pipeline:
        pipeline = api.load(self.system, self.model, self.threads)
        pipeline.check(incremental=self.incremental, min_confidence=self.min_confidence)
        return pipeline

    def run(self, pipeline: api.Pipeline, name: str, mapper: Mapper = map) -> Outcome:
        """Resolve one file. Whatever goes wrong with it is its outcome, and does not stop the others."""
        path = self.folder / name
        resolve = partial(pipeline.resolve, incremental=self.incremental, min_confidence=self.min_confidence)
        try:
            dialogues = [document.dialogue for document in self.reader.read(path)]
            return Outcome(name, to_json(list(mapper(resolve, dialogues))))
        except Exception as error:
            return Outcome(name, error=describe(error, str(path)))


def files_in(folder: Path, *, output: Path) -> list[str]:
    """The names of all files below `folder`, but for hidden ones and those in `output`."""
    return sorted(path.relative_to(folder).as_posix() for path in _walk(folder, output.resolve()))


def _walk(folder: Path, output: Path) -> Iterator[Path]:
    """Unreadable folders and broken links are listed too, so that they are reported and not passed over."""
    unreadable: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=unreadable.append):
        folders[:] = [name for name in folders if name[0] != "." and Path(parent, name).resolve() != output]
        paths = (Path(parent, name) for name in files if name[0] != ".")
        yield from (path for path in paths if path.is_file() or not path.exists())
    yield from (Path(error.filename) for error in unreadable)
