"""Deepgram's response: utterances if they were asked for, and otherwise each channel's words."""

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.joining import join_channels, join_cues, join_words
from aforesaid.transcripts.nodes import Node
from aforesaid.transcripts.source import Source


def matches(source: Source) -> bool:
    results = source.first_record.get("results")
    return results.get("channels").first().has("alternatives") or results.get("utterances").first().has("transcript")


def read(source: Source) -> list[Dialogue]:
    return source.dialogues(
        (_turns(record.get("results")), record.get("metadata").pick("request_id")) for record in source.records
    )


def _turns(results: Node) -> list[Turn]:
    channels = [channel.get("alternatives").first() for channel in results.get("channels").elements(optional=True)]
    is_multichannel = len(channels) > 1
    if utterances := results.get("utterances").elements(optional=True):
        return join_cues(_piece(node, node.get("channel").label() if is_multichannel else None) for node in utterances)
    words = [
        [_piece(word, str(number) if is_multichannel else None) for word in _words(channel)]
        for number, channel in enumerate(channels)
    ]
    return join_channels(words) if is_multichannel else join_words(words[0] if words else [])


def _words(channel: Node) -> list[Node]:
    return channel.get("words").elements(optional=True) or [channel]


def _piece(node: Node, channel: str | None) -> Turn:
    """Speakers are numbers, which Deepgram's own text calls "Speaker 0". Each channel counts them afresh."""
    speaker = node.get("speaker").label()
    if speaker and speaker.isdigit():
        speaker = f"Speaker {speaker}"
    if channel:
        speaker = f"Channel {channel} {speaker or ''}".strip()
    text = node.get("transcript", "punctuated_word", "word").string()
    return Turn(speaker, text, node.get("start").number(), node.get("end").number())
