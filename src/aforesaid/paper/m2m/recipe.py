"""M2M's settings. The defaults are the paper's, where it gives any."""

from dataclasses import dataclass

from aforesaid.paper.recipe import BERT, PARSER, Data, Recipe, check_positive

FITTED = "fitted"


@dataclass(frozen=True, kw_only=True)
class Resources:
    """`elmo` names a transformer. `glove` and `fasttext` are "file:PATH", "spacy:MODEL" or "table:ENCODER".

    `fasttext` may also be "fitted", for subword vectors that are fitted on `unlabelled` and kept with the weights.
    """

    parser: str = PARSER
    bert: str = BERT
    bert_layer: int = 10
    elmo: str
    glove: str
    fasttext: str
    unlabelled: str = "unlabelled"

    def __post_init__(self) -> None:
        check_positive(self, "bert_layer")


@dataclass(frozen=True, kw_only=True)
class Tagger:
    """The tagger has corpora of its own, since the paper gives it all of them and the pair models some."""

    data: Data
    hidden: int = 128
    longest_sentence: int = 50
    epochs: int = 4
    learning_rate: float = 5e-4

    def __post_init__(self) -> None:
        check_positive(self, "hidden", "longest_sentence", "epochs", "learning_rate")


@dataclass(frozen=True, kw_only=True)
class Model:
    """The three windows are how many earlier mentions each model takes as candidates."""

    hidden: int = 48
    self_window: int = 20
    pronoun_window: int = 12
    noun_window: int = 60

    def __post_init__(self) -> None:
        check_positive(self, "hidden", "self_window", "pronoun_window", "noun_window")


@dataclass(frozen=True, kw_only=True)
class Training:
    """A batch is this many successive mentions, each with all its candidates."""

    epochs: int = 30
    learning_rate: float = 1e-4
    batch: int = 16

    def __post_init__(self) -> None:
        check_positive(self, "epochs", "learning_rate", "batch")


@dataclass(frozen=True, kw_only=True)
class M2mRecipe(Recipe):
    resources: Resources
    tagger: Tagger
    model: Model = Model()
    training: Training = Training()
