"""The network behind NumPy arrays, so that one decoder serves ONNX Runtime and PyTorch."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from aforesaid.joint.arrays import Floats, Integers
from aforesaid.joint.features import MentionFacts
from aforesaid.joint.windows import Window


class Reading(NamedTuple):
    words: Floats  # (words, width)
    span_scores: Floats  # one for each of the window's spans
    attention: Any = None  # a frozen encoder's, which only the back end that made it looks into


class Description(NamedTuple):
    traits: Floats  # (mentions, outputs.TRAITS)
    queries: Floats
    keys: Floats
    deixis_queries: Floats
    utterance_keys: Floats


class Backend(Protocol):
    """Each call holds one window of one dialogue, so that no result depends on other inputs."""

    @property
    def workers(self) -> int:
        """How many windows are worth reading at once."""

    def read(self, window: Window) -> Reading: ...

    def describe(self, words: Floats, mentions: Integers, utterances: Integers) -> Description: ...

    def link(
        self, queries: Floats, keys: Floats, features: Integers, attention: Any, candidates: Sequence[MentionFacts]
    ) -> Floats:
        """(mentions, candidates, 4). The mentions are the last of the candidates."""

    def point(self, queries: Floats, keys: Floats, features: Integers) -> Floats:
        """Discourse deixis: (mentions, utterances, 2)."""
