"""Putting a frozen-encoder model together from its stored heads."""

from pathlib import Path

import torch
from safetensors.torch import load_file

from aforesaid.joint.backends.torch import TorchBackend
from aforesaid.joint.network.frozen import FrozenEncoder
from aforesaid.joint.network.network import FrozenNetwork
from aforesaid.joint.settings import NetworkSettings


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def new_frozen(settings: NetworkSettings, device: torch.device) -> TorchBackend:
    """With untrained heads."""
    encoder = FrozenEncoder(settings.encoder, settings.frozen_layers, device)
    network = FrozenNetwork(features=encoder.width, attention=encoder.attention_width, width=settings.width)
    return TorchBackend(network.to(device).eval(), encoder)


def load_frozen(
    weights: Path, settings: NetworkSettings, *, threads: int | None = None, device: torch.device | None = None
) -> TorchBackend:
    if threads is not None:
        torch.set_num_threads(threads)
    backend = new_frozen(settings, device or best_device())
    backend.network.load_state_dict(load_file(weights))
    return backend
