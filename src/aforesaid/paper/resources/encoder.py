"""Contextual embeddings from a frozen transformer."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import torch

from aforesaid.paper.resources.cache import Array, Cache
from aforesaid.paper.resources.pretrained import from_hub

Words = tuple[str, ...]
_BATCH_SUBWORDS = 512
_LONGEST_INPUT = 512


class Encoder:
    """The states after `layer` layers; or, without one, the mean of all layers, which is how ELMo is read."""

    def __init__(self, name: str, cache: Cache, *, layer: int | None = None) -> None:
        self.name = name
        self._layer = layer
        self._cache = cache

    @cached_property
    def _tokenizer(self) -> Any:
        return from_hub("AutoTokenizer", self.name, add_prefix_space=True)

    @cached_property
    def _model(self) -> Any:
        depth = {} if self._layer is None else {"num_hidden_layers": self._layer}
        return from_hub("AutoModel", self.name, **depth).eval()

    def words(self, sentences: Sequence[Words]) -> list[Array]:
        """[words, width] for each sentence. A word is the mean of its subwords."""
        return self._cache.through(f"words {self.name} {self._layer}", sentences, self._words)

    def subwords(self, sentences: Sequence[Words]) -> list[Array]:
        """[subwords, width] for each sentence, starting with [CLS]."""
        return self._cache.through(f"subwords {self.name} {self._layer}", sentences, self._subwords)

    def _encoded(self, sentences: list[Words]) -> Any:
        batch = [list(words) for words in sentences]
        return self._tokenizer(batch, is_split_into_words=True, truncation=True, max_length=_LONGEST_INPUT)

    def _words(self, sentences: list[Words]) -> list[Array]:
        encoded = self._encoded(sentences)
        pooled = []
        for index, states in enumerate(self._subwords(sentences)):
            owners = np.array([-1 if word is None else word for word in encoded.word_ids(index)])
            owns = (owners == np.arange(len(sentences[index]))[:, None]).astype(np.float32)  # [words, subwords]
            pooled.append((owns @ states / owns.sum(axis=1, keepdims=True).clip(min=1)).astype(np.float16))
        return pooled

    @torch.inference_mode()
    def _subwords(self, sentences: list[Words]) -> list[Array]:
        inputs = self._encoded(sentences)["input_ids"]
        result = {}
        for rows, batch in batches(inputs, self._tokenizer):
            layers = self._model(**batch, output_hidden_states=True).hidden_states
            states = layers[-1] if self._layer is not None else torch.stack(layers).mean(dim=0)
            for row, state in zip(rows, states.half().numpy(), strict=True):
                result[row] = state[: len(inputs[row])].copy()
        return [result[row] for row in range(len(inputs))]


def batches(inputs: Sequence[list[int]], tokenizer: Any) -> Iterator[tuple[list[int], Any]]:
    """Padded batches of inputs of like length, each with the positions that its rows had in `inputs`."""
    waiting = sorted(range(len(inputs)), key=lambda row: -len(inputs[row]))
    while waiting:
        longest = len(inputs[waiting[0]])
        rows = [row for row in waiting[: max(1, _BATCH_SUBWORDS // longest)] if len(inputs[row]) >= 0.85 * longest]
        waiting = waiting[len(rows) :]
        yield rows, tokenizer.pad({"input_ids": [inputs[row] for row in rows]}, return_tensors="pt")
