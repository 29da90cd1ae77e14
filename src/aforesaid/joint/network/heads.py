"""Everything above the words' vectors: which spans are mentions, what each is like, and how pairs are related."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from aforesaid.joint.outputs import SCHEMES, TAGS, TRAITS
from aforesaid.joint.pairs import BASIC_FEATURES, feature_sizes
from aforesaid.joint.settings import HeadSizes, Inputs
from aforesaid.joint.windows import WIDEST_SPAN

DROPOUT = 0.2
HEAD_WIDTH = 32
DEIXIS_WIDTH = 64
NARROW = 8  # of each further feature's vector; wide ones are what a pair's time goes on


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

    def __init__(
        self, query: int, key: int, *, heads: int, width: int, sizes: Sequence[int], more: Sequence[int], outputs: int
    ) -> None:
        super().__init__()
        self.heads, self.width = heads, width
        self.query = nn.Linear(query, heads * HEAD_WIDTH + width)
        self.key = nn.Linear(key, heads * HEAD_WIDTH + width)
        self.features = nn.ParameterList(0.05 * torch.randn(size, width) for size in sizes)
        self.more = nn.ParameterList(0.05 * torch.randn(size, NARROW) for size in more)
        self.widen = nn.Parameter(0.3 * torch.randn(NARROW * len(more), width)) if more else None
        self.mix = nn.Parameter(torch.randn(heads, width) / heads**0.5)
        self.direct = nn.Parameter(torch.randn(heads, outputs) / heads**0.5)
        self.output = nn.Parameter(torch.randn(width, outputs) / width**0.5)

    def forward(self, queries: Tensor, keys: Tensor, features: Tensor, extra: Tensor | None = None) -> Tensor:
        """(new, *), (old, *), (features, new, old) -> (new, old, outputs). `extra` is added to the hidden layer."""
        query_heads = queries[:, self.width :].reshape(-1, self.heads, HEAD_WIDTH).transpose(0, 1)
        key_heads = keys[:, self.width :].reshape(-1, self.heads, HEAD_WIDTH).permute(1, 2, 0)
        products = (query_heads / HEAD_WIDTH**0.5 @ key_heads).permute(1, 2, 0)  # (new, old, heads)
        # Rare features get few updates, so their rows count three times over.
        rows = [look_up(3 * table, features[at]) for at, table in enumerate([*self.features, *self.more])]
        if self.widen is None:
            hidden = products @ self.mix
        else:
            hidden = torch.cat([products, *rows[len(self.features) :]], dim=2) @ torch.cat([self.mix, self.widen])
        for part in (queries[:, None, : self.width], keys[None, :, : self.width], *rows[: len(self.features)], extra):
            if part is not None:
                hidden += part
        scores: Tensor = hidden.relu() @ self.output + products @ self.direct
        return scores


def look_up(table: Tensor, rows: Tensor) -> Tensor:
    """(new, old) -> (new, old, width). It is an embedding, but learns several times as fast on a CPU."""
    return table.index_select(0, rows.flatten()).reshape(rows.shape[0], rows.shape[1], -1)


class SyntaxScorer(nn.Module):
    """What the rewriter needs: each word's class, and each mention's head and number."""

    def __init__(self, width: int, mention_width: int) -> None:
        super().__init__()
        self.tags = nn.Linear(width, len(TAGS))
        self.query = nn.Linear(mention_width, HEAD_WIDTH + 1)
        self.key = nn.Linear(width, HEAD_WIDTH)
        self.places = nn.Parameter(torch.zeros(2, 8))  # of a head, counted from a mention's start and from its end

    def forward(self, words: Tensor, mentions: Tensor, vectors: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Scores: (words, tags), (mentions, words) for the head, and (mentions,) for a plural."""
        query = self.query(vectors)
        positions = torch.arange(words.shape[0], device=words.device)
        after, before = positions - mentions[:, :1], mentions[:, 1:] - positions
        heads = query[:, 1:] @ self.key(words).T / HEAD_WIDTH**0.5 - 1e4 * ((after < 0) | (before < 0))
        heads = heads + 3 * (self.places[0][after.clamp(0, 7)] + self.places[1][before.clamp(0, 7)])
        return self.tags(words), heads, query[:, 0]


class Heads(nn.Module):
    def __init__(self, sizes: HeadSizes, inputs: Inputs) -> None:
        super().__init__()
        width, mention, utterance = sizes.width, sizes.width * 4 // 3, sizes.width // 3
        of_mentions, of_utterances = feature_sizes(inputs)
        basic, more = of_mentions[: len(BASIC_FEATURES)], of_mentions[len(BASIC_FEATURES) :]
        self.spans = SpanScorer(width)
        self.mention = SpanReader(width, mention)
        self.utterance = SpanReader(width, utterance)
        self.traits = nn.Linear(mention, TRAITS)
        self.links = PairScorer(mention, mention, heads=12, width=sizes.pair_width, sizes=basic, more=more, outputs=4)
        self.deixis = PairScorer(
            mention, utterance, heads=2, width=DEIXIS_WIDTH, sizes=of_utterances, more=(), outputs=2
        )
        self.syntax = SyntaxScorer(width, mention) if sizes.syntax else None

    def describe(self, words: Tensor, mentions: Tensor, utterances: Tensor) -> tuple[Tensor, ...]:
        """The fields of a `Description`, given the mentions' and the utterances' first and last words."""
        vectors = self.mention(words, mentions)
        return (
            self.traits(vectors),
            self.links.query(vectors),
            self.links.key(vectors),
            self.deixis.query(vectors),
            self.deixis.key(self.utterance(words, utterances)),
            *(() if self.syntax is None else self.syntax(words, mentions, vectors)),
        )
