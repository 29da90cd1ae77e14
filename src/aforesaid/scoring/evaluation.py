"""All that `aforesaid evaluate` measures on one corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from aforesaid.core.dialogue import Dialogue, Sentence
from aforesaid.core.resolution import Resolution
from aforesaid.scoring.calibration import Band, calibration
from aforesaid.scoring.counts import Counts
from aforesaid.scoring.intervals import bootstrap
from aforesaid.scoring.pronouns import PronounAccuracy, pronoun_records
from aforesaid.scoring.scores import Scores, score


@dataclass(frozen=True)
class Evaluation:
    """`pronouns_by_document` is in the order of `scores.documents`."""

    scores: Scores
    pronouns_by_document: tuple[PronounAccuracy, ...]
    intervals: Mapping[str, tuple[float, float] | None]
    calibration: Mapping[str, Sequence[Band]] | None

    @property
    def pronouns(self) -> PronounAccuracy:
        return PronounAccuracy(tuple(record for each in self.pronouns_by_document for record in each.records))

    def to_dict(self) -> dict[str, Any]:
        documents = zip(self.scores.by_document(), self.pronouns_by_document, strict=True)
        tables = self.calibration
        return {
            **self.scores.to_dict(),
            "pronouns": self.pronouns.to_dict(),
            "intervals": {name: interval and list(interval) for name, interval in self.intervals.items()},
            "documents": [
                {"id": id, **scores.to_dict(), "pronouns": each.to_dict()} for (id, scores), each in documents
            ],
            "calibration": tables and {name: [band._asdict() for band in bands] for name, bands in tables.items()},
        }


def blind(key: Resolution, *, raw: bool = False) -> Dialogue:
    """What a resolver may see of a key: its turns with their words and sentences, or if `raw` their text alone."""
    turns = (
        replace(
            turn,
            sentences=None if raw or not turn.sentences else tuple(Sentence(each.words) for each in turn.sentences),
        )
        for turn in key.turns
    )
    return replace(key.dialogue, turns=tuple(turns))


def evaluate(
    keys: Sequence[Resolution],
    responses: Sequence[Resolution],
    *,
    singletons: bool = True,
    split_antecedents: bool = True,
    with_calibration: bool = False,
    seed: int = 0,
) -> Evaluation:
    """Measure the responses to `blind` keys, which are in the keys' order."""
    pairs = [(key, replace(response, dialogue=key.dialogue)) for key, response in zip(keys, responses, strict=True)]
    scores = score(keys, [each for _, each in pairs], singletons=singletons, split_antecedents=split_antecedents)
    pronouns = tuple(PronounAccuracy(tuple(pronoun_records(*pair))) for pair in pairs)
    documents = [
        {**counts, "pronouns": Counts(each.right, each.total, each.right, each.total)}
        for (_, counts), each in zip(scores.documents, pronouns, strict=True)
    ]
    return Evaluation(
        scores, pronouns, bootstrap(documents, seed=seed), calibration(pairs) if with_calibration else None
    )
