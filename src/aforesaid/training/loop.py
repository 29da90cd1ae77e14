"""Epochs of AdamW with a moving average of the weights, resumable between epochs."""

import copy
import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from torch import nn
from torch.optim.swa_utils import get_ema_multi_avg_fn

from aforesaid.joint.network.network import Network
from aforesaid.training.checkpoints import restore_checkpoint, save_checkpoint
from aforesaid.training.feeds import Feed
from aforesaid.training.lessons import Lesson, steps_of
from aforesaid.training.losses import StepLoss
from aforesaid.training.progress import Progress, report
from aforesaid.training.recipe import Fitting, Recipe

_WARM_UP = 0.04  # of the run; after it the rate falls in a line


def fit(
    network: Network,
    feed: Feed,
    recipe: Recipe,
    *,
    adapter: nn.Module,
    checkpoint: Path,
    assess: Callable[[Network], None],
) -> Network:
    """Train `network` and return its averaged copy, which `assess` also gets after each epoch.

    `adapter` takes the network's word vectors to the teacher's, and is trained with it.
    """
    fitting = recipe.fitting
    average = copy.deepcopy(network).eval()
    start = {weight: weight.detach().clone() for weight in _learning(average) if recipe.start_share}
    optimizer = _optimizer(network, adapter, fitting)
    modules = {"network": network, "average": average, "adapter": adapter}
    identity = repr(replace(recipe, dev=(), calibrate=(), succeeds=(), decoding=None))
    done = restore_checkpoint(checkpoint, modules, optimizer, recipe=identity)
    if done:
        report(f"going on from {checkpoint}, after epoch {done}")
    for epoch in range(done, fitting.epochs):
        rng = random.Random(f"{recipe.seed} {epoch}")
        torch.manual_seed(rng.getrandbits(32))
        steps = steps_of(feed.curriculum.epoch(epoch, rng), fitting.step_subwords, rng)
        network.train()
        totals: dict[str, float] = defaultdict(float)
        with Progress(f"epoch {epoch + 1} of {fitting.epochs}", len(steps)) as progress:
            for index, lessons in enumerate(steps):
                share = (epoch + (index + 0.5) / len(steps)) / fitting.epochs
                for group in optimizer.param_groups:
                    group["lr"] = group["peak"] * rate_at(share)
                for name, value in _step(network, adapter, lessons, optimizer, feed).items():
                    totals[name] += value
                decay = min(fitting.averaging, 1 - 1 / (1 + 0.2 * (epoch * len(steps) + index)))
                get_ema_multi_avg_fn(decay)(_learning(average), _learning(network), None)
                progress.note = " ".join(f"{name} {total / (index + 1):.3f}" for name, total in sorted(totals.items()))
                progress.advance()
        save_checkpoint(checkpoint, modules, optimizer, epochs_done=epoch + 1, recipe=identity)
        average.settle()
        assess(average)
    if start:
        _blend(average, start, recipe.start_share)
    return average


@torch.no_grad()
def _blend(network: Network, start: Mapping[nn.Parameter, torch.Tensor], share: float) -> None:
    """Go part of the way back, to regain what the run forgot. The syntax head stays, as it may have started new."""
    syntax = set(network.heads.syntax.parameters() if network.heads.syntax else ())
    for weight in start.keys() - syntax:
        weight.lerp_(start[weight], share)
    network.settle()


def _learning(network: Network) -> list[nn.Parameter]:
    return [weight for weight in network.parameters() if weight.requires_grad]


def _optimizer(network: Network, adapter: nn.Module, fitting: Fitting) -> torch.optim.Optimizer:
    pretrained = set(network.encoder_parameters())
    encoder = [weight for weight in network.encoder_parameters() if weight.requires_grad]
    heads = [weight for weight in (*network.parameters(), *adapter.parameters()) if weight not in pretrained]
    syntax = dict.fromkeys(network.heads.syntax.parameters() if network.heads.syntax and fitting.syntax_rate else ())
    groups: list[dict[str, Any]] = [
        {"params": [weight for weight in heads if weight not in syntax], "peak": fitting.head_rate},
        {"params": encoder, "peak": fitting.encoder_rate},
        {"params": list(syntax), "peak": fitting.syntax_rate},
    ]
    return torch.optim.AdamW(
        [group for group in groups if group["params"]], betas=(0.9, 0.98), weight_decay=fitting.weight_decay, fused=True
    )


def _step(
    network: Network, adapter: nn.Module, lessons: Sequence[Lesson], optimizer: torch.optim.Optimizer, feed: Feed
) -> dict[str, float]:
    """One update. Returns each part of the loss, for about one mention."""
    fitting = feed.curriculum.fitting
    loss = StepLoss(network, feed.curriculum.inputs, fitting)
    words, attention = feed.read(network, lessons)
    loss(lessons, words, attention)
    loss.steer(lessons, adapter(words))
    loss.release(lessons)
    if not loss.parts:
        return {}
    parts = {name: part * 4 / fitting.step_subwords for name, part in loss.parts.items()}
    torch.autograd.backward(torch.stack(list(parts.values())).sum())
    torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
    optimizer.step()
    optimizer.zero_grad()
    return {name: part.item() for name, part in parts.items()}


def rate_at(share: float) -> float:
    """The part of its peak that the learning rate has after this share of the run."""
    return min(share / _WARM_UP, (1 - share) / (1 - _WARM_UP) + 0.02)
