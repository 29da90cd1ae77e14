"""Saving and restoring a run between epochs, as safetensors."""

from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import nn

from aforesaid.core.errors import InputError
from aforesaid.core.files import replacing


def save_checkpoint(
    path: Path, modules: Mapping[str, nn.Module], optimizer: torch.optim.Optimizer, *, epochs_done: int, recipe: str
) -> None:
    """`recipe` is any text that identifies the run, so that another run does not go on from this one."""
    tensors = {f"{name}/{key}": value for name, module in modules.items() for key, value in module.state_dict().items()}
    for index, state in optimizer.state_dict()["state"].items():
        tensors |= {f"optimizer/{index}/{key}": value for key, value in state.items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft:
        copies = {key: value.detach().cpu().clone().contiguous() for key, value in tensors.items()}
        save_file(copies, draft, metadata={"epochs_done": str(epochs_done), "recipe": recipe})


def restore_checkpoint(
    path: Path, modules: Mapping[str, nn.Module], optimizer: torch.optim.Optimizer, *, recipe: str
) -> int:
    """Load a checkpoint if there is one, and return the number of epochs that it has done."""
    if not path.exists():
        return 0
    try:
        with safe_open(path, "pt") as file:
            metadata = file.metadata()
        tensors = load_file(path)
    except SafetensorError as error:
        raise InputError(f"{path}: the checkpoint is damaged ({error}); delete it to start again") from error
    if metadata["recipe"] != recipe:
        raise InputError(f"{path}: the checkpoint is from another recipe; delete it or choose another output")

    def below(prefix: str) -> dict[str, torch.Tensor]:
        return {key.removeprefix(prefix): value for key, value in tensors.items() if key.startswith(prefix)}

    for name, module in modules.items():
        module.load_state_dict(below(f"{name}/"))
    state: dict[int, dict[str, torch.Tensor]] = {}
    for key, value in below("optimizer/").items():
        index, field = key.split("/")
        state.setdefault(int(index), {})[field] = value
    optimizer.load_state_dict({"state": state, "param_groups": optimizer.state_dict()["param_groups"]})
    return int(metadata["epochs_done"])
