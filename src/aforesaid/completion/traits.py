"""Small numbers that describe each word of an excerpt to the network."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from aforesaid.completion import lists
from aforesaid.completion.content import content_of
from aforesaid.completion.excerpt import Excerpt
from aforesaid.english.numbers import LAST
from aforesaid.english.stems import stem_of
from aforesaid.joint.arrays import Array, Integers

TRAITS, TRAIT_VALUES = 24, 12

_CLASSES = ("NNP", "NNS", "NN", "JJ", "VBG", "VB", "CD", "PRP", "DT", "IN", "W")  # the starts of tags
_ROOT = 4  # letters
_FAR = TRAIT_VALUES - 1  # words


def traits_of(excerpt: Excerpt, vectors: Array, tags: Sequence[str]) -> Integers:
    """(words, TRAITS)."""
    classes = [next((at for at, each in enumerate(_CLASSES, start=1) if tag.startswith(each)), 0) for tag in tags]
    columns = [_uses(excerpt), *_echoes(excerpt), *_likenesses(excerpt, vectors), np.array(classes)]
    return np.minimum(np.column_stack(columns).astype(np.int64), TRAIT_VALUES - 1)


def _uses(excerpt: Excerpt) -> Integers:
    """Who said each word, where, and how often."""
    keys, start, content = excerpt.keys, excerpt.start, content_of(excerpt)
    stems, speaker = [stem_of(key) for key in keys], excerpt.lines[-1].turn.speaker
    backs = [line.back for line, _ in excerpt.words]
    is_own = [line.turn.speaker == speaker for line, _ in excerpt.words]
    uses = set(zip(stems, backs, is_own, strict=True))
    by_own = Counter(stem for stem, back, own in uses if own and back)
    by_other = Counter(stem for stem, _, own in uses if not own)
    own_backs = sorted({back for _, back, own in uses if own and back})
    latest = {stem: back for stem, back, own in sorted(uses, key=lambda use: -use[1]) if own and back}
    in_turn, in_history = set(stems[start:]), Counter(stems[:start])
    item, pick = _list_traits(excerpt)
    rows, at, place = [], 0, 0
    for index, line in enumerate(excerpt.lines):
        place = place + 1 if index and excerpt.lines[index - 1].back == line.back else 0
        is_last = index + 1 == len(excerpt.lines) or excerpt.lines[index + 1].back != line.back
        texts, is_bold = line.texts, False
        for position, text in enumerate(texts):
            is_bold ^= text == "**"
            stem, own = stems[at], is_own[at]
            rows.append(
                (
                    0 if not line.back else 1 + own + 2 * (line.back == backs[0]),
                    line.back,
                    content[at] * (1 + (stem in in_turn)),
                    content[at] * (1 + by_own[stem]),
                    content[at] * (1 + by_other[stem]),
                    content[at] * (1 + in_history[stem]),
                    1 + own_backs.index(latest[stem]) if content[at] and stem in latest else 0,
                    (text != text.lower()) + 2 * (position == 0) + 4 * is_bold,
                    place,
                    is_last + 2 * (texts[-1] == "?") + 4 * line.opens_line,
                    position // 2,
                    (len(texts) - position) // 2,
                    item[at],
                    pick[at],
                    (len(keys) - start) // 2 * (not line.back),
                    sum(content[start:]) * (not line.back),
                )
            )
            at += 1
    return np.array(rows, np.int64)


def _echoes(excerpt: Excerpt) -> list[Integers]:
    """How near each word is to the turn's own words: "the self-hosted one" is named in the line that says so.

    Words that begin alike count as one, and one that is said all over counts for little.
    """
    start, (sentences, lines) = excerpt.start, _parts(excerpt)
    roots = np.array([stem_of(key)[:_ROOT] for key in excerpt.keys])
    is_content, places = np.array(content_of(excerpt)), np.arange(len(roots))
    is_echo = is_content & (places < start) & np.isin(roots, roots[start:][is_content[start:]])
    in_sentence, in_line = np.zeros(len(roots)), np.zeros(len(roots))
    for root in np.unique(roots[is_echo]):
        own = is_echo & (roots == root)
        in_sentence += np.isin(sentences, sentences[own]) / len(set(sentences[own]))
        in_line += np.isin(lines, lines[own]) / len(set(lines[own]))
    ahead = np.flatnonzero(is_echo) - places[:, None]
    is_near = sentences[is_echo] == sentences[:, None]
    gaps = [np.where(is_near & (side > 0), side, _FAR).min(axis=1, initial=_FAR) for side in (ahead, -ahead)]
    return [is_echo, *(np.ceil(4 * each).astype(np.int64) for each in (in_sentence, in_line)), *gaps]


def _likenesses(excerpt: Excerpt, vectors: Array) -> list[Integers]:
    """How like one of the turn's content words each word's vector is, and the most of that in its printed line."""
    start, is_content, lines = excerpt.start, np.array(content_of(excerpt)), _parts(excerpt)[1]
    centred = vectors.astype(np.float32) - vectors.mean(axis=0, dtype=np.float32)
    units = centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1e-6)
    cosines = (units @ units[start:][is_content[start:]].T).max(axis=1, initial=0) * is_content
    own = (cosines * TRAIT_VALUES).astype(np.int64)
    most = np.zeros(lines[-1] + 1, np.int64)
    np.maximum.at(most, lines, own)
    return [own, most[lines]]


def _parts(excerpt: Excerpt) -> tuple[Integers, Integers]:
    """The number of each word's sentence, and of its printed line."""
    lengths = [len(line.words) for line in excerpt.lines]
    printed = np.cumsum([line.opens_line for line in excerpt.lines])
    return np.repeat(np.arange(len(lengths)), lengths), np.repeat(printed, lengths)


def _list_traits(excerpt: Excerpt) -> tuple[list[int], list[int]]:
    """Each word's item in a printed list, and whether the turn picks its item, in such a list or in a sentence."""
    item, pick = [0] * len(excerpt.keys), [0] * len(excerpt.keys)
    wanted = lists.picked(excerpt.keys[excerpt.start :])
    for kind, found in ((0, lists.spoken_lists(excerpt)), (1, lists.printed_lists(excerpt))):
        for items in found:
            for place, words in enumerate(items):
                is_picked = wanted == place or (wanted == LAST and place == len(items) - 1)
                for at in words:
                    item[at] = kind * (1 + place)
                    pick[at] = 1 + 3 * kind + (wanted is not None) + is_picked
    return item, pick
