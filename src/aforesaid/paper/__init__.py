"""The three systems of Anikina et al. (2021): WCS, M2M and DDR. docs/paper.md maps the paper's sections to files."""

from pathlib import Path

from aforesaid.core.errors import UsageError, require
from aforesaid.core.resolver import Resolver

__all__ = ["load", "train"]


def load(folder: Path, *, threads: int | None = None) -> Resolver:
    """The resolver in a model folder."""
    _prepare("this system", threads)
    from aforesaid.paper.catalogue import load_system
    from aforesaid.paper.resources.cache import Cache

    return load_system(folder, Cache())


def train(
    recipe: Path,
    *,
    data: Path | None = None,
    output: Path | None = None,
    device: str | None = None,
    threads: int | None = None,
) -> Path:
    """Run a recipe, or go on with it from its checkpoints, and return the model folder."""
    if device not in (None, "cpu"):
        raise UsageError(f"the paper's systems train on the processor, not on {device!r}; leave the device out")
    _prepare("training", threads)
    from aforesaid.paper.catalogue import train_system

    return train_system(recipe, data, output)


def _prepare(purpose: str, threads: int | None) -> None:
    require("paper", purpose, "torch", "transformers", "safetensors", "spacy", "torchcrf", "platformdirs")
    if threads is not None:
        import torch

        torch.set_num_threads(threads)
