"""`aforesaid adapt`: teach a model the links that a person has checked."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from aforesaid import systems
from aforesaid.cli import console, inputs, options, signals
from aforesaid.core.errors import InputError, ModelError, UsageError, require
from aforesaid.core.manifest import MANIFEST, SHIPPED, read_manifest
from aforesaid.render.escaping import one_line

if TYPE_CHECKING:
    from aforesaid.training.adapting.run import Accuracy, Outcome

_MOST_LISTED = 10


def command(
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="CORRECTED", help="Results in JSON, with links that a person checked.", show_default=False
        ),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The model folder to write.", show_default=False)
    ],
    model: options.Model = None,
    threads: options.Threads = None,
) -> None:
    """Teach a model your corrections.

    It learns from the checked links alone, and starts from --model. Prints its accuracy before and after.
    """
    _check_output(output)
    reader = inputs.reader()
    files = {path: reader.read(path) for path in paths}
    unchecked = [path for path, own in files.items() if not any(m.checked for each in own for m in each.mentions)]
    if len(unchecked) == len(files):
        raise InputError(
            f"{', '.join(unchecked)}: no link is checked, so there is nothing to learn; "
            "confirm or correct some in the page, and save its JSON"
        )
    system, folder = systems.locate(None, model)
    if system != "joint":
        raise UsageError(f"{folder}: this is a model for {system}; only those of the joint system can be adapted")
    require("torch", "adapting", "torch", "onnx", "tqdm")
    for path in unchecked:
        console.warn(f"{path}: no link is checked, so nothing is learned from it")

    from aforesaid.joint.folders import open_model, save_adapted
    from aforesaid.training.adapting.run import adapt

    base = open_model(folder)
    outcome = adapt([each for own in files.values() for each in own], base, threads)
    name = f"{base.manifest.name.partition('+')[0]}+{output.resolve().name}"
    with signals.deferred():
        save_adapted(output, name, outcome.model)
    lines = [*_summary(outcome), f"Wrote {output}. Use it with --model {output}"]
    console.emit("".join(f"{one_line(line)}\n" for line in lines))


def _check_output(output: Path) -> None:
    """Only a model may be replaced: whatever else is in the folder would be lost."""
    place = output.resolve()
    if SHIPPED.resolve() in place.parents:
        raise UsageError(f"{output}: the installed models are there; choose another output")
    if not (place.parent.is_dir() and os.access(place.parent, os.W_OK)):
        raise UsageError(f"{output}: there is no folder {output.parent} to write in; make it, or choose another path")
    if place.exists() and not (place.is_dir() and {path.name for path in place.iterdir()} <= _model_files(place)):
        raise UsageError(f"{output}: it exists, and holds more than a model; choose another output")


def _model_files(folder: Path) -> set[str]:
    try:
        return {MANIFEST, *read_manifest(folder, check=False).files}
    except ModelError:
        return set()


def _summary(outcome: "Outcome") -> Iterator[str]:
    from aforesaid.training.adapting.run import ENOUGH

    yield f"On the checked links that it learned from: {_change(outcome.learned)}"
    if outcome.held_out is None:
        yield (
            f"There are too few to hold any out, which takes {ENOUGH}. "
            "So this figure is on the training corrections only, and says nothing of new text."
        )
    else:
        yield f"On held-out links, in a trial that learned from the others: {_change(outcome.held_out)}"
    for dialogue, mention in outcome.failing[:_MOST_LISTED]:
        yield f'Does not hold: "{mention.text}" in {dialogue}, turn {mention.turn}, character {mention.start}'
    if len(outcome.failing) > _MOST_LISTED:
        yield f"Nor do {len(outcome.failing) - _MOST_LISTED:,} more."


def _change(accuracy: "Accuracy") -> str:
    before, after, total = accuracy
    return f"accuracy before {before / total:.0%} ({before:,} of {total:,}), after {after / total:.0%} ({after:,})"
