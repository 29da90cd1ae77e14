"""`aforesaid chunks`: passages that stand alone, for an index."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated

import typer

from aforesaid import api
from aforesaid.chunking import Chunk, checked_options, chunks_of
from aforesaid.cli import inputs, options, outputs
from aforesaid.cli.links import Links
from aforesaid.core.errors import UsageError
from aforesaid.core.resolution import Resolution
from aforesaid.render.escaping import json_line
from aforesaid.rewriting.options import MIN_CONFIDENCE


@partial(options.with_rewriting_switches, without="complete")
def command(
    paths: options.Inputs,
    words: Annotated[int, typer.Option(metavar="N", min=1, help="The most words in a chunk.")] = api.CHUNK_WORDS,
    output: options.Output = None,
    as_annotated: options.AsAnnotated = False,
    min_confidence: options.MinConfidence = MIN_CONFIDENCE,
    system: options.System = None,
    model: options.Model = None,
    incremental: options.Incremental = False,
    threads: options.Threads = None,
    from_format: options.From = None,
    speaker_column: options.SpeakerColumn = None,
    text_column: options.TextColumn = None,
    id_column: options.IdColumn = None,
    speakers: options.Speakers = None,
    roster: options.Roster = None,
    encoding: options.Encoding = None,
    **switches: bool,
) -> None:
    """Cut a conversation into passages that stand alone, as JSON Lines."""
    reader = inputs.reader(from_format, speaker_column, text_column, id_column, speakers, encoding)
    if outputs.format_of(output) not in (None, "json", "text"):
        raise UsageError(f"{output}: chunks are written as JSON Lines; end the name with .jsonl")
    rewriting = checked_options(words, min_confidence=min_confidence, **switches)
    links = Links(as_annotated, system, model, threads, incremental=incremental, roster=inputs.roster(roster))

    def work(documents: list[Resolution]) -> Iterator[Chunk]:
        for result in links.results(documents):
            yield from chunks_of(result, words, rewriting)

    def write(chunks: Sequence[Chunk]) -> str:
        return "".join(json_line(chunk.to_dict()) for chunk in chunks)

    inputs.process(paths, reader, work, write, output)
