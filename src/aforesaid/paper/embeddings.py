"""From the vectors of words to the vectors of mentions. Each row has length 1, or 0 if nothing is known."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from aforesaid.paper.document import Document, WordRange
from aforesaid.paper.resources.cache import Array

SPEAKERS = 12  # a thirteenth speaker shares the first one's embedding


class Lookup(Protocol):
    def lookup(self, words: Sequence[str]) -> Array: ...


def contextual(states: Sequence[Array], phrases: Sequence[WordRange]) -> Tensor:
    """The mean of an encoder's states over each phrase."""
    return _unit([states[utterance][start:end].mean(axis=0, dtype=np.float32) for utterance, start, end in phrases])


def static(vectors: Lookup, texts: Sequence[Sequence[str]]) -> Tensor:
    """The mean of the word vectors of each text."""
    rows = vectors.lookup([word for words in texts for word in words])
    return _unit([part.mean(axis=0) for part in np.split(rows, np.cumsum([len(words) for words in texts])[:-1])])


def speaker_order(document: Document, phrases: Sequence[WordRange]) -> Tensor:
    """Who said each phrase, one-hot by order of appearance. The last place is for turns with no speaker."""
    order: dict[str | None, int] = {name: at % SPEAKERS for at, name in enumerate(document.dialogue.speakers)}
    places = [order.get(document.utterances[phrase.utterance].speaker, SPEAKERS) for phrase in phrases]
    return functional.one_hot(torch.tensor(places), SPEAKERS + 1).float()


def _unit(rows: Sequence[Array]) -> Tensor:
    return functional.normalize(torch.from_numpy(np.stack(rows)).float(), dim=1)
