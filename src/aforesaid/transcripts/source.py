"""An input's bytes, with the views of them that the formats share: text, lines and JSON records."""

import io
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.core.errors import InputError
from aforesaid.transcripts.nodes import Node, looks_like_json, parse_json, well_formed
from aforesaid.transcripts.options import Option, Options
from aforesaid.transcripts.unpacking import word_files
from aforesaid.transcripts.unpacking.archives import Archive, is_export_folder, open_folder, open_zip
from aforesaid.transcripts.unpacking.decoding import decoded

MAX_BYTES = 200_000_000
STANDARD_INPUT = "<stdin>"

_LEADING_COLOUR = re.compile(r"(?m)^(?:\x1b\[[\d;]{0,20}m)+")  # in a log copied from a terminal
_OTHER_LINE_END = re.compile("[\v\x85\u2028\u2029]")


class Doubt(NamedTuple):
    """A sign that the reading is wrong, where it shows, and the option that would settle it."""

    sign: str
    place: str = ""
    option: Option | None = "format"
    value: str = "NAME"


@dataclass(frozen=True)
class Source:
    """One input. `name` is what messages call it, and `path` where it lies, if it came from disk.

    It may unpack to `max_bytes`. A reader adds to `doubts` whatever it could not account for.
    """

    name: str
    data: bytes = field(repr=False)
    options: Options = field(default_factory=Options)
    path: Path | None = None
    max_bytes: int = field(default_factory=lambda: MAX_BYTES)
    doubts: list[Doubt] = field(default_factory=list, init=False, repr=False, compare=False)

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @cached_property
    def archive(self) -> Archive | None:
        """The files inside, if this is a folder or a zip archive, as a workbook is. A Word file counts as text."""
        if self.path and self.path.is_dir():
            return open_folder(self.path, self.max_bytes)
        if not self.data.startswith(b"PK\x03\x04") or self.suffix == ".docx":
            return None
        archive = open_zip(self.data, self.name, self.max_bytes)
        return None if any(name.startswith("word/document") for name in archive.sizes) else archive

    @property
    def is_word_file(self) -> bool:
        return self.suffix == ".docx" or (self.data.startswith(b"PK\x03\x04") and not self.archive)

    @cached_property
    def utf8(self) -> bytes:
        """The text, with "\\n" line ends. For a Word file, its paragraphs.

        It is kept as bytes, because one emoji makes a string four times as large.
        """
        if self.archive:
            raise self.error("it is a folder, a zip archive or a workbook, and not text; name a file of text")
        if self.is_word_file:
            text = word_files.text_of(self.data, self.name, self.max_bytes)
        else:
            text = decoded(self.data, self.name, self.options)
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        text = text.replace("\n\ufeff", "\n").lstrip("\ufeff").rstrip("\x1a")
        text = _unfenced(_LEADING_COLOUR.sub("", text) if "\x1b" in text else text)
        if not text or text.isspace():
            raise self.error("it is empty; give a transcript with some speech in it")
        encoded = well_formed(text).encode()
        return self.data if encoded == self.data else encoded

    @property
    def text(self) -> str:
        """All the characters, decoded afresh each time."""
        return self.utf8.decode()

    def lines(self) -> Iterator[str]:
        """The lines, parted at any of Unicode's line ends. They come one at a time, since a list would be large."""
        for line in io.BytesIO(self.utf8):
            yield from _OTHER_LINE_END.split(line.decode().removesuffix("\n"))
        yield ""

    @cached_property
    def opening(self) -> list[str]:
        """The starts of the first lines that are not blank: enough to tell a format by."""
        return list(islice(filter(None, (line.strip()[:500] for line in self.lines())), 200))

    @cached_property
    def records(self) -> list[Node]:
        """The JSON values: one for a JSON file, one a line for JSON Lines."""
        return parse_json(self.text, self.name)

    @cached_property
    def first_record(self) -> Node:
        """The first JSON value, or an absent one if this is not JSON."""
        return self.records[0] if looks_like_json(self.text) else Node(None, self.name)

    def member(self, name: str) -> "Source":
        """One file of the archive."""
        assert self.archive
        return Source(f"{self.name}/{name}", self.archive.read(name), self.options, max_bytes=self.max_bytes)

    def error(self, message: str, *, line: int | None = None) -> InputError:
        return InputError(f"{self.name}, line {line}: {message}" if line else f"{self.name}: {message}")

    def dialogue_id(self, index: int = 0, count: int = 1) -> str:
        """The file's name without its extension, numbered if the file holds several dialogues."""
        stem = well_formed(PurePath(self.name).stem.strip("<>"))
        return f"{stem}-{index + 1}" if count > 1 else stem

    def dialogue(self, turns: Iterable[Turn], header: Iterable[str] = (), footer: Iterable[str] = ()) -> list[Dialogue]:
        """The file's only dialogue. `header` and `footer` are the lines above and below the speech."""
        spoken = tuple(turns)
        around = {"header": header, "footer": footer}
        meta = {key: "\n".join(filter(None, map(str.strip, lines))) for key, lines in around.items()}
        return [Dialogue(self.dialogue_id(), spoken, {key: text for key, text in meta.items() if text})]

    def dialogues(self, parts: Iterable[tuple[Iterable[Turn], Mapping[str, Any]]]) -> list[Dialogue]:
        """A dialogue for each pair of turns and meta."""
        found = list(parts)
        return [
            Dialogue(self.dialogue_id(index, len(found)), tuple(turns), meta)
            for index, (turns, meta) in enumerate(found)
        ]


def _unfenced(text: str) -> str:
    """Blank the lines of a code fence round the whole text, as it is when copied from a chat or a README."""
    opening = re.match(r"\s*+```\w*\n", text)
    if not opening or text.count("```") != 2 or not text.rstrip().endswith("\n```"):
        return text
    return "\n" * opening[0].count("\n") + text.rstrip()[opening.end() : -3]


def load_source(path: str | Path, options: Options | None = None) -> Source:
    """Read a file, the folder of a Slack or Messenger export, or standard input for "-"."""
    options = options or Options()
    name, file = (STANDARD_INPUT, None) if str(path) == "-" else (str(path), Path(path))
    try:
        if file and is_export_folder(file):
            return Source(name, b"", options, file)
        if file is None:
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        elif file.stat().st_size > MAX_BYTES:
            data = None
        else:
            with file.open("rb") as stream:
                data = stream.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"{name}: there is no such file; check the path") from None
    except IsADirectoryError:
        raise InputError(
            f"{name}: it is a folder, and no Slack or Messenger export; name the transcripts in it"
        ) from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{name}: cannot read it ({cause}); check the path and its permissions") from error
    if data is None or len(data) > MAX_BYTES:
        remedy = "unpack it, and name what is inside" if name.lower().endswith(".zip") else "split it into parts"
        raise InputError(f"{name}: it is larger than the limit of {MAX_BYTES // 10**6} MB; {remedy}")
    if not data:
        raise InputError(f"{name}: it is empty; give a transcript with some speech in it")
    return Source(name, data, options, file)
