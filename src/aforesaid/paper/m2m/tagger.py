"""Section 2.2.2: a BiLSTM-CRF that tags the widest mentions in IOB2."""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor, nn
from torchcrf import CRF

from aforesaid.paper.noun_phrases import Range
from aforesaid.paper.resources.cache import Array

TAGS = ("O", "B", "I")
OUTSIDE, BEGIN, INSIDE = range(3)


class BiLstmCrf(nn.Module):
    """Takes batches of sentences of one length, [batch, words, width], so that nothing is padded."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.normalise = nn.LayerNorm(width)
        self.dropout = nn.Dropout(0.2)
        self.lstm = nn.LSTM(width, hidden, batch_first=True, bidirectional=True)
        self.emissions = nn.Linear(2 * hidden, len(TAGS))
        self.crf = CRF(len(TAGS), batch_first=True)

    def forward(self, states: Tensor) -> Tensor:
        emissions: Tensor = self.emissions(self.lstm(self.dropout(self.normalise(states.float())))[0])
        return emissions

    def loss(self, states: Tensor, tags: Tensor) -> Tensor:
        likelihood: Tensor = self.crf(self(states), tags, _mask(states), reduction="token_mean")
        return -likelihood

    def tag(self, sentences: Sequence[Array], longest: int) -> list[list[int]]:
        """The tags of each sentence. One of more than `longest` words is tagged piece by piece."""
        pieces = [torch.from_numpy(states).split(longest) for states in sentences]
        flat = [piece for each in pieces for piece in each]
        tags: dict[int, list[int]] = {}
        for rows in by_length(flat, batch=64):
            states = torch.stack([flat[row] for row in rows])
            tags.update(zip(rows, self.crf.decode(self(states), _mask(states)), strict=True))
        ordered = (tags[row] for row in range(len(flat)))
        return [[tag for _ in each for tag in next(ordered)] for each in pieces]


def _mask(states: Tensor) -> Tensor:
    """Every word counts. The CRF's own default is of a type that PyTorch warns about."""
    return torch.ones(states.shape[:2], dtype=torch.bool)


def by_length(sentences: Sequence[Tensor], batch: int) -> list[list[int]]:
    """The sentences' positions, in batches whose sentences have one length."""
    groups: dict[int, list[int]] = {}
    for row, sentence in enumerate(sentences):
        groups.setdefault(len(sentence), []).append(row)
    return [rows[at : at + batch] for rows in groups.values() for at in range(0, len(rows), batch)]


def tags_of(ranges: Iterable[Range], length: int) -> list[int]:
    """Flatten nested ranges to the widest, as IOB2."""
    tags = [OUTSIDE] * length
    for start, end in sorted(ranges, key=lambda each: each[0] - each[1]):
        if not any(tags[start:end]):
            tags[start:end] = [BEGIN] + [INSIDE] * (end - start - 1)
    return tags


def ranges_of(tags: Sequence[int]) -> list[Range]:
    """An I that follows an O starts a range, as a B would."""
    ranges: list[Range] = []
    for at, tag in enumerate(tags):
        if tag == INSIDE and ranges and ranges[-1][1] == at:
            ranges[-1] = (ranges[-1][0], at + 1)
        elif tag != OUTSIDE:
            ranges.append((at, at + 1))
    return ranges
