"""Section 2.3: the vector of seven distances between two embeddings. The paper does not name them."""

import torch
from torch import Tensor

DISTANCES = ("cosine", "euclidean", "manhattan", "chebyshev", "bray_curtis", "canberra", "correlation")
_TINY = 1e-8


def distance_vector(first: Tensor, second: Tensor) -> Tensor:
    """[pairs, 7] from two [pairs, width], as SciPy defines them.

    For vectors of length 1, Manhattan's is divided by the root of the width and Canberra's by the width, so that all
    seven are of like size.
    """
    width = first.shape[1]
    gaps = (first - second).abs()
    total = gaps.sum(dim=1)
    centred = first - first.mean(dim=1, keepdim=True), second - second.mean(dim=1, keepdim=True)
    columns = [
        _cosine(first, second),
        gaps.norm(dim=1),
        total / width**0.5,
        gaps.amax(dim=1),
        total / ((first + second).abs().sum(dim=1) + _TINY),
        (gaps / (first.abs() + second.abs() + _TINY)).mean(dim=1),
        _cosine(*centred),
    ]
    return torch.stack(columns, dim=1)


def _cosine(first: Tensor, second: Tensor) -> Tensor:
    distance: Tensor = 1 - (first * second).sum(dim=1) / (first.norm(dim=1) * second.norm(dim=1) + _TINY)
    return distance
