"""Where a command gets its links: from a model, or with --as-annotated from the input itself."""

from collections.abc import Iterator
from typing import Any

from aforesaid import api
from aforesaid.cli import console
from aforesaid.core.resolution import Resolution
from aforesaid.reading import as_annotated, warn_of_checked


class Links:
    """No model is loaded for annotated input. `choices` are those of `Pipeline.resolve`."""

    def __init__(
        self, annotated: bool, system: str | None, model: str | None, threads: int | None, **choices: Any
    ) -> None:
        self.pipeline = None if annotated else api.load(system, model, threads)
        self._choices = choices
        if self.pipeline:
            self.pipeline.check(**choices)
        elif unused := [name for name, value in {"system": system, "model": model, **choices}.items() if value]:
            console.warn(f"--as-annotated resolves nothing, so --{' and --'.join(unused)} will have no effect")

    def results(self, documents: list[Resolution]) -> Iterator[Resolution]:
        if self.pipeline is None:
            yield from as_annotated(documents, "leave out --as-annotated to resolve it")
            return
        warn_of_checked(documents, "add --as-annotated to use them")
        for document in documents:
            yield self.pipeline.resolve(document.dialogue, **self._choices)
