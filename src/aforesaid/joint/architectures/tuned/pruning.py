"""Narrowing an encoder's feed-forward layers, which are most of its work."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.nn import functional

from aforesaid.joint.network.transformer import Transformer, with_inputs

_DAMPING = 0.01


@torch.no_grad()
def narrow(encoder: Transformer, width: int, windows: Sequence[Tensor]) -> None:
    """Keep the units that add most to each layer's output, and refit them by least squares to stand in for the rest."""
    lengths = [len(window) for window in windows]
    states = encoder.embed(torch.cat(list(windows)), lengths)
    for layer in encoder.layers:
        expand, contract = layer.get_submodule("expand"), layer.get_submodule("contract")
        assert isinstance(expand, nn.Linear) and isinstance(contract, nn.Linear)
        units = with_inputs(layer, states, lengths)[1]["contract"]
        kept = (units.std(dim=0) * contract.weight.norm(dim=0)).argsort(descending=True)[:width].sort().values
        given = functional.pad(units[:, kept], (0, 1), value=1.0)
        weights = torch.cat([contract.weight[:, kept], contract.bias[:, None]], dim=1).T
        moments = given.T @ given
        moments.diagonal().add_(_DAMPING * moments.diagonal().mean())
        weights += torch.linalg.solve(moments, given.T @ (contract(units) - given @ weights))
        expand.weight, expand.bias = nn.Parameter(expand.weight[kept]), nn.Parameter(expand.bias[kept])
        contract.weight, contract.bias = nn.Parameter(weights[:-1].T.contiguous()), nn.Parameter(weights[-1].clone())
        states = layer(states, lengths)
    encoder.sizes = replace(encoder.sizes, inner_width=min(width, encoder.sizes.inner_width))
