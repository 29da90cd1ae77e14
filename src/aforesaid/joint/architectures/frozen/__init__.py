"""Any pretrained encoder, left as it is and loaded by name. Our heads read its layers and its attention, in PyTorch."""

from aforesaid.core.errors import require
from aforesaid.joint.architectures.frozen.settings import EncoderSettings
from aforesaid.joint.backends import Backend
from aforesaid.joint.folders import Model

__all__ = ["EncoderSettings", "open_backend", "pretrained"]


def open_backend(model: Model, threads: int | None) -> Backend:
    require("torch", f"the model {model.manifest.name}", "torch", "transformers")
    import torch

    from aforesaid.joint.architectures.frozen.network import restore
    from aforesaid.joint.backends.torch import TorchBackend, best_device

    if threads is not None:
        torch.set_num_threads(threads)
    return TorchBackend(restore(model.settings, model.weights(), best_device()).eval())


def pretrained(encoder: EncoderSettings) -> list[str]:
    return [encoder.name]
