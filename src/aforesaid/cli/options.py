"""The arguments and options that several commands share. The default of each option is None, False or 0.0."""

from collections.abc import Callable
from inspect import Parameter, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from aforesaid.rewriting.options import SWITCHES
from aforesaid.writers import FORMATS, REWRITE_FORMATS

if TYPE_CHECKING:
    Format = str
    RewriteFormat = str
else:
    Format, RewriteFormat = Literal[tuple(FORMATS)], Literal[REWRITE_FORMATS]

Inputs = Annotated[
    list[str],
    typer.Argument(metavar="INPUT", help="Transcripts or corpus files; - is standard input.", show_default=False),
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="PATH", help="Write to this file, whole or not at all.")
]

From = Annotated[str | None, typer.Option("--from", metavar="FORMAT", help="The input's format, if detection fails.")]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The input's encoding, if it is not Unicode or Windows-1252.")
]
SpeakerColumn = Annotated[str | None, typer.Option(metavar="NAME", help="A table's column of speakers.")]
TextColumn = Annotated[str | None, typer.Option(metavar="NAME", help="A table's column of speech.")]
IdColumn = Annotated[str | None, typer.Option(metavar="NAME", help="The column that groups rows into dialogues.")]
Speakers = Annotated[
    list[str] | None,
    typer.Option(metavar="OLD=NEW", help="Rename participants, as in spk_0=Agent,spk_1=Caller. May be repeated."),
]

Roster = Annotated[
    Path | None, typer.Option(metavar="FILE", help='Participants and their other names, as in {"Team 2": ["T2"]}.')
]

System = Annotated[
    str | None, typer.Option(metavar="NAME", help="joint (the default), or the paper's wcs, m2m or ddr.")
]
Model = Annotated[
    str | None,
    typer.Option(metavar="NAME|DIR", help="accurate (the default), fast, or a folder that 'adapt' or 'train' wrote."),
]
Threads = Annotated[int | None, typer.Option(metavar="N", min=1, help="Use at most this many cores.")]
GoldMentions = Annotated[
    bool, typer.Option("--gold-mentions", help="Link the phrases that the input marks, and detect none.")
]
AsAnnotated = Annotated[
    bool, typer.Option("--as-annotated", help="Use the links of a saved result or a corpus file, and resolve nothing.")
]
Incremental = Annotated[bool, typer.Option("--incremental", help="Take one turn at a time, and never look ahead.")]
MinConfidence = Annotated[
    float, typer.Option(metavar="P", min=0.0, max=1.0, help="Leave out links that are less likely than this.")
]
Data = Annotated[Path | None, typer.Option(metavar="DIR", help="The corpora, as 'aforesaid data fetch' lays them out.")]
To = Annotated[Format | None, typer.Option(help="The output's format. The name given to -o can also imply it.")]


def with_rewriting_switches(command: Callable[..., None], without: str = "") -> Callable[..., None]:
    """Put a flag for each switch of the rewriter in place of the command's `**switches`."""
    flags = {
        name: Annotated[bool, typer.Option(f"--{name.replace('_', '-')}", help=purpose)]
        for name, purpose in SWITCHES.items()
        if name != without
    }
    *own, _ = signature(command).parameters.values()
    added = [Parameter(name, Parameter.KEYWORD_ONLY, default=False, annotation=flag) for name, flag in flags.items()]
    command.__signature__ = signature(command).replace(parameters=[*own, *added])  # type: ignore[attr-defined]
    command.__annotations__ |= flags
    return command
