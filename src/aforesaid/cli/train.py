"""`aforesaid train`: fit the system that a recipe names."""

import tomllib
from pathlib import Path
from typing import Annotated

import typer

from aforesaid import systems
from aforesaid.cli import console, options
from aforesaid.core.errors import InputError, require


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
    system = _system_of(recipe)
    require("torch" if system == "joint" else "paper", "training", "torch", "transformers")
    folder = systems.trainer_of(system).train(recipe, data=data, output=output, device=device, threads=threads)
    console.emit(f"{folder}\n")


def _system_of(recipe: Path) -> str:
    try:
        system = tomllib.loads(recipe.read_text(encoding="utf-8-sig")).get("system")
    except OSError as error:
        raise InputError(f"{recipe}: cannot read it ({error.strerror}); name a TOML recipe") from error
    except ValueError as error:
        raise InputError(f"{recipe}: it is not TOML ({error}); mend it, or start from one in recipes/") from error
    if not isinstance(system, str) or system not in systems.PACKAGES:
        raise InputError(
            f"{recipe}: 'system' is {system!r}; set it, at the top, to one of {', '.join(systems.PACKAGES)}"
        )
    return system
