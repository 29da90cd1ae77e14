"""Adapting a model to corrected results, and measuring what it gained."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from aforesaid.core.errors import InputError, UsageError
from aforesaid.core.resolution import Mention, Resolution
from aforesaid.joint.folders import Model
from aforesaid.training.adapting.corrections import split, transcripts_of
from aforesaid.training.adapting.learner import Learner
from aforesaid.training.adapting.reading import Text, read, verdicts
from aforesaid.training.progress import report

ENOUGH = 50  # corrections, for some to be held out
_HELD_OUT = 0.25


class Accuracy(NamedTuple):
    """How many of `total` corrections hold in the base model, and in an adapted one."""

    before: int
    after: int
    total: int


@dataclass(frozen=True)
class Outcome:
    model: Model  # which has learned from all the corrections
    learned: Accuracy
    held_out: Accuracy | None  # of a trial model that learned from the others
    failing: list[tuple[str, Mention]]  # each with its dialogue's id


def adapt(results: Iterable[Resolution], model: Model, threads: int | None = None) -> Outcome:
    transcripts = transcripts_of(results)
    if not transcripts:
        raise InputError("no checked mention has a word in it; check the links of some phrases")
    if not model.weights():
        raise UsageError(f"{model.folder}: its format is too old to adapt; start from accurate or fast, or retrain it")
    learner = Learner(model, threads)
    texts = read(transcripts, learner.resolver)
    before = verdicts(texts, learner.resolver)
    held_out = _trial(learner, texts, round(_HELD_OUT * len(before))) if len(before) >= ENOUGH else None
    report("learning from all the checked links")
    adapted, after = learner.fit(texts)
    mentions = [(each.dialogue.id, correction.mention) for each in transcripts for correction in each.corrections]
    failing = [mention for mention, holds in zip(mentions, after, strict=True) if not holds]
    return Outcome(adapted.model, Accuracy(sum(before), sum(after), len(before)), held_out, failing)


def _trial(learner: Learner, texts: Sequence[Text], count: int) -> Accuracy:
    report(f"a trial without {count:,} of the checked links")
    kept, held = (
        [text.narrowed(part) for text, part in zip(texts, parts, strict=True) if part.corrections]
        for parts in split([text.transcript for text in texts], count)
    )
    adapted, _ = learner.fit(kept)
    return Accuracy(
        sum(verdicts(held, learner.resolver)), sum(verdicts(adapted.reading(held), adapted.resolver)), count
    )
