"""Going through a command's inputs, so that a bad one does not cost the others their results."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import typer

from aforesaid.cli import console
from aforesaid.core.errors import UsageError
from aforesaid.core.resolution import Resolution
from aforesaid.core.roster import parse_roster
from aforesaid.reading import Reader

Product = TypeVar("Product")


def reader(
    format: str | None = None,
    speaker_column: str | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
    speakers: Sequence[str] | None = None,
    encoding: str | None = None,
) -> Reader:
    """The Reader that the input options describe."""
    return Reader(
        format=format,
        speaker_column=speaker_column,
        text_column=text_column,
        id_column=id_column,
        speakers=speaker_names(speakers or ()),
        encoding=encoding,
    )


def roster(path: Path | None) -> dict[str, list[str]] | None:
    """What the file of --roster holds."""
    if path is None:
        return None
    try:
        return parse_roster(path.read_bytes(), str(path))
    except OSError as error:
        raise UsageError(f"{path}: cannot read the roster ({error.strerror}); name a JSON file") from error


def speaker_names(values: Iterable[str]) -> dict[str, str]:
    """Read OLD=NEW pairs. A comma parts two pairs only before another OLD=, so that "Ortiz, Ben" can be a name."""
    names = {}
    for value in values:
        for pair in re.split(r",(?=[^,=]+=)", value) if value.count("=") > 1 else [value]:
            old, _, new = (part.strip() for part in pair.partition("="))
            if not old or not new:
                raise UsageError(f"--speakers {value!r} is not OLD=NEW; write it like spk_0=Agent,spk_1=Caller")
            names[old] = new
    return names


def process(
    paths: Sequence[str],
    reader: Reader,
    work: Callable[[list[Resolution]], Iterable[Product]],
    write: Callable[[Sequence[Product]], str],
    output: Path | None,
) -> None:
    """Read each path, `work` on what it holds, and `write` all the products to `output`.

    `work` gets one file's dialogues with the file's own annotation; a resolver must be given only their `dialogue`.
    Each bad input is reported on its own line, and the exit code is then 2.
    """
    console.check_output(output, paths)
    products: list[Product] = []
    labels: set[str] = set()
    failed = False
    for path in paths:
        try:
            results = reader.read(path)
            labels.update(label for result in results for label in result.dialogue.speakers)
            products += list(work(results))
        except Exception as error:
            console.report(error, None if path == "-" else path)
            failed = True
    if products or not failed:
        console.emit(write(products), output)
    if failed:
        raise typer.Exit(console.FAILED)
    for old, new in (reader.speakers or {}).items():
        if new not in labels:
            console.warn(
                f"--speakers: no speaker is labelled {old!r}; the labels are {', '.join(sorted(labels)) or 'none'}"
            )
