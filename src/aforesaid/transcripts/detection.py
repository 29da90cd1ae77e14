"""Choosing the reader for an input by its content."""

import unicodedata
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from aforesaid.core.dialogue import Dialogue
from aforesaid.core.errors import InputError, UsageError
from aforesaid.transcripts.columns import Columns
from aforesaid.transcripts.formats import (
    assemblyai,
    aws_call_analytics,
    aws_transcribe,
    deepgram,
    irc,
    json_turns,
    otter,
    srt,
    table,
    teams,
    typed,
    webvtt,
    whatsapp,
    whisper,
    zoom_chat,
)
from aforesaid.transcripts.nodes import excerpt
from aforesaid.transcripts.source import Source, load_source


class Format(Protocol):
    def matches(self, source: Source) -> bool: ...

    def read(self, source: Source) -> list[Dialogue]: ...


# The first that matches reads the file, so the particular come before the general.
_TABLE: dict[str, Format] = {
    "aws-call-analytics": aws_call_analytics,
    "aws-transcribe": aws_transcribe,
    "deepgram": deepgram,
    "assemblyai": assemblyai,
    "whisper": whisper,
    "json": json_turns,
    "vtt": webvtt,
    "teams": teams,
    "srt": srt,
    "zoom-chat": zoom_chat,
    "csv": table,
    "irc": irc,
    "whatsapp": whatsapp,
    "otter": otter,
    "text": typed,
}
# Other names for `--from`. A Word file may hold any of the layouts, so "docx" leaves that to detection.
_ALIASES = {"jsonl": "json", "tsv": "csv", "txt": "text", "markdown": "text", "whisperx": "whisper", "docx": None}
_PROMISING_SUFFIXES = {".json": "json", ".jsonl": "json", ".vtt": "vtt", ".srt": "srt", ".csv": "csv", ".tsv": "csv"}

FORMATS: tuple[str, ...] = (*_TABLE, *_ALIASES)


def read_dialogues(
    path: str | Path,
    *,
    format: str | None = None,
    speaker_column: str | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
) -> list[Dialogue]:
    """The dialogues in a file, or in standard input for "-"."""
    return parse_source(
        load_source(path), format=format, speaker_column=speaker_column, text_column=text_column, id_column=id_column
    )


def parse_source(
    source: Source,
    *,
    format: str | None = None,
    speaker_column: str | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
) -> list[Dialogue]:
    """The dialogues in a source. `format` overrides detection, and the columns apply to tables and JSON turns."""
    if format is not None and format not in FORMATS:
        raise UsageError(f"there is no transcript format {excerpt(format)}; choose one of {', '.join(FORMATS)}")
    if any(columns := Columns(speaker_column, text_column, id_column)):
        source = replace(source, columns=columns)
    if format := _ALIASES.get(format or "", format):
        return _finished(_TABLE[format].read(source), source)
    format = detect_format(source)
    dialogues = _TABLE[format].read(source)
    # Anything reads as text. If that found no speakers, a .csv or .json file is more likely a broken one: say how.
    promised = "csv" if any(source.columns) else _PROMISING_SUFFIXES.get(source.suffix)
    if format == "text" and promised and not dialogues[0].speakers:
        dialogues = _TABLE[promised].read(source)
    return _finished(dialogues, source)


def detect_format(source: Source) -> str:
    for name, format in _TABLE.items():
        if format.matches(source):
            return name
    raise source.error("it is HTML, XML or RTF, which is not read; save it as plain text or .docx")


def _finished(dialogues: list[Dialogue], source: Source) -> list[Dialogue]:
    return [_with_one_spelling(dialogue) for dialogue in spoken(dialogues, source.name)]


def _with_one_spelling(dialogue: Dialogue) -> Dialogue:
    """Labels that differ only in case, spacing or how their accents were saved become the commonest of them."""
    usual: dict[str, str] = {}
    labels = {}
    for label, _ in Counter(turn.speaker for turn in dialogue.turns if turn.speaker is not None).most_common():
        tidy = " ".join(unicodedata.normalize("NFC", label).split())
        labels[label] = usual.setdefault(unicodedata.normalize("NFKC", tidy).casefold().rstrip(".:"), tidy) or None
    if all(label == tidy for label, tidy in labels.items()):
        return dialogue
    turns = (replace(turn, speaker=labels.get(turn.speaker or "")) for turn in dialogue.turns)
    return replace(dialogue, turns=tuple(turns))


def spoken(dialogues: list[Dialogue], name: str) -> list[Dialogue]:
    """The same dialogues, unless there is not a turn among them."""
    if not any(dialogue.turns for dialogue in dialogues):
        raise InputError(f"{name}: no speech was found in it; check that it is a whole transcript, in the format meant")
    return dialogues
