"""The three systems by name: loading one from its folder, and fitting one from its recipe."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch

from aforesaid.core.errors import ModelError, UsageError
from aforesaid.core.manifest import check_output, read_manifest
from aforesaid.paper.ddr.resolver import Ddr
from aforesaid.paper.ddr.training import fit_ddr
from aforesaid.paper.folders import RECIPE, load_weights, write_folder
from aforesaid.paper.m2m.resolver import M2m
from aforesaid.paper.m2m.training import fit_m2m
from aforesaid.paper.recipe import Recipe
from aforesaid.paper.resources.cache import Cache
from aforesaid.paper.run import Run
from aforesaid.paper.system import System
from aforesaid.paper.wcs.resolver import Wcs
from aforesaid.paper.wcs.training import fit_wcs
from aforesaid.training.toml import read_recipe, system_of

SYSTEMS: dict[str, type[System]] = {"wcs": Wcs, "m2m": M2m, "ddr": Ddr}
_TRAINERS: dict[str, Callable[[Any, Run], object]] = {"wcs": fit_wcs, "m2m": fit_m2m, "ddr": fit_ddr}


def load_system(folder: Path, cache: Cache) -> System:
    manifest = read_manifest(folder)
    name = manifest.system
    if name not in SYSTEMS:
        raise ModelError(f"{folder}: this is a model for {name}; name a folder for one of {', '.join(SYSTEMS)}")
    system = SYSTEMS[name](read_recipe(folder / RECIPE, SYSTEMS[name].recipe_type), cache)
    load_weights(system, folder)
    resources = asdict(system.recipe.resources).values()
    system.fingerprint = manifest.fingerprint(str(each).removeprefix("table:") for each in resources)
    system.network.eval()
    return system


def new_system(recipe: Recipe) -> System:
    """A system that is ready to be fitted: seeded, and allowed to fill the cache."""
    torch.manual_seed(recipe.seed)
    return SYSTEMS[recipe.system](recipe, Cache(writable=True))


def train_system(path: Path, data: Path | None, output: Path | None) -> Path:
    name = system_of(path, SYSTEMS)
    recipe, text = read_recipe(path, SYSTEMS[name].recipe_type), path.read_bytes()
    output = output or Path("runs", path.stem)
    check_output(output)
    checkpoints = output.resolve().with_name(f"{output.resolve().name}.checkpoints")
    try:
        checkpoints.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"{output}: cannot write there ({error.strerror}); choose another folder") from error
    system = new_system(recipe)
    _TRAINERS[name](system, Run(recipe, data, checkpoints))
    write_folder(system, text, output)
    return output
