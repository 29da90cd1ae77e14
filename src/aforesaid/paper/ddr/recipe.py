"""DDR's settings. The defaults are the paper's, where it gives any, but for those that docs/paper.md lists."""

from dataclasses import dataclass

from aforesaid.paper.recipe import BERT, PARSER, Recipe, check_positive


@dataclass(frozen=True, kw_only=True)
class Resources:
    parser: str = PARSER
    bert: str = BERT


@dataclass(frozen=True, kw_only=True)
class Model:
    """With `tied`, anchors and candidates go through the same weights."""

    tied: bool = False
    hidden: int = 256
    output: int = 128

    def __post_init__(self) -> None:
        check_positive(self, "hidden", "output")


@dataclass(frozen=True, kw_only=True)
class Training:
    """Each anaphor has up to `negatives` false antecedents, and an epoch draws one of them."""

    epochs: int = 12
    learning_rate: float = 3e-5
    batch: int = 16
    margin: float = 1.0
    negatives: int = 3

    def __post_init__(self) -> None:
        check_positive(self, "epochs", "learning_rate", "batch", "margin", "negatives")


@dataclass(frozen=True, kw_only=True)
class Decoding:
    """The rules around the scorer. Changing them needs no new training."""

    anaphors: tuple[str, ...] = ("this", "that")  # none: every word that the paper's DET tag covered
    utterances: int = 3  # how far back candidates are sought
    whole_sentences: bool = True  # report a clause as its sentence, as CODI-CRAC marks it
    limit_cluster_size: bool = True
    remove_non_verbal: bool = True
    keep_best: bool = True
    best: int = 5  # the paper's N
    sort_by_distance: bool = True

    def __post_init__(self) -> None:
        check_positive(self, "utterances", "best")


@dataclass(frozen=True, kw_only=True)
class DdrRecipe(Recipe):
    resources: Resources = Resources()
    model: Model = Model()
    training: Training = Training()
    decoding: Decoding = Decoding()
