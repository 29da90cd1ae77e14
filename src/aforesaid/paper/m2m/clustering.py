"""Section 2.2: each mention pairs with one candidate, and clusters are the transitive closure of the pairs."""

from collections.abc import Mapping

import torch
from torch import Tensor


def best_candidates(probabilities: Tensor, discount: float) -> tuple[Tensor, Tensor]:
    """For each row, the best discounted probability and its column. Each step back multiplies by `discount`."""
    scores, columns = (probabilities * discount ** torch.arange(probabilities.shape[1])).max(dim=1)
    return scores, columns


def transitive_closure(count: int, antecedents: Mapping[int, int]) -> list[int]:
    """For each mention, the first of its cluster. A mention's antecedent comes before it."""
    firsts: list[int] = []
    for mention in range(count):
        firsts.append(firsts[antecedents[mention]] if mention in antecedents else mention)
    return firsts
