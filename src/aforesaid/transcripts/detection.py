"""Choosing the reader for an input by its content."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Protocol

from aforesaid.core.dialogue import Dialogue
from aforesaid.core.errors import InputError, UsageError
from aforesaid.transcripts.assistants import ai_studio, chatgpt, grok
from aforesaid.transcripts.chats import (
    amazon_connect,
    discord,
    discord_text,
    irc,
    messenger,
    slack,
    telegram,
    whatsapp,
    zoom,
)
from aforesaid.transcripts.doubts import reporting, signs
from aforesaid.transcripts.linguistics import elan, talkbank, textgrid
from aforesaid.transcripts.meetings import google_meet, otter, teams
from aforesaid.transcripts.nodes import excerpt
from aforesaid.transcripts.proceedings import depositions, earnings_calls, hearings
from aforesaid.transcripts.recognisers import layouts, texts, whisper_cpp
from aforesaid.transcripts.records import json_turns, tables, workbooks
from aforesaid.transcripts.source import Source, load_source
from aforesaid.transcripts.speech.labels import DIRECTION_MARKS
from aforesaid.transcripts.subtitles import sbv, srt, webvtt
from aforesaid.transcripts.typed import logs
from aforesaid.transcripts.unpacking.archives import MESSENGER_PART


class Format(Protocol):
    """`matches` is a quick look at the content."""

    def matches(self, source: Source) -> bool: ...

    def read(self, source: Source) -> list[Dialogue]: ...


# The first that matches reads the file, so the particular come before the general.
_SCHEMAS: dict[str, Format] = {
    "amazon-connect": amazon_connect,
    "aws-call-analytics": layouts.AWS_CALL_ANALYTICS,
    "aws-transcribe": layouts.AWS_TRANSCRIBE,
    "deepgram": layouts.DEEPGRAM,
    "assemblyai": layouts.ASSEMBLYAI,
    "azure": layouts.AZURE,
    "elevenlabs": layouts.ELEVENLABS,
    "ibm": layouts.IBM,
    "rev": layouts.REV,
    "speechmatics": layouts.SPEECHMATICS,
    "google-speech": layouts.GOOGLE,
    "whisper": layouts.WHISPER,
    "slack": slack,
    "discord": discord,
    "telegram": telegram,
    "messenger": messenger,
    "chatgpt": chatgpt,
    "grok": grok,
    "ai-studio": ai_studio,
    "discord-text": discord_text,
    "cha": talkbank,
    "elan": elan,
    "textgrid": textgrid,
}
_LAYOUTS: dict[str, Format] = {
    "json": json_turns,
    "vtt": webvtt,
    "teams": teams,
    "srt": srt,
    "sbv": sbv,
    "whisper-cpp": whisper_cpp,
    "recogniser-text": texts,
    "zoom-chat": zoom,
    "google-meet": google_meet,
    "csv": tables,
    "irc": irc,
    "whatsapp": whatsapp,
    "deposition": depositions,
    "earnings-call": earnings_calls,
    "hearing": hearings,
    "otter": otter,
    "text": logs,
}
_TABLE = _SCHEMAS | _LAYOUTS
_OF_ARCHIVES: dict[str, Format] = {"xlsx": workbooks, "slack": slack}
# What these apps export may come zipped, among pictures and account files.
_ZIPPED = ("whatsapp", "telegram", "messenger", "discord", "chatgpt", "grok")
# Other names for `--from`. A Word file may hold any of the layouts, so "docx" leaves that to detection.
_ALIASES = {
    **{"jsonl": "json", "langchain": "json", "tsv": "csv", "txt": "text", "markdown": "text", "whisperx": "whisper"},
    **{"instagram": "messenger", "docx": None},
}
_PROMISING_SUFFIXES = {".json": "json", ".jsonl": "json", ".vtt": "vtt", ".srt": "srt", ".csv": "csv", ".tsv": "csv"}

FORMATS: tuple[str, ...] = (*(_TABLE | _OF_ARCHIVES), *_ALIASES)


def read_dialogues(path: str | Path, **options: str | None) -> list[Dialogue]:
    """The dialogues in a file, or in standard input for "-". `options` are those of `parse_source`."""
    return parse_source(load_source(path), reporting.warn, **options)


def parse_source(source: Source, warn: reporting.Warn = reporting.warn, /, **options: str | None) -> list[Dialogue]:
    """The dialogues in a source. `options` replace its own, and `warn` is told of each doubt about the reading."""
    if options:
        source = replace(source, options=replace(source.options, **options))  # type: ignore[arg-type]
    if (format := source.options.format) is not None and format not in FORMATS:
        raise UsageError(f"there is no transcript format {excerpt(format)}; choose one of {', '.join(FORMATS)}")
    dialogues, doubts = _read(source, _ALIASES.get(format or "", format))
    spoken(dialogues, source.name)
    for doubt in doubts:
        warn(doubt)
    return dialogues


def spoken(dialogues: list[Dialogue], name: str) -> list[Dialogue]:
    """The same dialogues, unless there is not a turn among them."""
    if not any(dialogue.turns for dialogue in dialogues):
        raise InputError(f"{name}: no speech was found in it; check that it is a whole transcript, in the format meant")
    return dialogues


def _read(source: Source, format: str | None) -> tuple[list[Dialogue], list[str]]:
    table = _OF_ARCHIVES if source.archive or format == "xlsx" else _TABLE
    name = format if format in table else _detected(source, table)
    if name is None and source.archive:
        return _read_zipped(source, format)
    if name is None:
        raise source.error("it is HTML, XML or RTF, which is not read; save it as plain text or .docx")
    dialogues = table[name].read(source)
    # Anything reads as text. If that found no speakers, a .csv or .json file is more likely a broken one: say how.
    promised = "csv" if source.options.names_columns else _PROMISING_SUFFIXES.get(source.suffix)
    if name == "text" and not format and promised and not dialogues[0].speakers:
        source.doubts.clear()
        name, dialogues = promised, _TABLE[promised].read(source)
    if name in (*_ZIPPED, "slack"):  # an account has chats in which nothing was said
        dialogues = [dialogue for dialogue in dialogues if dialogue.turns]
    dialogues = [_with_one_spelling(dialogue) for dialogue in dialogues]
    if not any(dialogue.turns for dialogue in dialogues):
        return dialogues, []
    return dialogues, reporting.doubts_about(
        source, dialogues, signs.OF_SCHEMAS if name in _SCHEMAS else signs.OF_LAYOUTS, name
    )


def _detected(source: Source, table: Mapping[str, Format]) -> str | None:
    return next((name for name, format in table.items() if format.matches(source)), None)


def _read_zipped(source: Source, format: str | None) -> tuple[list[Dialogue], list[str]]:
    """The chats in an app's export, zipped or a folder, or the only file of any other archive."""
    readings = [(name, *_read(member, format)) for name, member in _transcripts_in(source)]
    if not readings and not source.data:
        raise source.error("it is a folder, and no chat export that we know; name the transcripts in it")
    if not readings:
        raise source.error("it is a zip archive, and no chat export that we know; unpack it, and name the transcripts")
    chats = _with_whole_threads({name: found for name, found, _ in readings})
    dialogues = [
        replace(
            dialogue,
            id=source.dialogue_id(index, len(found))
            if len(chats) == 1
            else f"{PurePosixPath(name).parent / dialogue.id}",
        )
        for name, found in chats.items()
        for index, dialogue in enumerate(found)
    ]
    return dialogues, [doubt for *_, doubts in readings for doubt in doubts]


