"""From the network's scores to a phrase, a site, and how far to trust them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from aforesaid.completion.content import content_of, new_stems
from aforesaid.completion.excerpt import Excerpt
from aforesaid.completion.hints import INSTEAD
from aforesaid.completion.settings import Trust
from aforesaid.joint.arrays import Floats, Integers, sigmoid, softmax

Stems = Sequence[frozenset[str]]  # the content words that each phrase would add

_POOLED = 60  # of the likeliest phrases
_RIVAL = 0.1  # of the likeliest phrase's probability; else one could win by spanning two things
_EDGE = 1e-3


class Pick(NamedTuple):
    phrase: int
    confidence: float


class Chooser:
    """It weighs two views: the phrases' probabilities, and each word's probability of being added."""

    def __init__(self, excerpt: Excerpt, stems: Stems, word_scores: Floats, trust: Trust) -> None:
        odds: dict[str, float] = defaultdict(float)
        for stem, each in zip(new_stems(excerpt), np.exp(word_scores.clip(-20, 20)).tolist(), strict=True):
            odds[stem] += each
        self._wanted = {stem: each / (1 + each) for stem, each in odds.items() if stem}
        self._stems, self._trust = stems, trust

    def likeliest(self, probabilities: Floats) -> Pick:
        """One thing has many wordings and boundaries, so they vote for each other by the words that they share."""
        top = np.argsort(-probabilities, kind="stable")[:_POOLED].tolist()
        stems, shares = [self._stems[phrase] for phrase in top], probabilities[top]
        shared = np.array([[len(one & other) for other in stems] for one in stems])
        sizes = shared.diagonal()
        votes = shared / (sizes[:, None] + sizes) @ shares
        best = int(np.argmax(votes * (shares >= _RIVAL * shares[0])))
        is_same = 2 * shared[best] >= np.minimum(sizes[best], sizes)
        share, wanted = float(shares[is_same].sum()), max(self._wanted[stem] for stem in stems[best])
        return Pick(top[best], self._confidence(share, wanted) if share else 0.0)

    def chances(self, rankings: Sequence[Floats]) -> Mapping[str, float]:
        """For each content word of the history, the confidence that a phrase with it would have."""
        shares = dict.fromkeys(self._wanted, 0.0)
        for probabilities in rankings:
            sums: dict[str, float] = defaultdict(float)
            for phrase in np.argsort(-probabilities, kind="stable")[:_POOLED].tolist():
                for stem in self._stems[phrase]:
                    sums[stem] += float(probabilities[phrase])
            shares |= {stem: max(each, shares[stem]) for stem, each in sums.items()}
        return {stem: self._confidence(share, self._wanted[stem]) for stem, share in shares.items()}

    def _confidence(self, share: float, wanted: float) -> float:
        both = np.clip([share, wanted], _EDGE, 1 - _EDGE)
        return float(sigmoid(self._trust.bias + self._trust.slope * np.log(both / (1 - both)).mean()))


def best_site(excerpt: Excerpt, sites: Integers, scores: Floats) -> int:
    """The turn's own content words are replaced only where that is likelier than not."""
    content, probabilities = content_of(excerpt), softmax(scores)
    firsts, lasts, sides = sites.T
    gone = [probabilities[(sides == INSTEAD) & (firsts <= at) & (at <= lasts)].sum() for at in range(len(content))]
    is_kept = [is_content and share < 0.5 for is_content, share in zip(content, gone, strict=True)]
    may = [side != INSTEAD or not any(is_kept[first : last + 1]) for first, last, side in sites.tolist()]
    return int(np.where(may, scores, -np.inf).argmax())
