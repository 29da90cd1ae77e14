"""`aforesaid find`: every turn about one thing."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

import typer

from aforesaid.cli import console, inputs, options, outputs
from aforesaid.cli.links import Links
from aforesaid.core.errors import UsageError
from aforesaid.core.finding.wording import SoughtName
from aforesaid.core.resolution import Resolution
from aforesaid.render import findings


def command(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A thing or a participant.", show_default=False)],
    paths: options.Inputs,
    to: Annotated[Literal["text", "json"] | None, typer.Option(help="json also gives each mention.")] = None,
    output: options.Output = None,
    as_annotated: options.AsAnnotated = False,
    min_confidence: options.MinConfidence = 0.0,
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
) -> None:
    """Show every turn about one thing, through its pronouns too."""
    reader = inputs.reader(from_format, speaker_column, text_column, id_column, speakers, encoding)
    format = to or outputs.format_of(output) or "text"
    if format not in ("text", "json"):
        raise UsageError(f"{output}: what is found cannot be written as {format}; add --to text or --to json")
    SoughtName(name)  # refuses a name with no word, before any work is done
    links = Links(as_annotated, system, model, threads, incremental=incremental, roster=inputs.roster(roster))

    def work(documents: list[Resolution]) -> Iterator[findings.Finding]:
        for result in links.results(documents):
            yield findings.Finding(result, name, result.mentions_of(name, min_confidence=min_confidence))

    def write(found: Sequence[findings.Finding]) -> str:
        if not any(finding.mentions for finding in found):
            console.say(f"no mention of {name!r} was found")
        return findings.to_json(found) if format == "json" else findings.to_text(found)

    inputs.process(paths, reader, work, write, output)
