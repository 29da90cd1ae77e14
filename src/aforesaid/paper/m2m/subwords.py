"""A stand-in for fastText: vectors of character n-grams, fitted in seconds on unlabelled dialogue.

Words are placed by factorising their positive mutual information, which is what skip-gram does implicitly (Levy and
Goldberg, 2014). The n-grams' vectors are then those whose means come nearest to the words', by least squares.
"""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import torch
from scipy import sparse
from scipy.sparse.linalg import lsqr, svds
from torch import Tensor, nn

from aforesaid.core.errors import InputError
from aforesaid.paper.resources.cache import Array

BUCKETS, WIDTH = 16384, 64
_VOCABULARY = 8000
_WINDOW = 3


class SubwordVectors(nn.Module):
    """Gives every word a vector, whether it was seen or not."""

    table: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("table", torch.zeros(BUCKETS, WIDTH))

    def lookup(self, words: Sequence[str]) -> Array:
        return np.asarray(_grams(words) @ self.table.numpy())


def fit_table(texts: Iterable[Sequence[str]]) -> Array:
    """[BUCKETS, WIDTH], from texts as lists of words."""
    words = [word.lower() for text in texts for word in text]
    vocabulary = {word: row for row, (word, _) in enumerate(Counter(words).most_common(_VOCABULARY))}
    if len(vocabulary) <= WIDTH:
        raise InputError(f"the unlabelled text has only {len(vocabulary)} different words; name a larger corpus")
    rows = np.array([vocabulary[word] for word in words if word in vocabulary])
    counts = sparse.csr_array((len(vocabulary),) * 2)
    for gap in range(1, _WINDOW + 1):
        counts += sparse.coo_array((np.ones(len(rows) - gap), (rows[gap:], rows[:-gap])), shape=counts.shape)
    pairs = (counts + counts.T).tocoo()
    totals = pairs.sum(axis=1)
    contexts = totals**0.75 / (totals**0.75).sum()
    pairs.data = np.log(pairs.data / totals[pairs.row] / contexts[pairs.col]).clip(min=0)
    left, strengths, _ = svds(pairs.tocsr(), k=WIDTH, v0=np.ones(len(vocabulary)))
    vectors = left * np.sqrt(strengths)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9)
    grams = _grams(list(vocabulary))
    return np.stack([lsqr(grams, column, damp=0.05, iter_lim=40)[0] for column in vectors.T], axis=1).astype(np.float16)


def _grams(words: Sequence[str]) -> sparse.csr_array:
    """[words, BUCKETS]: each row averages the buckets of the word itself and of its 3- to 5-grams."""
    rows, buckets, weights = [], [], []
    for row, word in enumerate(words):
        marked = f"<{word.lower()}>"
        grams = [marked, *(marked[at : at + size] for size in (3, 4, 5) for at in range(len(marked) - size + 1))]
        rows += [row] * len(grams)
        buckets += [zlib.crc32(gram.encode(errors="replace")) % BUCKETS for gram in grams]
        weights += [1 / len(grams)] * len(grams)
    return sparse.csr_array((weights, (rows, buckets)), shape=(len(words), BUCKETS), dtype=np.float32)
