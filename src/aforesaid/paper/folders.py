"""A model folder: the recipe, the weights in half precision, and a manifest that names the resources."""

from dataclasses import asdict
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file, save

from aforesaid.core.errors import ModelError
from aforesaid.core.files import replacing
from aforesaid.core.manifest import write_manifest
from aforesaid.paper.system import System

RECIPE = "recipe.toml"
WEIGHTS = "weights.safetensors"


def write_folder(system: System, recipe: bytes, folder: Path) -> None:
    tensors = {name: each.half() if each.ndim else each.clone() for name, each in system.weights().items()}
    with replacing(folder) as draft:
        draft.mkdir(parents=True)
        (draft / RECIPE).write_bytes(recipe)
        (draft / WEIGHTS).write_bytes(save(tensors))
        settings = {"resources": asdict(system.recipe.resources)}
        write_manifest(draft, system=system.recipe.system, name=system.recipe.name, settings=settings)


def load_weights(system: System, folder: Path) -> None:
    try:
        tensors = load_file(folder / WEIGHTS)
    except (OSError, SafetensorError) as error:
        raise ModelError(f"{folder}: {WEIGHTS} cannot be read; copy the folder again or retrain") from error
    if {name: each.shape for name, each in tensors.items()} != {n: each.shape for n, each in system.weights().items()}:
        raise ModelError(f"{folder}: the weights do not fit the resources in {RECIPE}; restore those, or retrain")
    system.network.load_state_dict(tensors, strict=False)
