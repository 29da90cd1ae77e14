"""Turns that have a rewrite, as the encoder reads them. Its output is computed once and kept on disk."""

import hashlib
import json
import random
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors.numpy import load_file, save_file

from aforesaid.completion.content import new_stems, stems_of
from aforesaid.completion.excerpt import Excerpt, excerpt_of
from aforesaid.completion.hints import Given, Seen, given_for, phrases_of, seen_in, sites_of, tags_in
from aforesaid.core.dialogue import Turn
from aforesaid.core.errors import InputError
from aforesaid.core.files import replacing
from aforesaid.joint.arrays import Flags, Integers
from aforesaid.joint.resolver import JointResolver
from aforesaid.rewriting.history import with_turn
from aforesaid.training.completion.alignment import Alignment, aligned
from aforesaid.training.progress import Progress


@dataclass(frozen=True, kw_only=True)
class Source:
    corpus: str  # a file beside the recipe or in the data folder
    turns: int | None = None  # use only this many
    passes: float = 1.0  # in each epoch
    leave_out: tuple[str, ...] = ()  # turns that hold one of these texts


class Example(NamedTuple):
    given: Given
    start: int  # of the turn, among the words
    alignment: Alignment
    akin: list[Flags]  # for each target, the phrases that share a word with it
    stems: Integers  # for each word, its place in `wanted`, or 0 if it would add nothing
    wanted: Flags  # whether the rewrite adds each stem
    passes: float


def follow_ups(path: Path) -> Iterator[tuple[list[Turn], Turn, str]]:
    """Each turn that has a `rewrite`, and each of its `alternatives`, after its history."""
    for number, line in enumerate(path.read_bytes().splitlines(), start=1):
        history: list[Turn] = []
        try:
            said = [_wordings(turn) for turn in json.loads(line)["turns"]]
        except (ValueError, LookupError, TypeError) as error:
            raise InputError(f"{path}, line {number}: not a dialogue with rewrites ({error!r}); mend it") from error
        for wordings in said:
            yield from ((history, turn, rewrite) for turn, rewrite in wordings if rewrite is not None and history)
            history = with_turn(history, wordings[0][0])


def _wordings(turn: dict[str, Any]) -> list[tuple[Turn, str | None]]:
    both = [turn, *turn.get("alternatives", ())]
    return [(Turn(turn["speaker"], each["text"]), each.get("rewrite")) for each in both]


def read_examples(source: Source, path: Path, resolver: JointResolver, cache: Path) -> list[Example]:
    turns = [each for each in follow_ups(path) if not any(text in each[1].text for text in source.leave_out)]
    cache.mkdir(parents=True, exist_ok=True)

    def example(history: Sequence[Turn], turn: Turn, rewrite: str) -> Example | None:
        excerpt = excerpt_of(history, turn, resolver.subwords)
        if excerpt is None or not len(phrases := phrases_of(excerpt)) or not len(sites := sites_of(excerpt)):
            return None
        alignment = aligned(excerpt, rewrite, phrases, sites)
        stems = stems_of(excerpt, phrases)
        akin = [np.array([bool(each & stems[target.phrases[0]]) for each in stems]) for target in alignment.targets]
        if not (alignment.targets or alignment.is_whole):
            return None  # it adds only what the history lacks
        distinct, places = np.unique(new_stems(excerpt), return_inverse=True)
        wanted = np.array([stem in alignment.added for stem in distinct])
        seen = _seen(excerpt, resolver, cache)
        given = given_for(excerpt, seen, tags_in(excerpt, seen, resolver.backend))
        return Example(given, excerpt.start, alignment, akin, places, wanted, source.passes)

    examples = []
    drawn = random.Random(0).sample(turns, len(turns))[: source.turns]
    pool = ThreadPoolExecutor(resolver.backend.workers)
    try:
        with Progress(f"encoding {source.corpus}", len(drawn)) as progress:
            for each in pool.map(lambda arguments: example(*arguments), drawn):
                examples += [each] if each else []
                progress.advance()
    finally:
        pool.shutdown(cancel_futures=True)
    return examples


def _seen(excerpt: Excerpt, resolver: JointResolver, cache: Path) -> Seen:
    key = b"/".join([excerpt.window.ids.tobytes(), excerpt.window.firsts.tobytes(), str(excerpt.start).encode()])
    path = cache / f"{hashlib.sha256(key).hexdigest()[:24]}.safetensors"
    if not path.exists():
        with replacing(path) as draft:
            save_file(seen_in(excerpt, resolver.backend)._asdict(), draft)
    return Seen(**load_file(path))
