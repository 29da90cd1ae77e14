"""Scoring responses against keys, as the official Universal Anaphora scorer does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Any

from aforesaid.core.resolution import Resolution
from aforesaid.scoring.bridging import compare_bridging
from aforesaid.scoring.chains import compare_chains, scored_chains
from aforesaid.scoring.counts import Counts, compare_sets, pooled
from aforesaid.scoring.pairing import annotations, paired

CONLL_METRICS = ("muc", "bcubed", "ceafe")
BRIDGING_MEASURES = ("recognition", "mention", "entity")


@dataclass(frozen=True)
class Scores:
    """Each document's id and counts, under names such as "identity.muc". Figures pool them, and are in percent."""

    documents: tuple[tuple[str, Mapping[str, Counts]], ...]

    @cached_property
    def totals(self) -> Mapping[str, Counts]:
        names = self.documents[0][1] if self.documents else ()
        return {name: pooled(counts[name] for _, counts in self.documents) for name in names}

    def conll(self, layer: str = "identity") -> float:
        """The mean F1 of MUC, B-cubed and CEAF-e, for "identity" or "deixis"."""
        return 100 * fmean(self._counts(f"{layer}.{metric}").f1 for metric in CONLL_METRICS)

    def by_document(self) -> list[tuple[str, "Scores"]]:
        return [(document[0], Scores((document,))) for document in self.documents]

    def to_dict(self) -> dict[str, Any]:
        return {
            "identity": self._layer("identity"),
            "deixis": self._layer("deixis"),
            "bridging": {name: _figures(self._counts(f"bridging.{name}")) for name in BRIDGING_MEASURES},
            "non_referring": _figures(self._counts("non_referring")),
            "mentions": _figures(self._counts("identity.mentions")),
        }

    def _counts(self, name: str) -> Counts:
        return self.totals[name] if self.documents else Counts()

    def _layer(self, layer: str) -> dict[str, Any]:
        figures = {metric: _figures(self._counts(f"{layer}.{metric}")) for metric in (*CONLL_METRICS, "ceafm", "lea")}
        halves = [self._counts(f"{layer}.blanc_{half}") for half in ("links", "gaps")]
        blanc = _figures(*(half for half in halves if half.in_key or half.in_response))
        return {**figures, "blanc": blanc, "conll": round(self.conll(layer), 2)}


def _figures(*parts: Counts) -> dict[str, float]:
    """The mean of each figure over `parts`, of which only BLANC has two."""
    return {
        name: round(100 * fmean(getattr(part, name) for part in parts or [Counts()]), 2)
        for name in ("recall", "precision", "f1")
    }


def score(
    keys: Sequence[Resolution],
    responses: Sequence[Resolution],
    *,
    singletons: bool = True,
    split_antecedents: bool = True,
) -> Scores:
    """Score `responses` against the `keys` that have their ids. The two options apply to identity alone.

    A missing response counts as all wrong, and words that differ are compared by position; both give a warning.
    A response with another number of tokens raises InputError.
    """
    documents = []
    for key_document, response_document in paired(keys, responses):
        key, response = sides = annotations(key_document, response_document)
        identity = (
            scored_chains(side.identity, singletons=singletons, split_antecedents=split_antecedents) for side in sides
        )
        layers = {
            "identity": compare_chains(*identity),
            "deixis": compare_chains(scored_chains(key.deixis), scored_chains(response.deixis)),
            "bridging": compare_bridging(
                key.anchors, response.anchors, scored_chains(key.identity, split_antecedents=split_antecedents)
            ),
        }
        counts = {f"{layer}.{name}": each for layer, named in layers.items() for name, each in named.items()}
        documents.append(
            (key_document.id, counts | {"non_referring": compare_sets(key.non_referring, response.non_referring)})
        )
    return Scores(tuple(documents))
