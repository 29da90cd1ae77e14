"""The network behind NumPy arrays, so that one decoder serves ONNX Runtime and PyTorch."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from aforesaid.joint.arrays import Floats, Integers
from aforesaid.joint.pairs import Pairs
from aforesaid.joint.windows import Window


class Reading(NamedTuple):
    words: Floats  # (words, width)
    span_scores: Floats  # one for each of the window's spans
    attention: Sequence[Floats] = ()  # a frozen encoder's: (heads, subwords, subwords) for each layer


class MentionReading(NamedTuple):
    """The last three are scores of syntax, if the model has learned any."""

    traits: Floats  # (mentions, outputs.TRAITS)
    queries: Floats
    keys: Floats
    deixis_queries: Floats
    utterance_keys: Floats
    tags: Floats | None = None  # (words, outputs.TAGS)
    heads: Floats | None = None  # (mentions, words)
    plurals: Floats | None = None  # (mentions,)


class Backend(Protocol):
    """Each call holds one window of one dialogue, so that no result depends on other inputs."""

    @property
    def workers(self) -> int:
        """How many windows are worth reading at once."""

    def read(self, window: Window) -> Reading: ...

    def describe(self, words: Floats, mentions: Integers, utterances: Integers) -> MentionReading: ...

    def link(self, queries: Floats, keys: Floats, pairs: Pairs) -> Floats:
        """(mentions, candidates, 4)."""

    def point(self, queries: Floats, keys: Floats, pairs: Pairs) -> Floats:
        """Discourse deixis: (mentions, utterances, 2)."""
