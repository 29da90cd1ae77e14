"""Each recogniser's responses: how to know one, and where it keeps its words, speakers and times."""

from collections.abc import Callable
from dataclasses import replace

from aforesaid.transcripts.nodes import Node
from aforesaid.transcripts.recognisers.reader import Layout, Recogniser

_BEST = "alternatives.0.transcript"


def _having(*choices: str) -> Callable[[Node], bool]:
    """The test that a record has all the paths of one of the choices."""

    def has(record: Node, path: str) -> bool:
        holder, _, key = path.rpartition(".")
        return record.at(holder).has(key)

    return lambda record: any(all(has(record, path) for path in choice.split()) for choice in choices)


def _numbered(speaker: str | None, channel: str | None) -> str | None:
    """A bare number would be lost among those in the speech. "UU" is Speechmatics' unknown speaker."""
    label = (None if speaker in ("UU", "?") else speaker) or channel
    return f"Speaker {label}" if label and label.isdigit() else label


def _per_channel(speaker: str | None, channel: str | None) -> str | None:
    """Each channel counts its speakers afresh."""
    label = _numbered(speaker, None)
    return f"Channel {channel} {label or ''}".strip() if channel else label


AWS_CALL_ANALYTICS = Recogniser(
    _having("Transcript.0.Content Transcript.0.ParticipantRole", "Transcript.0.Content Transcript.0.ParticipantId"),
    [
        Layout(
            items="Transcript.*",
            text="Content",
            start="BeginOffsetMillis",
            end="EndOffsetMillis",
            per_second=1000,
            speaker="ParticipantRole ParticipantId",
            meta="Id Sentiment",
        )
    ],
    meta="JobName",
)

_AWS = Layout(
    items="results.items.*",
    text="alternatives.0.content",
    start="start_time",
    end="end_time",
    speaker="speaker_label channel_label",
    are_words=True,
)
AWS_TRANSCRIBE = Recogniser(
    _having("results.transcripts", "results.items.0.alternatives"),
    [
        replace(
            _AWS,
            only_if="results.speaker_labels.segments",
            spans=replace(_AWS, items="results.speaker_labels.segments.*", text=""),
        ),
        replace(_AWS, groups="results.channel_labels.channels.*", items="items.*", channel="#"),
        _AWS,
        replace(_AWS, items="results.audio_segments.* results.transcripts.*", text="transcript", are_words=False),
    ],
    meta="jobName",
)

_DEEPGRAM = Layout(
    groups="results.channels.*", items="alternatives.0", text="transcript", channel="#", name=_per_channel
)
DEEPGRAM = Recogniser(
    _having("results.channels.0.alternatives", "results.utterances.0.transcript"),
    [
        replace(_DEEPGRAM, groups="", items="results.utterances.*", channel="channel"),
        replace(_DEEPGRAM, items="alternatives.0.words.*", text="punctuated_word word", whole=_BEST, are_words=True),
        _DEEPGRAM,
    ],
    meta="metadata.request_id",
)


def _is_assemblyai(record: Node) -> bool:
    first = record.at("utterances.0", "sentences.0", "paragraphs.0", "0")
    has_its_fields = _having("text confidence words")(first) and type(first.get("end").value) is int
    responses = "status text utterances", "status text words", "status audio_url"
    return has_its_fields or _having(*responses, "audio_duration sentences", "audio_duration paragraphs")(record)


_ASSEMBLYAI = Layout(
    items="utterances.* sentences.* paragraphs.*", text="text", per_second=1000, speaker="speaker channel"
)
ASSEMBLYAI = Recogniser(
    _is_assemblyai,
    [
        _ASSEMBLYAI,
        replace(_ASSEMBLYAI, items="words.*", are_words=True),
        replace(_ASSEMBLYAI, items="*", only_if="0"),
        replace(_ASSEMBLYAI, items="", only_if="text"),
    ],
    meta="id audio_url",
)


def _is_whisper(record: Node) -> bool:
    first = record.at("segments.0", "chunks.0", "transcription.0")
    names_others = any(map(first.has, ("speaker_id", "speaker_name", "speaker_label", "name", "role")))
    return _having("text start", "text timestamp", "text offsets")(first) and not names_others


