"""`aforesaid train`: fit the system that a recipe names."""

from pathlib import Path
from typing import Annotated

import typer

from aforesaid import systems
from aforesaid.cli import console, options
from aforesaid.core.errors import require
from aforesaid.training.toml import system_of


def command(
    recipe: Annotated[Path, typer.Argument(metavar="RECIPE.toml", help="What to train, and how.", show_default=False)],
    data: options.Data = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="DIR", help="The model folder to write.")
    ] = None,
    device: Annotated[str | None, typer.Option(metavar="NAME", help="A PyTorch device, such as cpu or cuda.")] = None,
    threads: options.Threads = None,
) -> None:
    """Train a model from a recipe.

    Prints the model's folder, which --model takes.
    """
    system = system_of(recipe, systems.PACKAGES)
    require("torch" if system == "joint" else "paper", "training", "torch", "transformers")
    folder = systems.trainer_of(system).train(recipe, data=data, output=output, device=device, threads=threads)
    console.emit(f"{folder}\n")
