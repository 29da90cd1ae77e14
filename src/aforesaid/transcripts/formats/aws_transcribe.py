"""Amazon Transcribe's result: a list of words, whose speakers are on the words, in timed segments, or channels."""

from bisect import bisect_right
from dataclasses import replace

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.joining import join_channels, join_cues, join_words
from aforesaid.transcripts.nodes import Node
from aforesaid.transcripts.source import Source


def matches(source: Source) -> bool:
    results = source.first_record.get("results")
    return results.has("transcripts") or results.get("items").first().has("alternatives")


def read(source: Source) -> list[Dialogue]:
    return source.dialogues((_turns(record.get("results")), record.pick("jobName")) for record in source.records)


def _turns(results: Node) -> list[Turn]:
    segments = results.get("speaker_labels").get("segments").elements(optional=True)
    channels = results.get("channel_labels").get("channels").elements(optional=True)
    if channels and not segments:
        return join_channels(_words(channel, channel.get("channel_label").label()) for channel in channels)
    if words := _words(results, None):
        return join_words(_with_speakers(words, segments))
    if parts := results.get("audio_segments").elements(optional=True):
        return join_cues(_piece(part, part.get("transcript").string(), None) for part in parts)
    return join_cues(Turn(None, part.get("transcript").string()) for part in results.get("transcripts").elements())


def _words(holder: Node, speaker: str | None) -> list[Turn]:
    """Punctuation is an item of its own, without a time, and goes with the word before it."""
    words: list[Turn] = []
    for item in holder.get("items").elements(optional=True):
        text = item.get("alternatives").first().get("content").string()
        if words and item.get("type").value == "punctuation":
            words[-1] = replace(words[-1], text=words[-1].text + text)
        else:
            words.append(_piece(item, text, speaker))
    return words


def _piece(node: Node, text: str, speaker: str | None) -> Turn:
    speaker = speaker or node.get("speaker_label", "channel_label").label()
    return Turn(speaker, text, node.get("start_time").number(), node.get("end_time").number())


def _with_speakers(words: list[Turn], segments: list[Node]) -> list[Turn]:
    """Older results name no speaker on a word: it belongs to the latest segment that began by its start."""
    if not segments:
        return words
    spans = sorted((_piece(segment, "", None) for segment in segments), key=lambda span: span.start_time or 0.0)
    starts = [span.start_time or 0.0 for span in spans]
    return [
        replace(word, speaker=word.speaker or spans[max(0, bisect_right(starts, word.start_time or 0.0) - 1)].speaker)
        for word in words
    ]
