"""`aforesaid batch`: resolve a folder of transcripts."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer

from aforesaid import systems
from aforesaid.cli import console, inputs, options
from aforesaid.core.errors import InputError, UsageError, require
from aforesaid.integrations.batch import local
from aforesaid.integrations.batch.job import Job, Outcome
from aforesaid.integrations.batch.ledger import FAILURES, Ledger
from aforesaid.integrations.batch.listing import files_in


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Transcripts, in any formats.", show_default=False)],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT", help="The folder for the results.")],
    engine: Annotated[Literal["local", "ray"], typer.Option(help="What runs the work.")] = "local",
    address: Annotated[
        str | None, typer.Option(metavar="HOST:PORT", help="A running Ray cluster. Without it, Ray starts here.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Dialogues resolved at once. The default fills the cores.")
    ] = None,
    threads: Annotated[int, typer.Option(metavar="N", min=1, help="Cores for each worker.")] = 1,
    system: options.System = None,
    model: options.Model = None,
    incremental: options.Incremental = False,
    min_confidence: options.MinConfidence = 0.0,
    from_format: options.From = None,
    speaker_column: options.SpeakerColumn = None,
    text_column: options.TextColumn = None,
    id_column: options.IdColumn = None,
    speakers: options.Speakers = None,
    roster: options.Roster = None,
    encoding: options.Encoding = None,
) -> None:
    """Resolve a folder of transcripts into JSON Lines files.

    Run it again to go on after a stop. Bad files are recorded, the rest go on, and the exit code is then 1.
    """
    if engine == "ray":
        require("ray", "--engine ray", "ray", "pyarrow", "pandas")
    elif address is not None:
        raise UsageError("--address names a Ray cluster; add --engine ray, or leave it out")
    if not folder.is_dir():
        raise InputError(f"{folder}: it is not a folder; name one, or use 'aforesaid resolve' for single files")
    names = files_in(folder, output=output, warn=console.warn)
    if not names:
        raise InputError(f"{folder}: there are no files in it; name a folder of transcripts")
    job = Job(
        folder=folder.resolve(),
        reader=inputs.reader(from_format, speaker_column, text_column, id_column, speakers, encoding),
        system=system,
        model=model if model is None or model in systems.JOINT_MODELS else str(Path(model).expanduser().resolve()),
        threads=threads,
        incremental=incremental,
        min_confidence=min_confidence,
        roster=inputs.roster(roster),
    )
    pipeline = job.load()
    ledger = Ledger(output, job, pipeline)
    for path in ledger.leftovers(names):
        console.warn(f"{path}: its input is no longer in {folder}; delete these results if they are not wanted")
    waiting = [name for name in names if not ledger.is_done(name)]
    if engine == "ray":
        from aforesaid.integrations.batch import on_ray

        outcomes = on_ray.outcomes(job, waiting, workers=workers, address=address)
    else:
        outcomes = local.outcomes(job, pipeline, waiting, workers=workers or max(1, _cores() // threads))

    done = len(names) - len(waiting)
    failed = 0
    with closing(outcomes):
        for outcome in _with_progress(outcomes, done=done, total=len(names)):
            if (error := ledger.record(outcome)) is not None:
                console.say(error)
                failed += 1
    summary = f"resolved {len(names) - failed} of {len(names)} files into {output}"
    summary += f" ({done} in an earlier run)" if done else ""
    console.say(f"{summary}; the others are listed in {output / FAILURES}" if failed else summary)
    if failed:
        raise typer.Exit(1)


def _with_progress(outcomes: Iterator[Outcome], *, done: int, total: int) -> Iterator[Outcome]:
    if not sys.stderr.isatty():
        yield from outcomes
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True, soft_wrap=True), transient=True) as progress:
        task = progress.add_task("Resolving", completed=done, total=total)
        for outcome in outcomes:
            yield outcome
            progress.advance(task)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
