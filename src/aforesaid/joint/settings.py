"""What a joint model's manifest says about it. A key that is left out has the value that the first models had."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

from aforesaid.joint.architectures import Name

E = TypeVar("E")


@dataclass(frozen=True, kw_only=True)
class EncoderSizes:
    """Those of a BERT-style encoder whose weights the model folder holds."""

    vocabulary: int
    positions: int
    width: int
    layers: int
    heads: int
    inner_width: int
    epsilon: float


@dataclass(frozen=True, kw_only=True)
class Steps:
    """Where each bucket of a distance or a count begins."""

    mentions: tuple[int, ...] = (2, 3, 4, 5, 6, 8, 11, 16, 24, 40, 64, 128, 256)
    utterances: tuple[int, ...] = (1, 2, 3, 5, 8, 16, 40)
    turns: tuple[int, ...] = (1, 2, 3, 6)
    lengths: tuple[int, ...] = (2, 3, 5, 7, 10, 15, 25)
    words: tuple[int, ...] = (2, 4, 7, 11, 17, 26, 40, 64, 100, 160, 260, 500)
    times_said: tuple[int, ...] = (2, 3, 4, 7)


@dataclass(frozen=True, kw_only=True)
class Inputs:
    """All that shapes what the network is given."""

    window: int = 224  # new subwords in one pass of the encoder
    context: int = 32  # subwords before them, which it reads again
    live_context: int = 96  # the same for a live turn
    pronoun_context: int = 0  # in place of those two, if a live turn or a dialogue's last window has a pronoun
    unread: tuple[str, ...] = ()  # fillers and Markdown marks, which the encoder is spared
    recent: int = 48  # earlier mentions that are all candidates
    more_features: tuple[str, ...] = ()  # of pairs, by their names in pairs.py
    steps: Steps = field(default_factory=Steps)


@dataclass(frozen=True, kw_only=True)
class HeadSizes:
    width: int = 384  # of a word's vector
    pair_width: int = 64  # of the hidden layer over a pair of mentions
    syntax: bool = False  # whether it has learned each word's class, and each mention's head and number


@dataclass(frozen=True, kw_only=True)
class HandSet:
    """Weights on the votes for entities, for a model that has no learned choice. See decoding/hand_set.py."""

    temperature: float = 1.0  # divides the scores of identity links
    new_entity: float = 1.0  # multiplies the probability that a phrase starts an entity
    other_head: float = 1.0  # multiplies a full phrase's vote for an entity that has never had its head word
    new_pronoun: float = 1.0  # like `new_entity`, for he, she, it and they
    phrase_share: float = 0.5  # how much of a pronoun's vote comes from ranking the full phrases alone
    recency: float = 0.0  # how steeply a pronoun's votes for earlier mentions fall with distance
    agreement: float = 0.5  # the exponent of a pronoun's agreement with a whole entity


@dataclass(frozen=True, kw_only=True)
class Thresholds:
    """Probabilities above which an answer is given. They trade precision for recall, and change no confidence."""

    mention: float = 0.5
    non_referring: float = 0.5
    deixis: float = 0.3
    bridging: float = 0.3
    member: float = 0.4
    unnamed: float = 0.5  # that he, she, it or they stands for no earlier phrase


Weights = dict[str, dict[str, float]]  # of linear models, each by its name and those of its features


@dataclass(frozen=True, kw_only=True)
class Decisions(Thresholds):
    """How scores become answers. `choices` and `confidences` are fitted to dialogues that the network never saw."""

    choices: Weights = field(default_factory=dict)
    confidences: Weights = field(default_factory=dict)
    hand_set: HandSet | None = None  # in place of `choices`


@dataclass(frozen=True, kw_only=True)
class Settings(Generic[E]):
    """`architecture` names a package in architectures/, and `encoder` holds that one's own settings."""

    architecture: Name
    encoder: E
    inputs: Inputs = field(default_factory=Inputs)
    heads: HeadSizes = field(default_factory=HeadSizes)
    decoding: Decisions = field(default_factory=Decisions)
    succeeds: tuple[str, ...] = ()  # the fingerprints of models whose conversations and batches it takes over
