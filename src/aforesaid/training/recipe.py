"""The keys of a joint model's recipe. docs/training.md describes them for users."""

from dataclasses import dataclass, field
from typing import Literal

from aforesaid.joint.settings import DecodingSettings, NetworkSettings

Scheme = Literal["codicrac", "gum", "litbank", "bracketed", "unlabelled"]
Layer = Literal["kinds", "deixis", "bridging", "members"]


@dataclass(frozen=True, kw_only=True)
class Source:
    """One corpus: a split under the data folder, or a file or folder beside the recipe."""

    corpus: str
    scheme: Scheme = "codicrac"
    layers: tuple[Layer, ...] = ("kinds", "deixis", "bridging", "members")  # what it annotates besides identity
    passes: float = 1.0  # over it in the first epoch; a fraction draws that share of its documents
    final_passes: float | None = None  # in the last epoch, if different
    words: int | None = None  # use only about this many
    skip: tuple[str, ...] = ()  # ids of documents to hold out


@dataclass(frozen=True, kw_only=True)
class Fitting:
    epochs: int = 3
    step_subwords: int = 900
    head_rate: float = 3e-4
    encoder_rate: float = 5e-5
    weight_decay: float = 0.05
    averaging: float = 0.99  # the weights that are kept are a moving average with this decay
    pronoun_weight: float = 2.0  # of he, she, it and they in the loss on links
    hint_weight: float = 2.0  # of the distance from the teacher's word vectors
    variation: float = 0.3  # the share of documents whose case, punctuation, names or speakers are changed


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """Give `network` to start from a pretrained encoder, or `start_from` to fine-tune one of our models."""

    name: str
    train: tuple[Source, ...]
    system: Literal["joint"] = "joint"
    dev: tuple[str, ...] = ()
    seed: int = 0
    network: NetworkSettings | None = None
    start_from: str | None = None
    teacher: str | None = None  # labels the unlabelled sources, and lends its heads as a start
    fitting: Fitting = field(default_factory=Fitting)
    decoding: DecodingSettings | None = None
