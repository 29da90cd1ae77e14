"""An input's bytes, with the views of them that the formats share: text, lines and JSON records."""

import json
import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.core.errors import InputError
from aforesaid.transcripts import word_files
from aforesaid.transcripts.columns import Columns
from aforesaid.transcripts.nodes import Node, looks_like_json, parse_json, well_formed

MAX_BYTES = 200_000_000
STANDARD_INPUT = "<stdin>"

_CONTROL = re.compile(r"[\x01-\x06\x0e-\x1a\x1c-\x1f]")
_LEADING_COLOUR = re.compile(r"(?m)^(?:\x1b\[[\d;]{0,20}m)+")  # in a log copied from a terminal
_LINE_END = re.compile(r"\r\r?\n|\r")


@dataclass(frozen=True)
class Source:
    """One input. `name` is what messages call it, and `columns` what the user said about its columns."""

    name: str
    data: bytes = field(repr=False)
    columns: Columns = field(default_factory=Columns)

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @property
    def is_word_file(self) -> bool:
        return self.data.startswith(b"PK\x03\x04") or self.suffix == ".docx"

    @cached_property
    def text(self) -> str:
        """The characters, with "\\n" line ends. For a Word file, its paragraphs."""
        text = word_files.text_of(self.data, self.name, MAX_BYTES) if self.is_word_file else self._decoded()
        text = _LINE_END.sub("\n", text).replace("\n\ufeff", "\n").lstrip("\ufeff").rstrip("\x1a")
        text = _unfenced(_LEADING_COLOUR.sub("", text) if "\x1b" in text else text)
        if not text.strip():
            raise self.error("it is empty; give a transcript with some speech in it")
        return text

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def opening(self) -> list[str]:
        """The starts of the first lines that are not blank: enough to tell a format by."""
        return [line.strip()[:500] for line in self.text.lstrip()[:100_000].split("\n") if line.strip()][:200]

    @cached_property
    def records(self) -> list[Node]:
        """The JSON values: one for a JSON file, one a line for JSON Lines."""
        return parse_json(self.text, self.name)

    @property
    def first_record(self) -> Node:
        """The first JSON value, or an absent one if this is not JSON."""
        return self.records[0] if looks_like_json(self.text) else Node(None, self.name)

    def error(self, message: str, *, line: int | None = None) -> InputError:
        return InputError(f"{self.name}, line {line}: {message}" if line else f"{self.name}: {message}")

    def dialogue_id(self, index: int = 0, count: int = 1) -> str:
        """The file's name without its extension, numbered if the file holds several dialogues."""
        stem = well_formed(PurePath(self.name).stem.strip("<>"))
        return f"{stem}-{index + 1}" if count > 1 else stem

    def dialogue(self, turns: Iterable[Turn], header: Iterable[str] = ()) -> list[Dialogue]:
        """The file's only dialogue. `header` is the lines above the speech, such as a title."""
        title = "\n".join(line.strip() for line in header if line.strip())
        return [Dialogue(self.dialogue_id(), tuple(turns), {"header": title} if title else {})]

    def dialogues(self, parts: Iterable[tuple[Iterable[Turn], Mapping[str, Any]]]) -> list[Dialogue]:
        """A dialogue for each pair of turns and meta."""
        found = list(parts)
        return [
            Dialogue(self.dialogue_id(index, len(found)), tuple(turns), meta)
            for index, (turns, meta) in enumerate(found)
        ]

    def _decoded(self) -> str:
        encoding = json.detect_encoding(self.data)  # UTF-8, -16 or -32, by the byte order mark or the zero bytes
        try:
            text, bad_byte = self.data.decode(encoding), None
        except UnicodeDecodeError as error:
            text, bad_byte = self.data.decode("cp1252", errors="replace"), error.start
        head = text[:4096]
        if "\0" in text or head.startswith("%PDF") or len(_CONTROL.findall(head)) > 2 + len(head) // 50:
            raise self.error("it is binary or damaged, not text; export the transcript as text, CSV, JSON or .docx")
        # A file that is partly UTF-8 is damaged, and reading it as Windows-1252 would garble the good part.
        if bad_byte is not None and ("\ufffd" in text or re.search("Ã[\xa0-\xbf]|â€|ðŸ|^ï»¿", text)):
            line = self.data.count(b"\n", 0, bad_byte) + 1
            raise self.error("it is not UTF-8, UTF-16 or Windows-1252 throughout; save it as UTF-8", line=line)
        return text


def _unfenced(text: str) -> str:
    """Blank the lines of a code fence round the whole text, as it is when copied from a chat or a README."""
    opening = re.match(r"\s*+```\w*\n", text)
    if not opening or text.count("```") != 2 or not text.rstrip().endswith("\n```"):
        return text
    return "\n" * opening[0].count("\n") + text.rstrip()[opening.end() : -3]


def load_source(path: str | Path) -> Source:
    """Read a file, or standard input for "-"."""
    name = STANDARD_INPUT if str(path) == "-" else str(path)
    too_large = InputError(f"{name}: it is larger than the limit of {MAX_BYTES // 10**6} MB; split it into parts")
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        elif Path(path).stat().st_size > MAX_BYTES:
            data = None
        else:
            with Path(path).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"{name}: there is no such file; check the path") from None
    except IsADirectoryError:
        raise InputError(f"{name}: it is a folder; name the transcripts in it") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{name}: cannot read it ({cause}); check the path and its permissions") from error
    if data is None or len(data) > MAX_BYTES:
        raise too_large
    if not data:
        raise InputError(f"{name}: it is empty; give a transcript with some speech in it")
    return Source(name, data)
