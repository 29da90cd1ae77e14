"""Loading a pretrained encoder and its tokenizer, by name or from a folder."""

from typing import Any

import torch
from tokenizers import Tokenizer

from aforesaid.core.errors import ModelError, UsageError
from aforesaid.core.revisions import pinned


def load_pretrained(name: str, layers: int | None = None) -> Any:
    """The encoder, or only its first `layers` layers."""
    import transformers

    config = _load(transformers.AutoConfig, name)
    if layers is not None:
        if not 0 < layers <= config.num_hidden_layers:
            raise UsageError(f"{name} has {config.num_hidden_layers} layers, not {layers}; choose among them")
        config.num_hidden_layers = layers
    return _load(transformers.AutoModel, name, config=config, attn_implementation="eager", use_safetensors=True).eval()


def with_revision(name: str) -> str:
    """NAME@COMMIT, where the commit is known."""
    return "@".join(filter(None, pinned(name)))


def load_tokenizer(name: str) -> Tokenizer:
    import transformers

    return Tokenizer.from_str(_load(transformers.AutoTokenizer, name).backend_tokenizer.to_str())


def has_fast_bfloat16(device: torch.device) -> bool:
    """Whether matrix products are faster in bfloat16 here. Without the instructions they are far slower."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported())
    return bool(getattr(torch.cpu, "_is_avx512_bf16_supported", bool)())


def mixed_precision(device: torch.device, wanted: bool = True) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=wanted and has_fast_bfloat16(device))


def _load(loader: Any, name: str, **options: Any) -> Any:
    from transformers.utils import logging

    logging.set_verbosity_error()  # it reports the unused language-model head
    logging.disable_progress_bar()
    model, revision = pinned(name)
    try:
        return loader.from_pretrained(model, revision=revision, **options)
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise ModelError(f"{name}: cannot load this encoder ({cause}); its first use needs the network") from error
