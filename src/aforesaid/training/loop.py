"""Epochs of AdamW with a moving average of the weights, resumable between epochs."""

import copy
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor

from aforesaid.joint.network.network import Network, TunedNetwork
from aforesaid.training.checkpoints import restore_checkpoint, save_checkpoint
from aforesaid.training.curriculum import Curriculum
from aforesaid.training.frozen_cache import FrozenCache
from aforesaid.training.lessons import Lesson, steps_of
from aforesaid.training.losses import StepLoss
from aforesaid.training.progress import Progress, report
from aforesaid.training.recipe import Fitting, Recipe

_WARM_UP = 0.04  # of the run; after it the rate falls in a line


def fit(
    network: Network,
    curriculum: Curriculum,
    recipe: Recipe,
    *,
    cache: FrozenCache | None,
    checkpoint: Path,
    assess: Callable[[Network], None],
) -> Network:
    """Train `network` and return its averaged copy, which `assess` also gets after each epoch."""
    fitting = recipe.fitting
    average = copy.deepcopy(network).eval()
    optimizer = _optimizer(network, fitting)
    modules = {"network": network, "average": average}
    identity = repr(replace(recipe, dev=(), decoding=None))
    done = restore_checkpoint(checkpoint, modules, optimizer, recipe=identity)
    if done:
        report(f"going on from {checkpoint}, after epoch {done}")
    for epoch in range(done, fitting.epochs):
        rng = random.Random(f"{recipe.seed} {epoch}")
        torch.manual_seed(rng.getrandbits(32))
        steps = steps_of(curriculum.epoch(epoch, rng), fitting.step_subwords, rng)
        network.train()
        totals: dict[str, float] = defaultdict(float)
        with Progress(f"epoch {epoch + 1} of {fitting.epochs}", len(steps)) as progress:
            for index, lessons in enumerate(steps):
                share = (epoch + (index + 0.5) / len(steps)) / fitting.epochs
                for group in optimizer.param_groups:
                    group["lr"] = group["peak"] * min(share / _WARM_UP, (1 - share) / (1 - _WARM_UP) + 0.02)
                for name, value in _step(network, lessons, optimizer, fitting, cache).items():
                    totals[name] += value
                _follow(average, network, min(fitting.averaging, 1 - 1 / (1 + 0.2 * (epoch * len(steps) + index))))
                progress.note = " ".join(f"{name} {total / (index + 1):.3f}" for name, total in sorted(totals.items()))
                progress.advance()
        save_checkpoint(checkpoint, modules, optimizer, epochs_done=epoch + 1, recipe=identity)
        assess(average)
    return average


def _optimizer(network: Network, fitting: Fitting) -> torch.optim.Optimizer:
    """The encoder's table of subwords stays as it is: it is most of the weights, and most rows would never be met."""
    encoder = []
    if isinstance(network, TunedNetwork):
        network.reader.encoder.subwords.requires_grad_(False)
        encoder = [weight for weight in network.reader.encoder.parameters() if weight.requires_grad]
    heads = [weight for name, weight in network.named_parameters() if not name.startswith("reader.encoder.")]
    groups = [{"params": heads, "peak": fitting.head_rate}, {"params": encoder, "peak": fitting.encoder_rate}]
    return torch.optim.AdamW(
        [group for group in groups if group["params"]], betas=(0.9, 0.98), weight_decay=fitting.weight_decay, fused=True
    )


def _step(
    network: Network,
    lessons: Sequence[Lesson],
    optimizer: torch.optim.Optimizer,
    fitting: Fitting,
    cache: FrozenCache | None,
) -> dict[str, float]:
    """One update. Returns each part of the loss, for about one mention."""
    loss = StepLoss(network, fitting)
    attention: Sequence[Tensor | None] = [None] * len(lessons)
    if isinstance(network, TunedNetwork):
        words = network.reader.read_many(
            [torch.from_numpy(lesson.window.ids).to(loss.device) for lesson in lessons],
            [torch.from_numpy(lesson.window.firsts).to(loss.device) for lesson in lessons],
        )
    else:
        assert cache is not None
        features, attention = zip(*map(cache.get, lessons), strict=True)
        words = network.reader(features)
    loss(lessons, words, attention)
    parts = {name: part * 4 / fitting.step_subwords for name, part in loss.parts.items()}
    torch.autograd.backward(torch.stack(list(parts.values())).sum())
    loss.release(lessons)
    torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
    optimizer.step()
    optimizer.zero_grad()
    return {name: part.item() for name, part in parts.items()}


@torch.no_grad()
def _follow(average: Network, network: Network, decay: float) -> None:
    for kept, current in zip(average.parameters(), network.parameters(), strict=True):
        if current.requires_grad:
            kept.lerp_(current, 1 - decay)
