"""The completion model on ONNX Runtime, reading through the default model's encoder."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from safetensors.numpy import load_file

from aforesaid.completion.excerpt import Excerpt, excerpt_of
from aforesaid.completion.hints import Seen, given_for, seen_in, stems_of
from aforesaid.completion.settings import Settings
from aforesaid.completion.wording import Copy, edits_of
from aforesaid.core.dialogue import Turn
from aforesaid.core.errors import ModelError
from aforesaid.core.manifest import SHIPPED, read_manifest
from aforesaid.english.joins import JOINS
from aforesaid.joint.arrays import Floats, softmax
from aforesaid.joint.outputs import TAGS
from aforesaid.joint.resolver import JointResolver
from aforesaid.joint.runtime import Graph
from aforesaid.rewriting.scene import Completion

GRAPHS = ("read", "pick", "place")
WEIGHTS = "weights.safetensors"

_MOST_PHRASES = 3
_POOLED = 60  # of the likeliest phrases


class _Pick(NamedTuple):
    phrase: int
    confidence: float


class Completer:
    """One instance serves many threads."""

    def __init__(self, resolver: JointResolver, folder: Path = SHIPPED / "completion") -> None:
        if encoder_of(folder) != resolver.fingerprint:
            raise ModelError(f"{folder}: it was fitted to other weights than {resolver.name}; install aforesaid again")
        self._resolver = resolver
        weights = load_file(folder / WEIGHTS)
        self._read, self._pick, self._place = (
            Graph((folder / f"{name}.onnx").read_bytes(), weights) for name in GRAPHS
        )

    def complete(self, history: Sequence[Turn], turn: Turn, least: float) -> Completion | None:
        """The edits with a confidence of `least` or more. None if there is nothing to copy from, or nowhere to."""
        excerpt = excerpt_of(history, turn, self._resolver.subwords)
        if excerpt is None:
            return None
        seen = seen_in(excerpt, self._resolver.backend)
        given = given_for(excerpt, seen)
        if not (len(given.phrases) and len(given.sites)):
            return None
        states, vectors, wanted = self._read(**given._asdict())
        stems = stems_of(excerpt, given.phrases)
        taken: list[_Pick] = []
        lacking = []
        for probabilities in self._rankings(excerpt, states, vectors, stems, taken):
            lacking.append(1 - float(probabilities[0]))
            pick = _likeliest(probabilities[1:], stems)
            if len(taken) == _MOST_PHRASES or pick.confidence < least or not pick.confidence:
                break
            taken.append(pick)
        copies = []
        for phrase, confidence in taken:
            [scores] = self._place(states=states, sites=given.sites, vector=vectors[phrase])
            site = int(scores[:, 0].argmax())
            parts = np.split(scores[site, 1:], np.cumsum([len(words) for words in JOINS])[:-1])
            lead, article, ending = (words[part.argmax()] for words, part in zip(JOINS, parts, strict=True))
            where = tuple(given.phrases[phrase].tolist()), tuple(given.sites[site].tolist())
            copies.append(Copy(*where, lead, article, ending, confidence))
        return Completion(tuple(edits_of(copies, excerpt, self._tags(excerpt, seen) if copies else ())), lacking[-1])

    def _tags(self, excerpt: Excerpt, seen: Seen) -> list[str]:
        bounds = excerpt.window.bounds[:1]
        scores = self._resolver.backend.describe(seen.words.astype(np.float32), bounds, bounds).tags
        assert scores is not None
        return [TAGS[tag] for tag in scores.argmax(axis=1).tolist()]

    def _rankings(
        self, excerpt: Excerpt, states: Floats, vectors: Floats, stems: Sequence[frozenset[str]], taken: list[_Pick]
    ) -> Iterator[Floats]:
        """The probabilities of "nothing more" and of each phrase, again after each one that is added to `taken`."""
        while True:
            chosen = [pick.phrase for pick in taken]
            [scores] = self._pick(turn=states[excerpt.start :], vectors=vectors, taken=vectors[chosen].sum(axis=0))
            said = frozenset[str]().union(*(stems[phrase] for phrase in chosen))
            yield softmax(np.where([True, *map(said.isdisjoint, stems)], scores, -np.inf)[None])[0]


def encoder_of(folder: Path = SHIPPED / "completion") -> str:
    """The fingerprint of the joint model that a completion model reads through."""
    return msgspec.convert(read_manifest(folder).settings, Settings).reads


def _likeliest(probabilities: Floats, stems: Sequence[frozenset[str]]) -> _Pick:
    """One thing has many wordings and boundaries, so they vote for each other by the words that they share."""
    top = np.argsort(-probabilities, kind="stable")[:_POOLED].tolist()
    shared = np.array([[len(stems[a] & stems[b]) for b in top] for a in top])
    sizes, shares = shared.diagonal(), probabilities[top]
    best = int(np.argmax(shared / (sizes[:, None] + sizes) @ shares))
    is_same = 2 * shared[best] >= np.minimum(sizes[best], sizes)
    return _Pick(top[best], min(float(shares[is_same].sum()), 1.0))