def _with_whole_threads(files: dict[str, list[Dialogue]]) -> dict[str, list[Dialogue]]:
    """Meta cuts a long thread into the numbered files of one folder. They become one, under the first's name."""
    threads: dict[PurePosixPath, list[tuple[int, str]]] = {}
    for name in files:
        if part := MESSENGER_PART.fullmatch(PurePosixPath(name).name):
            threads.setdefault(PurePosixPath(name).parent, []).append((int(part[1]), name))
    for numbered in threads.values():
        first, *rest = (name for _, name in sorted(numbered))
        parts = files[first] + [part for name in rest for part in files.pop(name)]
        files[first] = [messenger.joined(parts)] if rest and parts else parts
    return files


def _transcripts_in(source: Source) -> Iterator[tuple[str, Source]]:
    assert source.archive
    is_alone = len(source.archive.sizes) == 1
    names = (name for name in source.archive.sizes if is_alone or name.lower().endswith((".txt", ".json")))
    for name in source.archive.within_limit(names):
        member, is_chat = source.member(name), False
        with suppress(InputError):  # an attachment may be anything
            is_chat = any(_TABLE[format].matches(member) for format in _ZIPPED)
        if is_chat or (is_alone and not member.archive):
            yield name, member


def _with_one_spelling(dialogue: Dialogue) -> Dialogue:
    """Labels that differ only in case, spacing or how their accents were saved become the commonest of them."""
    usual: dict[str, str] = {}
    labels: dict[str | None, str | None] = {}
    for label, _ in Counter(turn.speaker for turn in dialogue.turns if turn.speaker is not None).most_common():
        tidy = " ".join(unicodedata.normalize("NFC", DIRECTION_MARKS.sub("", label)).split())
        tidy = usual.setdefault(unicodedata.normalize("NFKC", tidy).casefold().rstrip(".:"), tidy)
        if tidy != label or not tidy:
            labels[label] = tidy or None
    turns = (replace(turn, speaker=labels[turn.speaker]) if turn.speaker in labels else turn for turn in dialogue.turns)
    return replace(dialogue, turns=tuple(turns)) if labels else dialogue
