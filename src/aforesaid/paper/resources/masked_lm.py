"""Asking a masked language model what fills a gap."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import torch

from aforesaid.paper.resources.cache import Array, Cache
from aforesaid.paper.resources.encoder import batches
from aforesaid.paper.resources.pretrained import from_hub

_LONGEST_SIDE = 200  # subwords


class Gap(NamedTuple):
    """The text on either side of a masked word."""

    before: str
    after: str


class MaskedLanguageModel:
    """A BERT whose vocabulary head sees the masked position alone: over all positions it is a fifth of the work."""

    def __init__(self, name: str, cache: Cache) -> None:
        self.name = name
        self._cache = cache

    @cached_property
    def _tokenizer(self) -> Any:
        return from_hub("AutoTokenizer", self.name)

    @cached_property
    def _model(self) -> Any:
        return from_hub("BertForMaskedLM", self.name, use_safetensors=True).eval()

    def guesses(self, gaps: Sequence[Gap]) -> list[str]:
        """The likeliest word for each gap."""
        return [str(word) for word in self._cache.through(f"guess {self.name}", gaps, self._guesses)]

    def likelihoods(self, gaps: Sequence[Gap]) -> list[Array]:
        """For each gap, the log probability of every subword of the vocabulary."""
        return self._cache.through(f"likelihoods {self.name}", gaps, self._likelihoods)

    def first_subwords(self, words: Sequence[str]) -> list[int]:
        """Where to look each word up in `likelihoods`."""
        return [int(index) for index in self._cache.through(f"subword {self.name}", words, self._first_subwords)]

    def _first_subwords(self, words: list[str]) -> list[Array]:
        return [np.array((ids or [self._tokenizer.unk_token_id])[0]) for ids in self._ids(words)]

    def _guesses(self, gaps: list[Gap]) -> list[Array]:
        best = {row: int(logits.argmax()) for row, logits in self._logits(gaps)}
        return [np.array(self._tokenizer.convert_ids_to_tokens(best[row])) for row in range(len(gaps))]

    def _likelihoods(self, gaps: list[Gap]) -> list[Array]:
        found = {row: logits.log_softmax(dim=0).half().numpy() for row, logits in self._logits(gaps)}
        return [found[row] for row in range(len(gaps))]

    def _ids(self, texts: list[str]) -> list[list[int]]:
        return list(self._tokenizer(texts, add_special_tokens=False, verbose=False)["input_ids"])

    def _logits(self, gaps: list[Gap]) -> Iterator[tuple[int, torch.Tensor]]:
        tokenizer = self._tokenizer
        befores = [[tokenizer.cls_token_id, *ids[-_LONGEST_SIDE:]] for ids in self._ids([gap.before for gap in gaps])]
        afters = [[*ids[:_LONGEST_SIDE], tokenizer.sep_token_id] for ids in self._ids([gap.after for gap in gaps])]
        inputs = [[*before, tokenizer.mask_token_id, *after] for before, after in zip(befores, afters, strict=True)]
        for rows, batch in batches(inputs, tokenizer):
            with torch.inference_mode():
                states = self._model.bert(**batch).last_hidden_state
                logits = self._model.cls(states[range(len(rows)), [len(befores[row]) for row in rows]])
            yield from zip(rows, logits, strict=True)
