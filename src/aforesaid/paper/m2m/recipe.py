"""M2M's settings. The defaults are the paper's, where it gives any."""

from dataclasses import dataclass

from aforesaid.core.validation import Count, Positive
from aforesaid.paper.recipe import BERT, PARSER, Data, Recipe

FITTED = "fitted"


@dataclass(frozen=True, kw_only=True)
class Resources:
    """`elmo` names a transformer. `glove` and `fasttext` are "file:PATH", "spacy:MODEL" or "table:ENCODER".

    `fasttext` may also be "fitted", for subword vectors that are fitted on `unlabelled` and kept with the weights.
    """

    parser: str = PARSER
    bert: str = BERT
    bert_layer: Count = 10
    elmo: str
    glove: str
    fasttext: str
    unlabelled: str = "unlabelled"


@dataclass(frozen=True, kw_only=True)
class Tagger:
    """The tagger has corpora of its own, since the paper gives it all of them and the pair models some."""

    data: Data
    hidden: Count = 128
    longest_sentence: Count = 50
    epochs: Count = 4
    learning_rate: Positive = 5e-4


@dataclass(frozen=True, kw_only=True)
class Model:
    """The three windows are how many earlier mentions each model takes as candidates."""

    hidden: Count = 48
    self_window: Count = 20
    pronoun_window: Count = 12
    noun_window: Count = 60


@dataclass(frozen=True, kw_only=True)
class Training:
    """A batch is this many successive mentions, each with all its candidates."""

    epochs: Count = 30
    learning_rate: Positive = 1e-4
    batch: Count = 16


@dataclass(frozen=True, kw_only=True)
class M2mRecipe(Recipe):
    resources: Resources
    tagger: Tagger
    model: Model = Model()
    training: Training = Training()
