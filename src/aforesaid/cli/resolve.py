"""`aforesaid resolve`: the main job."""

from collections.abc import Iterator
from typing import Any

from aforesaid import api
from aforesaid.cli import inputs, options, outputs
from aforesaid.core.errors import UsageError
from aforesaid.core.resolution import Resolution


def command(
    paths: options.Inputs,
    to: options.To = None,
    output: options.Output = None,
    system: options.System = None,
    model: options.Model = None,
    gold_mentions: options.GoldMentions = False,
    incremental: options.Incremental = False,
    min_confidence: options.MinConfidence = 0.0,
    threads: options.Threads = None,
    from_format: options.From = None,
    speaker_column: options.SpeakerColumn = None,
    text_column: options.TextColumn = None,
    id_column: options.IdColumn = None,
    speakers: options.Speakers = None,
    roster: options.Roster = None,
    encoding: options.Encoding = None,
) -> None:
    """Show what each phrase of a conversation refers to."""
    reader = inputs.reader(from_format, speaker_column, text_column, id_column, speakers, encoding)
    write = outputs.writer_for(to or outputs.format_of(output) or "text", output)
    pipeline = api.load(system, model, threads)
    choices: dict[str, Any] = {
        "incremental": incremental,
        "min_confidence": min_confidence,
        "roster": inputs.roster(roster),
    }
    pipeline.check(given_mentions=gold_mentions, **choices)

    def work(documents: list[Resolution]) -> Iterator[Resolution]:
        if gold_mentions and not any(document.mentions for document in documents):
            raise UsageError("it marks no mentions; give an annotated corpus file, or leave out --gold-mentions")
        for document in documents:
            spans = [mention.span for mention in document.mentions] if gold_mentions else None
            yield pipeline.resolve(document.dialogue, mentions=spans, **choices)

    inputs.process(paths, reader, work, write, output)
