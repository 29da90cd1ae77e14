"""Fitting the joint model from a recipe."""

from pathlib import Path

from aforesaid.core.errors import require


def train(
    recipe: Path,
    *,
    data: Path | None = None,
    output: Path | None = None,
    device: str | None = None,
    threads: int | None = None,
) -> Path:
    """Run a recipe, or go on with it from its last checkpoint, and return the model folder."""
    require("torch", "training", "torch", "transformers", "onnx")
    from aforesaid.training.run import run

    return run(recipe, data=data, output=output, device=device, threads=threads)
