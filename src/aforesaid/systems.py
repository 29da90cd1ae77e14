"""Which systems exist, which weights ship with each, and which package loads and trains it."""

import importlib
from pathlib import Path
from types import ModuleType

from aforesaid.core.errors import ModelError, UsageError
from aforesaid.core.manifest import SHIPPED, read_manifest
from aforesaid.core.resolver import Resolver

PACKAGES = {"joint": "aforesaid.joint", "wcs": "aforesaid.paper", "m2m": "aforesaid.paper", "ddr": "aforesaid.paper"}
JOINT_MODELS = ("accurate", "fast")  # the first is the default


def load_resolver(system: str | None, model: str | Path | None, threads: int | None) -> Resolver:
    """Load shipped weights or a model folder. Only the package of the chosen system is imported."""
    if threads is not None and (not isinstance(threads, int) or threads < 1):
        raise UsageError(f"threads is {threads!r}; give a whole number from 1 up")
    system, folder = locate(system, model)
    if not folder.is_dir():
        raise ModelError(f"{folder}: this installation lacks these weights; install aforesaid again, or name a folder")
    resolver: Resolver = importlib.import_module(PACKAGES[system]).load(folder, threads=threads)
    return resolver


def trainer_of(system: str) -> ModuleType:
    """The package whose `train` fits `system`."""
    return importlib.import_module("aforesaid.training" if system == "joint" else PACKAGES[system])


def locate(system: str | None, model: str | Path | None) -> tuple[str, Path]:
    """The system and folder that the two options name together. A folder's manifest says which system it holds."""
    if system is not None and system not in PACKAGES:
        raise UsageError(f"there is no system {system!r}; choose one of {', '.join(PACKAGES)}")
    if model is None or model in JOINT_MODELS:
        if system in (None, "joint"):
            return "joint", SHIPPED / (model or JOINT_MODELS[0])
        if model is not None:
            raise UsageError(f"the system {system} has no model {model!r}; leave the model out, or name a folder")
        return system, SHIPPED / system
    folder = Path(model).expanduser()
    if not folder.is_dir():
        raise ModelError(f"{model}: no such model; choose fast, accurate or a folder that 'aforesaid train' wrote")
    held = read_manifest(folder).system
    if not isinstance(held, str) or held not in PACKAGES:
        raise ModelError(f"{folder}: this version has no system {held!r}; upgrade aforesaid")
    if system not in (None, held):
        raise UsageError(f"{folder}: this is a model for {held}, not {system}; leave the system out")
    return held, folder
