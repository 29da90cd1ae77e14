"""`aforesaid rewrite`: turns that stand alone."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

import typer

from aforesaid import api
from aforesaid.cli import console, inputs, options, outputs
from aforesaid.core.errors import UsageError
from aforesaid.core.resolution import Resolution
from aforesaid.render.escaping import json_line, visible
from aforesaid.rewriting import rewrites_to_dict
from aforesaid.rewriting.options import MIN_CONFIDENCE


@options.with_rewriting_switches
def command(
    paths: options.Inputs,
    to: Annotated[Literal["text", "json"] | None, typer.Option(help="json also lists each edit.")] = None,
    output: options.Output = None,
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
    encoding: options.Encoding = None,
    **switches: bool,
) -> None:
    """Replace pronouns with what they refer to, so that each turn stands alone."""
    reader = inputs.reader(from_format, speaker_column, text_column, id_column, speakers, encoding)
    format = to or outputs.format_of(output) or "text"
    if format not in ("text", "json"):
        raise UsageError(f"{output}: rewritten turns cannot be written as {format}; add --to text or --to json")
    pipeline = api.load(system, model, threads)
    pipeline.check(incremental=incremental, min_confidence=min_confidence)

    def work(documents: list[Resolution]) -> Iterator[dict[str, Any]]:
        for document in documents:
            result = pipeline.resolve(document.dialogue, incremental=incremental)
            yield rewrites_to_dict(result, pipeline.rewrite(result, min_confidence=min_confidence, **switches))

    def write(dialogues: Sequence[dict[str, Any]]) -> str:
        text = "".join(map(json_line, dialogues)) if format == "json" else _as_text(dialogues)
        return visible(text) if console.is_terminal(output) else text

    inputs.process(paths, reader, work, write, output)


def _as_text(dialogues: Sequence[dict[str, Any]]) -> str:
    """A transcript. Several dialogues each get their id as a heading."""
    blocks = []
    for dialogue in dialogues:
        lines = [f"# {dialogue['id']}"] if len(dialogues) > 1 else []
        for turn in dialogue["turns"]:
            lines.append(turn["rewritten"] if turn["speaker"] is None else f"{turn['speaker']}: {turn['rewritten']}")
        blocks.append("".join(line + "\n" for line in lines))
    return "\n".join(blocks)
