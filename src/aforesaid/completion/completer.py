"""The completion model on ONNX Runtime, reading through the default model's encoder."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np
from safetensors.numpy import load_file

from aforesaid.completion.choosing import Chooser, Pick, Stems, best_site
from aforesaid.completion.content import stems_of
from aforesaid.completion.excerpt import excerpt_of
from aforesaid.completion.hints import given_for, seen_in, tags_in
from aforesaid.completion.settings import Settings
from aforesaid.completion.wording import Copy, edits_of
from aforesaid.core.dialogue import Turn
from aforesaid.core.errors import ModelError
from aforesaid.core.manifest import SHIPPED, read_manifest
from aforesaid.english.joins import JOINS
from aforesaid.joint.arrays import Floats, softmax
from aforesaid.joint.resolver import JointResolver
from aforesaid.joint.runtime import Graph
from aforesaid.rewriting.scene import Completion

GRAPHS = ("read", "pick", "place")
WEIGHTS = "weights.safetensors"

_MOST_PHRASES = 3


class Completer:
    """One instance serves many threads."""

    def __init__(self, resolver: JointResolver, folder: Path = SHIPPED / "completion") -> None:
        settings = settings_of(folder)
        if settings.reads != resolver.fingerprint:
            raise ModelError(f"{folder}: it was fitted to other weights than {resolver.name}; install aforesaid again")
        self._resolver, self._trust = resolver, settings.trust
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
        tags = tags_in(excerpt, seen, self._resolver.backend)
        given = given_for(excerpt, seen, tags)
        if not (len(given.phrases) and len(given.sites)):
            return None
        states, vectors, word_scores = self._read(**given._asdict())
        stems = stems_of(excerpt, given.phrases)
        chooser = Chooser(excerpt, stems, word_scores, self._trust)
        taken: list[Pick] = []
        rankings = []
        while True:
            rankings.append(self._ranking(states[excerpt.start :], vectors, stems, [pick.phrase for pick in taken]))
            pick = chooser.likeliest(rankings[-1][1:])
            if len(taken) == _MOST_PHRASES or pick.confidence < least or not pick.confidence:
                break
            taken.append(pick)
        copies = []
        for phrase, confidence in taken:
            [scores] = self._place(states=states, sites=given.sites, vector=vectors[phrase])
            site = best_site(excerpt, given.sites, scores[:, 0])
            parts = np.split(scores[site, 1:], np.cumsum([len(words) for words in JOINS])[:-1])
            lead, article, ending = (words[part.argmax()] for words, part in zip(JOINS, parts, strict=True))
            where = tuple(given.phrases[phrase].tolist()), tuple(given.sites[site].tolist())
            copies.append(Copy(*where, lead, article, ending, confidence))
        edits = tuple(edits_of(copies, excerpt, tags))
        return Completion(edits, 1 - float(rankings[-1][0]), chooser.chances([each[1:] for each in rankings]))

    def _ranking(self, turn: Floats, vectors: Floats, stems: Stems, taken: list[int]) -> Floats:
        """The probabilities of "nothing more" and of each phrase, after those that are `taken`."""
        [scores] = self._pick(turn=turn, vectors=vectors, taken=vectors[taken].sum(axis=0))
        said = frozenset[str]().union(*(stems[phrase] for phrase in taken))
        return softmax(np.where([True, *map(said.isdisjoint, stems)], scores, -np.inf))


def settings_of(folder: Path = SHIPPED / "completion") -> Settings:
    return msgspec.convert(read_manifest(folder).settings, Settings)
