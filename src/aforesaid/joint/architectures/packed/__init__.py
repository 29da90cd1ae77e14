"""The frozen architecture with its encoder in the folder, stored at four bits and run in int8. This is `accurate`."""

from aforesaid.joint.architectures.packed.settings import EncoderSettings
from aforesaid.joint.backends.onnx import OnnxBackend as open_backend

__all__ = ["EncoderSettings", "open_backend", "pretrained"]


def pretrained(encoder: EncoderSettings) -> list[str]:
    return []
