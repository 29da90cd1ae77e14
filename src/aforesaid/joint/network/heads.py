"""Everything above the words' vectors: which spans are mentions, what each is like, and how pairs are related."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from aforesaid.joint.features import DEIXIS_FEATURE_SIZES, PAIR_FEATURE_SIZES
from aforesaid.joint.outputs import SCHEMES, TRAITS
from aforesaid.joint.windows import WIDEST_SPAN

DROPOUT = 0.2
HEAD_WIDTH = 32
PAIR_WIDTH = 64


class SpanScorer(nn.Module):
    """Scores a span from its two ends and its width."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.inner = width // 3
        self.ends = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.Linear(width, 4 * self.inner))
        self.widths = nn.Embedding(WIDEST_SPAN, self.inner)
        self.output = nn.Linear(self.inner, 1)
        self.corrections = nn.Linear(self.inner, len(SCHEMES))
        nn.init.normal_(self.widths.weight, std=0.1)
        nn.init.constant_(self.output.bias, -3.0)

    def forward(self, words: Tensor, spans: Tensor) -> Tensor:
        """(words, width), (spans, 2) -> (spans, schemes)."""
        starts, ends = spans[:, 0], spans[:, 1]
        as_start, as_end, query, key = self.ends(words).split(self.inner, dim=1)
        hidden = (as_start.index_select(0, starts) + as_end.index_select(0, ends) + self.widths(ends - starts)).relu()
        match = (query @ key.T).flatten().index_select(0, starts * words.shape[0] + ends) / self.inner**0.5
        scores: Tensor = self.output(hidden) + self.corrections(hidden) + match[:, None]
        return scores


class SpanReader(nn.Module):
    """A span's vector, from its two ends and the words that it attends to."""

    def __init__(self, width: int, output: int) -> None:
        super().__init__()
        self.salience = nn.Linear(width, 1)
        self.combine = nn.Linear(3 * width, output)
        self.widths = nn.Embedding(12, output)
        self.dropout = nn.Dropout(DROPOUT)
        nn.init.normal_(self.widths.weight, std=0.1)

    def forward(self, words: Tensor, spans: Tensor) -> Tensor:
        starts, ends = spans[:, 0], spans[:, 1]
        positions = torch.arange(words.shape[0], device=words.device)
        outside = (positions < starts[:, None]) | (positions > ends[:, None])
        attended = (self.salience(words).T - 1e4 * outside).softmax(dim=1) @ words
        parts = torch.cat([words.index_select(0, starts), words.index_select(0, ends), attended], dim=1)
        vectors: Tensor = self.dropout(
            functional.gelu(self.combine(parts) + self.widths((ends - starts).clamp(max=11)))
        )
        return vectors


class PairScorer(nn.Module):
    """Several bilinear products of a query and a key, and one hidden layer over those, the two and the features."""

    def __init__(self, query: int, key: int, *, heads: int, feature_sizes: Sequence[int], outputs: int) -> None:
        super().__init__()
        self.heads = heads
        self.query = nn.Linear(query, heads * HEAD_WIDTH + PAIR_WIDTH)
        self.key = nn.Linear(key, heads * HEAD_WIDTH + PAIR_WIDTH)
        self.features = nn.ParameterList(0.05 * torch.randn(size, PAIR_WIDTH) for size in feature_sizes)
        self.mix = nn.Parameter(torch.randn(heads, PAIR_WIDTH) / heads**0.5)
        self.direct = nn.Parameter(torch.randn(heads, outputs) / heads**0.5)
        self.output = nn.Parameter(torch.randn(PAIR_WIDTH, outputs) / PAIR_WIDTH**0.5)

    def forward(self, queries: Tensor, keys: Tensor, features: Tensor, extra: Tensor | None = None) -> Tensor:
        """(new, *), (old, *), (features, new, old) -> (new, old, outputs). `extra` is added to the hidden layer."""
        query_heads = queries[:, PAIR_WIDTH:].reshape(-1, self.heads, HEAD_WIDTH).transpose(0, 1)
        key_heads = keys[:, PAIR_WIDTH:].reshape(-1, self.heads, HEAD_WIDTH).permute(1, 2, 0)
        products = (query_heads / HEAD_WIDTH**0.5 @ key_heads).permute(1, 2, 0)  # (new, old, heads)
        hidden = products @ self.mix + queries[:, None, :PAIR_WIDTH] + keys[None, :, :PAIR_WIDTH]
        for index, table in enumerate(self.features):
            # Rare features get few updates, so their rows count three times over.
            hidden = hidden + functional.embedding(features[index], 3 * table)
        if extra is not None:
            hidden = hidden + extra
        scores: Tensor = hidden.relu() @ self.output + products @ self.direct
        return scores


class Heads(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        mention_width, utterance_width = width * 4 // 3, width // 3
        self.spans = SpanScorer(width)
        self.mention = SpanReader(width, mention_width)
        self.utterance = SpanReader(width, utterance_width)
        self.traits = nn.Linear(mention_width, TRAITS)
        self.links = PairScorer(mention_width, mention_width, heads=12, feature_sizes=PAIR_FEATURE_SIZES, outputs=4)
        self.deixis = PairScorer(mention_width, utterance_width, heads=2, feature_sizes=DEIXIS_FEATURE_SIZES, outputs=2)

    def describe(self, words: Tensor, mentions: Tensor, utterances: Tensor) -> tuple[Tensor, ...]:
        """The fields of a `Description`, given the mentions' and the utterances' first and last words."""
        vectors = self.mention(words, mentions)
        return (
            self.traits(vectors),
            self.links.query(vectors),
            self.links.key(vectors),
            self.deixis.query(vectors),
            self.deixis.key(self.utterance(words, utterances)),
        )
