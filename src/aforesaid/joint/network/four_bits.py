"""Rounding a matrix to the four bits that joint/packing.py stores.

GPTQ (Frantar et al., 2023) rounds a column at a time, and has the columns that are left make up for the error.
"""

import torch
from torch import Tensor

from aforesaid.joint.arrays import Array
from aforesaid.joint.packing import GROUP, LARGEST, LEVELS, packed, values_of

_DAMPING = 0.02
_CLIPPINGS = (0.8, 0.86, 0.93, 1.0)  # shares of a group's largest weight that are tried as its reach
_BLOCK = 64  # columns


def four_bits(matrix: Tensor, inputs: Tensor | None = None) -> dict[str, Array]:
    """Its codes, reach and scale. Given a sample of its `inputs`, they keep its outputs and not its weights."""
    scale = matrix.abs().amax(dim=1) / LARGEST + 1e-12
    scaled = matrix / scale[:, None]
    reach = _best_reach(scaled.reshape(len(matrix), -1, GROUP))
    each = reach.repeat_interleave(GROUP, dim=1)
    codes = _nearest(scaled, each)[0] if inputs is None else _compensated(scaled, each, inputs)
    return {"codes": packed(codes.numpy()), "reach": reach.to(torch.uint8).numpy(), "scale": scale.numpy()}


def _nearest(weights: Tensor, reach: Tensor) -> tuple[Tensor, Tensor]:
    """The codes, and by how much each misses."""
    codes = ((weights / reach + 1) * ((LEVELS - 1) / 2)).round().clamp(0, LEVELS - 1).to(torch.int16)
    return codes, weights - values_of(codes, reach)  # type: ignore[arg-type, return-value]


def _best_reach(groups: Tensor) -> Tensor:
    largest = groups.abs().amax(dim=2, keepdim=True)
    tried = torch.stack([(largest * share).round().clamp(1, LARGEST).to(torch.int16) for share in _CLIPPINGS])
    errors = torch.stack([_nearest(groups, reach)[1].square().sum(dim=2, keepdim=True) for reach in tried])
    return tried.gather(0, errors.argmin(dim=0, keepdim=True))[0, :, :, 0]


def _compensated(matrix: Tensor, reach: Tensor, inputs: Tensor) -> Tensor:
    """GPTQ's codes. The columns whose inputs are largest go first."""
    moments = inputs.T @ inputs
    order = moments.diagonal().argsort(descending=True)
    moments = moments[order][:, order]
    moments.diagonal().add_(_DAMPING * moments.diagonal().mean() + 1e-6)
    spread = torch.linalg.cholesky(torch.cholesky_inverse(torch.linalg.cholesky(moments)), upper=True)
    columns, reach = matrix.T[order], reach.T[order]
    codes, errors = torch.empty_like(reach), torch.empty_like(columns)
    for start in range(0, len(columns), _BLOCK):
        end = min(start + _BLOCK, len(columns))
        for at in range(start, end):
            codes[at], missed = _nearest(columns[at] - spread[start:at, at] @ errors[start:at], reach[at])
            errors[at] = missed / spread[at, at]
        columns[end:] -= spread[start:end, end:].T @ errors[start:end]
    return codes[order.argsort()].T
