"""One training run: its corpora, and the loop over epochs that every network goes through."""

import copy
import json
import math
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from aforesaid.core.resolution import Resolution
from aforesaid.corpora import read_split
from aforesaid.paper.recipe import Recipe
from aforesaid.training.checkpoints import restore_checkpoint, save_checkpoint
from aforesaid.training.progress import report


@dataclass(frozen=True)
class Run:
    """`checkpoints` is a folder with a file for each stage. A run that is started again goes on from them."""

    recipe: Recipe
    data: Path | None
    checkpoints: Path

    def read(self, splits: Sequence[str]) -> list[Resolution]:
        return [document for split in splits for document in read_split(self.data, split)]

    def fit(
        self,
        stage: str,
        network: nn.Module,
        optimizer: torch.optim.Optimizer,
        *,
        epochs: int,
        train: Callable[[int, random.Random], Sequence[float]],
        score: Callable[[], float],
    ) -> float:
        """Leave `network` as it was after its best epoch on dev, and return that score.

        `train` runs the epoch of that number and returns its losses.
        """
        best = nn.ModuleDict({"network": copy.deepcopy(network)})
        best.register_buffer("score", best_score := torch.tensor(-math.inf))
        modules = {"latest": network, "best": best}
        path, identity = self.checkpoints / f"{stage}.safetensors", self._identity()
        for epoch in range(restore_checkpoint(path, modules, optimizer, recipe=identity), epochs):
            started = time.monotonic()
            generator = random.Random(f"{self.recipe.seed} {stage} {epoch}")
            torch.manual_seed(generator.getrandbits(32))
            network.train()
            losses = train(epoch, generator)
            network.eval()
            with torch.no_grad():
                latest = score()
            if latest >= best_score:
                best_score.fill_(latest)
                best["network"].load_state_dict(network.state_dict())
            save_checkpoint(path, modules, optimizer, epochs_done=epoch + 1, recipe=identity)
            loss, seconds = sum(losses) / max(1, len(losses)), time.monotonic() - started
            report(f"{stage}: epoch {epoch + 1} of {epochs}, loss {loss:.3f}, dev {latest:.2f}, {seconds:.0f} s")
        network.load_state_dict(best["network"].state_dict())
        network.eval()
        return float(best_score)

    def _identity(self) -> str:
        """The recipe without what may change in the middle of a run: its name, epochs and rules of decoding."""

        def kept(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
            return {key: value for key, value in pairs if key not in {"name", "epochs", "decoding"}}

        return json.dumps(asdict(self.recipe, dict_factory=kept))


def descend(optimizer: torch.optim.Optimizer, loss: Tensor) -> float:
    """One update."""
    optimizer.zero_grad()
    torch.autograd.backward(loss)
    optimizer.step()
    return loss.item()
