"""A small encoder that is fine-tuned with the heads, and run in int8 by ONNX Runtime. This is `fast`."""

from aforesaid.joint.architectures.tuned.settings import EncoderSettings
from aforesaid.joint.backends.onnx import OnnxBackend as open_backend

__all__ = ["EncoderSettings", "open_backend", "pretrained"]


def pretrained(encoder: EncoderSettings) -> list[str]:
    return []
