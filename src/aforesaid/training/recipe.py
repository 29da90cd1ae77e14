"""The keys of a joint model's recipe. docs/training.md describes them for users."""

from dataclasses import dataclass, field
from typing import Literal

from aforesaid.joint.settings import HandSet, Thresholds

Scheme = Literal["codicrac", "gum", "litbank", "bracketed", "partial", "unlabelled"]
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
    variation: float | None = None  # in place of the one under [fitting]
    live: bool = False  # a window ends at each turn that has a label, as it does when a chatbot asks
    skip: tuple[str, ...] = ()  # ids of documents to hold out


@dataclass(frozen=True, kw_only=True)
class Shape:
    """The table [network]. A key that is left out has its default, or the value in the model that a run starts from."""

    encoder: str | None = None  # a pretrained model's name or folder
    layers: int | None = None
    frozen_layers: tuple[int, ...] = ()
    attention_from: int = 1
    packed: bool = False
    inner_width: int | None = None  # to which a tuned encoder's feed-forward layers are pruned
    adapter_rank: int | None = None  # of low-rank adapters on a packed encoder, which then learn with the heads
    adapted_from: int = 1
    # Those of `HeadSizes`.
    width: int | None = None
    pair_width: int | None = None
    syntax: bool | None = None
    # Those of `Inputs`.
    window: int | None = None
    context: int | None = None
    live_context: int | None = None
    pronoun_context: int | None = None
    unread: tuple[str, ...] | None = None
    recent: int | None = None
    more_features: tuple[str, ...] | None = None


@dataclass(frozen=True, kw_only=True)
class Decoding(Thresholds, HandSet):
    """The table [decoding]."""


@dataclass(frozen=True, kw_only=True)
class Fitting:
    epochs: int = 3
    step_subwords: int = 900
    head_rate: float = 3e-4
    syntax_rate: float | None = None  # for a new syntax head on a trained model
    encoder_rate: float = 5e-5
    weight_decay: float = 0.05
    averaging: float = 0.99  # the weights that are kept are a moving average with this decay
    pronoun_weight: float = 2.0  # of he, she, it and they in the loss on links
    hint_weight: float = 2.0  # of the distance from the teacher's word vectors
    variation: float = 0.3  # the share of documents whose case, punctuation, names or speakers are changed


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """Give `network.encoder` to start from a pretrained encoder, or `start_from` to fine-tune one of our models."""

    name: str
    train: tuple[Source, ...]
    system: Literal["joint"] = "joint"
    dev: tuple[str, ...] = ()
    calibrate: tuple[Source, ...] = ()  # held-out corpora, to which choices and confidences are fitted
    seed: int = 0
    network: Shape = field(default_factory=Shape)
    start_from: str | None = None
    start_share: float = field(default=0.0, repr=False)  # of its weights in those saved; no part of a checkpoint
    teacher: str | None = None  # labels the unlabelled sources, and lends its heads as a start
    finder: str = "fast"  # the model that finds the other phrases in partly labelled sources
    succeeds: tuple[str, ...] = ()  # the fingerprints of models whose conversations and batches it takes over
    fitting: Fitting = field(default_factory=Fitting)
    decoding: Decoding | None = None
