"""`aforesaid rewrite`: turns that stand alone."""

from collections.abc import Iterator
from typing import Annotated, Any

import typer

from aforesaid import api
from aforesaid.cli import inputs, options, outputs
from aforesaid.cli.links import Links
from aforesaid.core.resolution import Resolution
from aforesaid.rewriting import rewrites_to_dict
from aforesaid.rewriting.options import COMPLETING_CONFIDENCE, MIN_CONFIDENCE

MinConfidence = Annotated[
    float | None,
    typer.Option(
        metavar="P",
        min=0.0,
        max=1.0,
        help="Make no edit that is less likely than this.",
        show_default=f"{MIN_CONFIDENCE}, or {COMPLETING_CONFIDENCE} with --complete",
    ),
]


@options.with_rewriting_switches
def command(
    paths: options.Inputs,
    to: Annotated[options.RewriteFormat | None, typer.Option(help="json also lists each edit.")] = None,
    output: options.Output = None,
    as_annotated: options.AsAnnotated = False,
    min_confidence: MinConfidence = None,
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
    """Replace pronouns with what they refer to, so that each turn stands alone."""
    reader = inputs.reader(from_format, speaker_column, text_column, id_column, speakers, encoding)
    write = outputs.rewrites_writer_for(to or outputs.format_of(output) or "text", output)
    links = Links(as_annotated, system, model, threads, incremental=incremental, roster=inputs.roster(roster))
    rewrite = links.pipeline.rewrite if links.pipeline else api.rewrite
    least = {} if min_confidence is None else {"min_confidence": min_confidence}

    def work(documents: list[Resolution]) -> Iterator[dict[str, Any]]:
        for result in links.results(documents):
            yield rewrites_to_dict(result, rewrite(result, roster=None, **least, **switches))

    inputs.process(paths, reader, work, write, output)
