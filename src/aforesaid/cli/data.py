"""`aforesaid data`: getting the corpora."""

from pathlib import Path
from typing import Annotated

import typer

from aforesaid.cli import console
from aforesaid.corpora import fetching

app = typer.Typer(help="Get the corpora for training and evaluation.", rich_markup_mode=None)


@app.command()
def fetch(
    corpora: Annotated[
        list[str] | None,
        typer.Argument(metavar="CORPUS", help="codicrac, gum, gumbridge or litbank. The default is all four."),
    ] = None,
    data: Annotated[Path, typer.Option("--data", "-o", metavar="DIR", help="The folder to fill.")] = Path("data"),
    mirror: Annotated[
        str, typer.Option(metavar="URL", help="A server that has each file at URL/OWNER/REPOSITORY/COMMIT/PATH.")
    ] = fetching.GITHUB,
) -> None:
    """Download corpora at pinned commits, check their sums and lay out the splits. It resumes where it stopped."""
    fetching.fetch(data, corpora or (), mirror=mirror, say=console.say)
