"""Section 2.3: which of the three models takes a mention, with which features, and against which candidates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from aforesaid.english.pronouns import DEMONSTRATIVE, FIRST_PLURAL, FIRST_SINGULAR, SECOND, THIRD
from aforesaid.paper.document import WordRange
from aforesaid.paper.m2m.distances import distance_vector
from aforesaid.paper.m2m.recipe import Model

FEATURES = {
    "self": ("glove_head", "fasttext_head", "speaker"),
    "pronoun": ("glove_head", "fasttext_head"),
    "noun": ("bert_head", "elmo_head", "glove_head", "fasttext_head", "bert_span"),
}
_CANDIDATES = {"self": {"self"}, "pronoun": {"pronoun", "noun"}, "noun": {"noun"}}


@dataclass(frozen=True)
class Pairs:
    """One model's pairs in a document: a row for each mention that has candidates, and a column for each candidate."""

    mentions: Tensor  # [rows]
    candidates: Tensor  # [rows, window], the nearest first, and -1 where there are no more
    distances: Tensor  # [rows, window, 7 for each feature]

    def rows(self, start: int, stop: int) -> "Pairs":
        return Pairs(self.mentions[start:stop], self.candidates[start:stop], self.distances[start:stop])


def model_for(words: Sequence[str]) -> str:
    word = words[0].lower() if len(words) == 1 else ""
    if word in FIRST_SINGULAR | FIRST_PLURAL | SECOND:
        return "self"
    return "pronoun" if word in THIRD | DEMONSTRATIVE | {"here", "there"} else "noun"


def pairs_for(
    model: str, models: Sequence[str], phrases: Sequence[WordRange], vectors: Mapping[str, Tensor], settings: Model
) -> Pairs | None:
    """`models` is `model_for` of each phrase. A phrase is never paired with one that holds it."""
    window = {"self": settings.self_window, "pronoun": settings.pronoun_window, "noun": settings.noun_window}[model]
    mentions, rows = [], []
    earlier: list[int] = []
    for mention, phrase in enumerate(phrases):
        if models[mention] == model:
            row = [each for each in reversed(earlier[-window:]) if not phrases[each].contains(phrase)]
            if row:
                mentions.append(mention)
                rows.append(row + [-1] * (window - len(row)))
        if models[mention] in _CANDIDATES[model]:
            earlier.append(mention)
    if not rows:
        return None
    left, right = torch.tensor(mentions), torch.tensor(rows)
    every = zip(left.repeat_interleave(window).split(256), right.flatten().split(256), strict=True)
    distances = [
        torch.cat([distance_vector(vectors[name][first], vectors[name][second]) for name in FEATURES[model]], dim=1)
        for first, second in every
    ]
    return Pairs(left, right, torch.cat(distances).unflatten(0, right.shape))
