"""Each mention as one row of tensors: what the heads are given about it and its likeliest candidates."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from aforesaid.joint import outputs
from aforesaid.joint.arrays import Array, Flags, Floats
from aforesaid.joint.features import ME, MentionFacts, UtteranceFacts, mention_facts, utterance_facts
from aforesaid.joint.network.network import Network
from aforesaid.joint.pairs import Pairs, mention_pairs, utterance_pairs
from aforesaid.joint.passages import Passage
from aforesaid.joint.resolver import JointResolver
from aforesaid.joint.workspace import Slot, Workspace
from aforesaid.training.adapting.corrections import Correction, is_among
from aforesaid.training.adapting.reading import Text
from aforesaid.training.data.documents import Range

CANDIDATES = 32
UNCHECKED = -1


class Questions(NamedTuple):
    """All have a row for each mention, and from `keys` on a column for each of its candidates."""

    correction: Tensor  # its number among all the corrections, or UNCHECKED
    form: Tensor
    vectors: Tensor
    traits: Tensor  # this and the next are as the base model gives them
    queries: Tensor
    pointing: Tensor  # the score of all utterances together as its antecedent
    keys: Tensor  # the rows of a table of keys
    features: Tensor
    attention: Tensor
    attended: Tensor
    allowed: Tensor
    full: Tensor  # it is more than a pronoun
    same: Tensor  # it is in the entity that the mention was checked to be in
    sure: Tensor  # it is a full phrase, or was checked too

    def at(self, rows: Tensor) -> "Questions":
        return Questions(*(each[rows] for each in self))


class _Seen(NamedTuple):
    """An earlier mention."""

    row: int  # in the table of keys
    words: Range


def questions_of(texts: Sequence[Text], resolver: JointResolver, network: Network) -> tuple[Questions, Tensor]:
    """Those of all the texts, and their table of keys."""
    keys: list[Floats] = []
    parts: list[Questions] = []
    numbered = 0
    for text in texts:
        corrections = {each.words: (numbered + at, each) for at, each in enumerate(text.transcript.corrections)}
        parts += _asked(text, corrections, keys, resolver, network)
        numbered += len(corrections)
    return Questions(*map(torch.cat, zip(*parts, strict=True))), torch.from_numpy(np.array(keys))


def _asked(
    text: Text,
    corrections: Mapping[Range, tuple[int, Correction]],
    keys: list[Floats],
    resolver: JointResolver,
    network: Network,
) -> Iterator[Questions]:
    """The candidates are those that the decoder has, given the base model's entities. It adds to `keys`."""
    backend, inputs = resolver.backend, resolver.settings.inputs
    entities = {mention.span: mention.entity for mention in text.resolved(resolver).mentions}
    workspace: Workspace[_Seen, Floats] = Workspace(inputs.recent)
    count = 0
    for passage, words in zip(text.passages, text.words, strict=True):
        description, ranges = passage.description, text.ranges(passage)
        facts = mention_facts(passage.window, passage.spans, count)
        slots = [
            Slot(each, entities.get(span), _Seen(len(keys) + at, ranges[at]))
            for at, (each, span) in enumerate(zip(facts, passage.ranges, strict=True))
        ]
        utterances = utterance_facts(passage.window.utterances, workspace.rank)
        spoken = list(zip(utterances, description.utterance_keys, strict=True))
        if facts:
            keys += list(description.keys)
            candidates = workspace.candidates(facts) + slots
            table = np.array([slot.payload.row for slot in candidates])
            pairs = mention_pairs(facts, [slot.facts for slot in candidates], inputs, passage.attention)
            links = backend.link(description.queries, np.array([keys[row] for row in table]), pairs)
            full = np.array([slot.facts.form < ME for slot in candidates])
            sure = full | [slot.payload.words in corrections for slot in candidates]
            same = np.zeros_like(pairs.allowed)
            numbers = np.full(len(facts), UNCHECKED)
            for row, own in enumerate(ranges):
                if own in corrections:
                    numbers[row], correction = corrections[own]
                    same[row] = [_is_same(slot.payload.words, correction) for slot in candidates]
            columns = _likeliest(links, pairs.allowed, full, same)
            with torch.no_grad():
                vectors = network.heads.mention(torch.from_numpy(words), torch.from_numpy(passage.spans)).numpy()
            rows = np.arange(len(facts))[:, None]
            arrays = (
                numbers,
                np.array([each.form for each in facts]),
                vectors,
                description.traits,
                description.queries,
                _pointing(passage, facts, workspace.utterances + spoken, resolver),
                table[columns],
                pairs.features[:, rows, columns].transpose(1, 0, 2),
                *_attention(pairs, columns),
                pairs.allowed[rows, columns],
                full[columns],
                same[rows, columns],
                sure[columns],
            )
            yield Questions(*map(torch.from_numpy, arrays))
        workspace.add(slots, spoken)
        count += len(facts)


def _is_same(words: Range, correction: Correction) -> bool:
    return words in correction.earlier or is_among(words, correction.phrases)


def _likeliest(links: Floats, allowed: Flags, full: Flags, same: Flags) -> Array:
    """For each mention, the columns of the candidates that lead a ranking, and of the best few that are right.

    Where there are too few, the last column fills up. It is the latest mention, which none is allowed.
    """

    def places(scores: Floats, among: Flags) -> Array:
        return np.where(among, np.where(among, -scores, np.inf).argsort(axis=1).argsort(axis=1), np.inf)

    antecedents, phrases = links[..., outputs.ANTECEDENT], links[..., outputs.PHRASE]
    best = np.minimum.reduce(
        [
            places(antecedents, allowed),
            places(phrases, allowed & full),
            4 * places(links[..., outputs.ANCHOR], allowed),
            4 * places(antecedents, allowed & same),
            4 * places(phrases, allowed & same & full),
        ]
    )
    columns = best.argsort(axis=1, kind="stable")[:, :CANDIDATES]
    return np.pad(columns, ((0, 0), (0, CANDIDATES - columns.shape[1])), constant_values=allowed.shape[1] - 1)


def _attention(pairs: Pairs, columns: Array) -> tuple[Array, Array]:
    """As `Pairs` has it, for each mention alone. A model that reads no attention gets none."""
    if pairs.attention is None or pairs.attended is None:
        return np.zeros((*columns.shape, 0), np.uint8), np.zeros_like(columns)
    attended = np.take_along_axis(pairs.attended, columns, axis=1)
    values = np.pad(pairs.attention, ((1, 0), (0, 0)))[attended]
    return values, (attended > 0) * np.arange(1, CANDIDATES + 1)


def _pointing(
    passage: Passage,
    facts: Sequence[MentionFacts],
    utterances: Sequence[tuple[UtteranceFacts, Floats]],
    resolver: JointResolver,
) -> Floats:
    pairs = utterance_pairs(facts, [each for each, _ in utterances], resolver.settings.inputs)
    scores = resolver.backend.point(passage.description.deixis_queries, np.array([key for _, key in utterances]), pairs)
    total: Floats = np.logaddexp.reduce(np.where(pairs.allowed, scores[..., outputs.LAST_UTTERANCE], -np.inf), axis=1)
    return total
