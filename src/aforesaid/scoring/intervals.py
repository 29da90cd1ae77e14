"""How far a figure would move on another sample of documents."""

from collections.abc import Mapping, Sequence

from aforesaid.scoring.counts import Counts
from aforesaid.scoring.scores import CONLL_METRICS

RESAMPLES = 2000
LEVEL = 95

# Each figure is the mean F1 of these counts.
FIGURES = {
    "identity": [f"identity.{metric}" for metric in CONLL_METRICS],
    "deixis": [f"deixis.{metric}" for metric in CONLL_METRICS],
    "bridging": ["bridging.entity"],
    "non_referring": ["non_referring"],
    "mentions": ["identity.mentions"],
    "pronouns": ["pronouns"],
}


def bootstrap(documents: Sequence[Mapping[str, Counts]], *, seed: int = 0) -> dict[str, tuple[float, float] | None]:
    """The percentile interval of each figure, from drawing documents with replacement. One document gives None."""
    if len(documents) < 2:
        return dict.fromkeys(FIGURES)
    import numpy as np

    size = len(documents)
    draws = np.random.default_rng(seed).multinomial(size, np.full(size, 1 / size), RESAMPLES)
    intervals: dict[str, tuple[float, float] | None] = {}
    for figure, names in FIGURES.items():
        totals = (draws @ np.array([counts[name] for counts in documents], dtype=float) for name in names)
        values = np.mean([[Counts(*row).f1 for row in table.tolist()] for table in totals], axis=0)
        low, high = np.percentile(100 * values, [(100 - LEVEL) / 2, (100 + LEVEL) / 2])
        intervals[figure] = round(float(low), 2), round(float(high), 2)
    return intervals
