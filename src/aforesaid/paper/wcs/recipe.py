"""WCS's settings. The defaults are the paper's, where it gives any, but for those that docs/paper.md lists."""

from dataclasses import dataclass
from typing import Literal, get_args

from aforesaid.paper.recipe import BERT, PARSER, Recipe, check_positive, check_share

Channel = Literal[
    "glove_head", "glove_span", "bert_head", "bert_span", "numberbatch", "masked_lm", "distance", "speaker", "position"
]
Constraint = Literal["number", "animacy", "nesting", "speaker"]


@dataclass(frozen=True, kw_only=True)
class Resources:
    """`glove` and `numberbatch` are "file:PATH", "spacy:MODEL" or "table:ENCODER"."""

    parser: str = PARSER
    bert: str = BERT
    bert_layer: int = 10
    glove: str
    numberbatch: str

    def __post_init__(self) -> None:
        check_positive(self, "bert_layer")


@dataclass(frozen=True, kw_only=True)
class Model:
    channels: tuple[Channel, ...] = get_args(Channel)
    constraints: tuple[Constraint, ...] = get_args(Constraint)
    channel_width: int = 48
    similarities: bool = True  # give the last layers each channel's cosine too
    members: int = 5  # of a cluster, to compare a mention with
    patience: int = 100  # steps without an update before a cluster goes to the history
    singletons: int = 20
    words_before_mask: int = 5
    words_after_mask: int = 3

    def __post_init__(self) -> None:
        check_positive(self, "channel_width", "members", "patience", "singletons")
        check_positive(self, "words_before_mask", "words_after_mask")
        if not set(self.channels) - {"distance", "position"}:
            raise ValueError("channels names no embedding")


@dataclass(frozen=True, kw_only=True)
class Training:
    epochs: int = 5
    learning_rate: float = 1e-4
    teacher_forcing: float = 0.3

    def __post_init__(self) -> None:
        check_positive(self, "epochs", "learning_rate")
        check_share(self, "teacher_forcing")


@dataclass(frozen=True, kw_only=True)
class Decoding:
    """Changing these needs no new training."""

    referring_threshold: float = 0.5
    attach_pronouns: bool = True  # the masked-LM step of section 2.1.5

    def __post_init__(self) -> None:
        check_share(self, "referring_threshold")


@dataclass(frozen=True, kw_only=True)
class WcsRecipe(Recipe):
    resources: Resources
    model: Model = Model()
    training: Training = Training()
    decoding: Decoding = Decoding()
