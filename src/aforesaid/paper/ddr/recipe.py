"""DDR's settings. The defaults are the paper's, where it gives any, but for those that docs/paper.md lists."""

from dataclasses import dataclass

from aforesaid.core.validation import Count, Positive
from aforesaid.paper.recipe import BERT, PARSER, Recipe


@dataclass(frozen=True, kw_only=True)
class Resources:
    parser: str = PARSER
    bert: str = BERT


@dataclass(frozen=True, kw_only=True)
class Model:
    """With `tied`, anchors and candidates go through the same weights."""

    tied: bool = False
    hidden: Count = 256
    output: Count = 128


@dataclass(frozen=True, kw_only=True)
class Training:
    """Each anaphor has up to `negatives` false antecedents, and an epoch draws one of them."""

    epochs: Count = 12
    learning_rate: Positive = 3e-5
    batch: Count = 16
    margin: Positive = 1.0
    negatives: Count = 3


@dataclass(frozen=True, kw_only=True)
class Decoding:
    """The rules around the scorer. Changing them needs no new training."""

    anaphors: tuple[str, ...] = ("this", "that")  # none: every word that the paper's DET tag covered
    utterances: Count = 3  # how far back candidates are sought
    whole_sentences: bool = True  # report a clause as its sentence, as CODI-CRAC marks it
    limit_cluster_size: bool = True
    remove_non_verbal: bool = True
    keep_best: bool = True
    best: Count = 5  # the paper's N
    sort_by_distance: bool = True


@dataclass(frozen=True, kw_only=True)
class DdrRecipe(Recipe):
    resources: Resources = Resources()
    model: Model = Model()
    training: Training = Training()
    decoding: Decoding = Decoding()
