"""Who speaks in a cue: a voice tag, a name before a colon, a recogniser's mark, or the fields of a metadata cue."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from aforesaid.core.dialogue import Turn
from aforesaid.transcripts.nodes import well_formed
from aforesaid.transcripts.speech.joining import join_cues
from aforesaid.transcripts.speech.labels import Label, Line, find_labels, numbered_voice
from aforesaid.transcripts.speech.pieces import in_pieces
from aforesaid.transcripts.subtitles.cues import TEAMS_ID, Cue, plain
from aforesaid.transcripts.subtitles.rolling import said_once
from aforesaid.transcripts.typed.marks import bracketed_labels, parenthesised_labels

TURN_MARK = "[SPEAKER_TURN]"  # whisper.cpp's sign that someone else speaks next
SILENCE_MARK = "[BLANK_AUDIO]"

_VOICE = re.compile(r"<v(?:\.[^\s<>]{0,80})?(?:\s([^<>]{0,200}))?>")
_IN_PARENTHESES = re.compile(r"\(((?:[^()]|\([^()]*\)){0,80})\)")
_NEW_VOICE = re.compile(r"(?:>>+|[-–](?!\d|-))\s*")  # how captions show that someone else speaks


def turns_of(cues: Iterable[Cue]) -> list[Turn]:
    """Turns from cues. Without voice tags, a name holds until the next one, as subtitles give it only once."""
    return join_cues(_parts(cues))


def _parts(cues: Iterable[Cue]) -> Iterator[Turn]:
    speaker = None
    for piece in in_pieces(cues):
        if any(map(_metadata, piece[:20])):
            yield from (_metadata(cue) or Turn(None, plain(" ".join(cue.lines)), cue.start, cue.end) for cue in piece)
            continue
        piece = _in_utterance_order(said_once(piece))
        has_tags = any(_VOICE.search("\n".join(cue.lines)) for cue in piece)
        for part in _voiced(piece, speaker) if has_tags else _labelled(piece, speaker):
            speaker = part.speaker
            yield part


def _metadata(cue: Cue) -> Turn | None:
    """Microsoft Graph's metadata cue, which is a JSON object."""
    if cue.lines and cue.lines[0].startswith("{"):
        with suppress(ValueError, KeyError, RecursionError):
            fields = json.loads(" ".join(cue.lines))
            text, speaker = (
                well_formed(str(value or "")) for value in (fields["spokenText"], fields.get("speakerName"))
            )
            return Turn(speaker or None, text, cue.start, cue.end)
    return None


def _voiced(cues: list[Cue], speaker: str | None) -> Iterator[Turn]:
    for cue in cues:
        text = " ".join(cue.lines)
        untagged, *parts = _VOICE.split(text)
        yield Turn(speaker, plain(untagged), cue.start, cue.end)
        for name, speech in zip(parts[::2], parts[1::2], strict=True):
            speaker = " ".join(plain(name or "").split()) or None
            yield Turn(speaker, plain(speech), cue.start, cue.end)
        if "</v>" in text:
            speaker = None


def _labelled(cues: list[Cue], speaker: str | None) -> Iterator[Turn]:
    lines: list[Line] = []
    places: list[tuple[Cue, bool]] = []
    has_names = any(find_labels([Line(plain(cue.lines[0])) for cue in cues[:20] if cue.lines]))
    for cue in cues:
        texts = list(filter(None, map(plain, cue.lines)))
        for index, text in enumerate(texts):
            is_punctuation = has_names and len(texts) == 1 and lines and lines[-1].text[-1:].isalnum()
            dash = None if is_punctuation and text[0] != ">" else _NEW_VOICE.match(text)
            after = lines[-1].text if lines and not dash else ""
            lines.append(Line(text[dash.end() :] if dash else text, after, marked=index == 0))
            places.append((cue, bool(dash)))
    labels = [numbered_voice(line.text) for line in lines]
    if not any(labels):
        texts = [line.text for line in lines]
        labels = _names_above(cues, lines) or bracketed_labels(texts) or parenthesised_labels(texts, len(cues))
        labels = labels or find_labels(lines)
    for line, label, (cue, is_new_voice) in zip(lines, labels, places, strict=True):
        speaker = label.speaker if label else None if is_new_voice else speaker
        speaker = None if not speaker or speaker.endswith("?") else speaker
        text = label.text if label else line.text
        yield Turn(speaker, text.replace(TURN_MARK, "").replace(SILENCE_MARK, ""), cue.start, cue.end)


def _names_above(cues: list[Cue], lines: list[Line]) -> list[Label | None]:
    """Google Meet opens every cue with a line such as "(Ana Reyes)". Elsewhere only a few do, and those are sounds."""
    named = sum(len(cue.lines) > 1 and bool(_IN_PARENTHESES.fullmatch(cue.lines[0])) for cue in cues)
    if named < max(2, 0.7 * len(cues)):
        return []
    return [Label(name[1].strip(), "") if (name := _IN_PARENTHESES.fullmatch(line.text)) else None for line in lines]


def _in_utterance_order(cues: list[Cue]) -> list[Cue]:
    """Teams numbers the pieces of an utterance 12-0, 12-1 and so on, and an interruption may fall between them."""
    utterances: dict[str | int, list[Cue]] = {}
    for index, cue in enumerate(cues):
        piece = TEAMS_ID.fullmatch(cue.id)
        utterances.setdefault(piece[1] if piece else index, []).append(cue)
    return [cue for pieces in utterances.values() for cue in pieces]
