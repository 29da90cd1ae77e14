"""The kinds of joint model, each a package under the name that a manifest gives.

A package has its `EncoderSettings`, `open_backend(model, threads)`, and `pretrained(encoder)`, which lists what is
loaded by name. Its `network` module needs PyTorch, and has `start(plan)` and `restore(settings, weights, device)`.
"""

from importlib import import_module
from types import ModuleType
from typing import Literal

Name = Literal["tuned", "frozen", "packed"]


def architecture(name: Name) -> ModuleType:
    return import_module(f"{__name__}.{name}")


def networks(name: Name) -> ModuleType:
    return import_module(f"{__name__}.{name}.network")
