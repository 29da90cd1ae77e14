"""Reading any input: a corpus file, our own results, or else a transcript."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from aforesaid import corpora, transcripts
from aforesaid.core.corrections import reconciled
from aforesaid.core.errors import InputError, ReadingWarning, UsageError
from aforesaid.core.resolution import Resolution
from aforesaid.results import results_in
from aforesaid.transcripts.doubts import reporting
from aforesaid.transcripts.options import Caller
from aforesaid.transcripts.unpacking.decoding import check_encoding


@dataclass(frozen=True, kw_only=True)
class Reader:
    """The choices that detection cannot make. `speakers` maps labels to the names that replace them.

    Everything is read as a Resolution, which holds the input's own annotation if it has any.
    """

    format: str | None = None
    speaker_column: str | None = None
    text_column: str | None = None
    id_column: str | None = None
    speakers: Mapping[str, str] | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        known = (*transcripts.FORMATS, *corpora.FORMATS)
        if self.format is not None and self.format not in known:
            raise UsageError(f"there is no input format {self.format!r}; choose one of {', '.join(known)}")
        if self.encoding is not None:
            check_encoding(self.encoding)

    def options(self, caller: Caller) -> transcripts.Options:
        return transcripts.Options(
            format=self.format,
            encoding=self.encoding,
            speaker_column=self.speaker_column,
            text_column=self.text_column,
            id_column=self.id_column,
            caller=caller,
        )

    def read(self, path: str | Path, caller: Caller = "command") -> list[Resolution]:
        """Read a file, or standard input for "-". Messages name the options as `caller` writes them."""
        return self._parsed(transcripts.load_source(path, self.options(caller)), reporting.warn)

    def parse(self, source: transcripts.Source, warn: reporting.Warn = reporting.warn) -> list[Resolution]:
        return self._parsed(replace(source, options=self.options(source.options.caller)), warn)

    def _parsed(self, source: transcripts.Source, warn: reporting.Warn) -> list[Resolution]:
        results = None if source.archive else self._annotated(source)
        if results is None:
            results = [Resolution(dialogue) for dialogue in transcripts.parse_source(source, warn)]
        elif source.options.names_columns:
            raise UsageError(f"{source.name}: it is not a table, so it has no columns to choose; leave those out")
        return [_renamed(result, self.speakers) for result in results] if self.speakers else results

    def _annotated(self, source: transcripts.Source) -> list[Resolution] | None:
        format = self.format or corpora.detect_format(source.text)
        if format in corpora.FORMATS:
            return corpora.parse_corpus(source.text, name=source.name, format=format)
        return results_in(source) if format in (None, "json", "jsonl") else None


def as_annotated(documents: Sequence[Resolution], remedy: str) -> list[Resolution]:
    """One file's own annotation, ready to be used in a resolver's place."""
    if not any(document.model or document.mentions for document in documents):
        raise InputError(f"it has no annotation, as a saved result or a corpus file has; {remedy}")
    return [reconciled(document, f"dialogue {document.id!r}") for document in documents]


def warn_of_checked(documents: Sequence[Resolution], remedy: str) -> None:
    """Say that a person's corrections are about to be ignored."""
    corrected = [document.id for document in documents if any(mention.checked for mention in document.mentions)]
    if corrected:
        place = corrected[0] + (f" and {len(corrected) - 1} more" if corrected[1:] else "")
        warnings.warn(f"{place}: resolving again ignores the checked links; {remedy}", ReadingWarning, stacklevel=3)


def _renamed(result: Resolution, speakers: Mapping[str, str]) -> Resolution:
    dialogue = transcripts.rename_speakers(result.dialogue, speakers)
    pairs = zip(result.turns, dialogue.turns, strict=True)
    names = {old.speaker: new.speaker for old, new in pairs if old.speaker and new.speaker}
    entities = tuple(
        replace(
            entity,
            speaker=names[entity.speaker],
            name=names[entity.speaker] if entity.name == entity.speaker else entity.name,
        )
        if entity.speaker in names
        else entity
        for entity in result.entities
    )
    addressees = tuple(tuple(dict.fromkeys(names.get(label, label) for label in each)) for each in result.addressees)
    return replace(result, dialogue=dialogue, entities=entities, addressees=addressees)
