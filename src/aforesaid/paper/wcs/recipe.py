"""WCS's settings. The defaults are the paper's, where it gives any, but for those that docs/paper.md lists."""

from dataclasses import dataclass
from typing import Literal, get_args

from aforesaid.core.validation import Count, Positive, Share
from aforesaid.paper.recipe import BERT, PARSER, Recipe

Channel = Literal[
    "glove_head", "glove_span", "bert_head", "bert_span", "numberbatch", "masked_lm", "distance", "speaker", "position"
]
Constraint = Literal["number", "animacy", "nesting", "speaker"]


@dataclass(frozen=True, kw_only=True)
class Resources:
    """`glove` and `numberbatch` are "file:PATH", "spacy:MODEL" or "table:ENCODER"."""

    parser: str = PARSER
    bert: str = BERT
    bert_layer: Count = 10
    glove: str
    numberbatch: str


@dataclass(frozen=True, kw_only=True)
class Model:
    channels: tuple[Channel, ...] = get_args(Channel)
    constraints: tuple[Constraint, ...] = get_args(Constraint)
    channel_width: Count = 48
    similarities: bool = True  # give the last layers each channel's cosine too
    members: Count = 5  # of a cluster, to compare a mention with
    patience: Count = 100  # steps without an update before a cluster goes to the history
    singletons: Count = 20
    words_before_mask: Count = 5
    words_after_mask: Count = 3

    def __post_init__(self) -> None:
        if not set(self.channels) - {"distance", "position"}:
            raise ValueError("channels names no embedding")


@dataclass(frozen=True, kw_only=True)
class Training:
    epochs: Count = 5
    learning_rate: Positive = 1e-4
    teacher_forcing: Share = 0.3


@dataclass(frozen=True, kw_only=True)
class Decoding:
    """Changing these needs no new training."""

    referring_threshold: Share = 0.5
    attach_pronouns: bool = True  # the masked-LM step of section 2.1.5


@dataclass(frozen=True, kw_only=True)
class WcsRecipe(Recipe):
    resources: Resources
    model: Model = Model()
    training: Training = Training()
    decoding: Decoding = Decoding()
