"""The record of which content each file's results were made from: a line of JSON for each, of which the last holds."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Digests(NamedTuple):
    """The SHA-256 of an input, and of the results that it gave."""

    input: str
    results: str


def digest(content: bytes | Path) -> str:
    if isinstance(content, bytes):
        return hashlib.sha256(content).hexdigest()
    with content.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def to_lines(entries: Mapping[str, Digests]) -> str:
    return "".join(json.dumps({"file": name, **digests._asdict()}) + "\n" for name, digests in entries.items())


def read_digests(path: Path) -> dict[str, Digests]:
    """A line that a kill cut short is passed over, and its file is then done again."""
    entries = {}
    for line in path.read_bytes().splitlines() if path.exists() else ():
        with suppress(ValueError, KeyError, TypeError):
            entry = json.loads(line)
            entries[entry["file"]] = Digests(entry["input"], entry["results"])
    return entries