_WHISPER = Layout(items="segments.* chunks.* transcription.*", text="text", start="start timestamp")
WHISPER = Recogniser(
    _is_whisper,
    [
        replace(_WHISPER, only_if="transcription.0.offsets", start="offsets.from", end="offsets.to", per_second=1000),
        replace(_WHISPER, only_if="chunks.0.timestamp", start="timestamp.0", end="timestamp.1"),
        _WHISPER,
    ],
    meta="language",
)

_GOOGLE = Layout(
    groups=" ".join(
        f"{operation}results.*{batch}"
        for batch in (".inlineResult.transcript.results.*", ".transcript.results.*", "")
        for operation in ("response.", "")
    ),
    items="alternatives.0.words.*",
    text="word",
    whole=_BEST,
    start="startTime start_time startOffset start_offset",
    end="endTime end_time endOffset end_offset resultEndTime resultEndOffset",
    speaker="speakerLabel speaker_label speakerTag speaker_tag",
    channel="channelTag channel_tag",
    are_words=True,
    restated=True,
    name=lambda speaker, channel: _numbered(None if speaker == "0" else speaker, channel),
)


def _is_google(record: Node) -> bool:
    results = record.at("response.results", "results")
    file = next((file for _, file in results.fields()), results)
    results = file.at("inlineResult.transcript.results", "transcript.results", "")
    listed = results.each() if isinstance(results.value, list) else [results]
    first = next((result for result in listed if result.has("alternatives")), None)  # one of silence has none
    return first is not None and not first.has("final")


GOOGLE = Recogniser(_is_google, [_GOOGLE, replace(_GOOGLE, items=_BEST, text=".", whole="", are_words=False)])

_AZURE = Layout(
    items="recognizedPhrases.*",
    text="nBest.0.display",
    start="offsetInTicks",
    duration="durationInTicks",
    per_second=10_000_000,
    channel="channel",
    by_channel=True,
    name=_numbered,
)
AZURE = Recogniser(
    _having("recognizedPhrases", "combinedPhrases phrases"),
    [
        _AZURE,
        replace(
            _AZURE,
            items="phrases.*",
            text="text",
            start="offsetMilliseconds offset",
            duration="durationMilliseconds duration",
            per_second=1000,
        ),
    ],
    meta="source",
)

_IBM_RESULTS = "results.*.results.* results.* result.results.*"
IBM = Recogniser(
    _having(*(f"{path}.final {path}.alternatives" for path in _IBM_RESULTS.replace("*", "0").split())),
    [
        Layout(
            groups=_IBM_RESULTS,
            items="alternatives.0.timestamps.*",
            text="0",
            whole=_BEST,
            start="1",
            end="2",
            are_words=True,
            spans=Layout(
                items="speaker_labels.* results.*.speaker_labels.* result.speaker_labels.*",
                text="",
                start="from",
                name=_numbered,
            ),
        ),
        Layout(groups=_IBM_RESULTS, items="alternatives.0", text="transcript"),
    ],
    meta="id",
)

REV = Recogniser(
    _having("monologues.0.elements"),
    [
        Layout(
            groups="monologues.*",
            items="elements.*",
            text="value",
            start="ts timestamp",
            end="end_ts end_timestamp",
            speaker="speaker_name speaker_info.display_name speaker",
            are_words=True,
            name=_numbered,
        )
    ],
)

_SPEECHMATICS_1 = Layout(items="words.*", text="name", start="time", duration="duration", are_words=True)
SPEECHMATICS = Recogniser(
    _having("results.0.type results.0.start_time results.0.alternatives", "job words.0.name words.0.time"),
    [
        Layout(
            items="results.*",
            text="alternatives.0.content",
            start="start_time",
            end="end_time",
            speaker="alternatives.0.speaker",
            channel="channel",
            are_words=True,
            name=_numbered,
        ),
        replace(_SPEECHMATICS_1, spans=replace(_SPEECHMATICS_1, items="speakers.*", text="", speaker="name")),
    ],
    meta="job.id",
)

_ELEVENLABS = Layout(items="words.*", text="text", speaker="speaker_id", are_words=True)
ELEVENLABS = Recogniser(
    _having("language_code text words", "transcripts.0.language_code transcripts.0.words"),
    [
        _ELEVENLABS,
        replace(_ELEVENLABS, groups="transcripts.*", whole="text", channel="#"),
        Layout(items="", text="text"),
    ],
    meta="language_code",
)
