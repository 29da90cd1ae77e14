"""What the network is given besides the words' vectors: each word's place and use, and the phrases and sites to try."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from aforesaid.completion import lists
from aforesaid.completion.excerpt import Excerpt
from aforesaid.english.function_words import AUXILIARIES, FUNCTION_WORDS
from aforesaid.english.numbers import LAST
from aforesaid.english.pronouns import PRONOUNS
from aforesaid.english.spelling import CLITICS
from aforesaid.english.stems import stem_of
from aforesaid.joint.arrays import Array, Floats, Integers, sigmoid
from aforesaid.joint.backends import Backend

TRAITS, TRAIT_VALUES = 16, 12
WIDEST_PHRASE, WIDEST_SITE = 12, 4  # words
BEFORE, AFTER, INSTEAD = range(3)

_VERBS = AUXILIARIES | CLITICS | {"n't", "be", "been", "not"}
_SMALL = FUNCTION_WORDS | _VERBS | {"also", "but", "tell"}
_NEVER_INSIDE = (PRONOUNS - {"us", "i"}) | set("?!:;|()[]—")


class Seen(NamedTuple):
    """What the joint model makes of an excerpt."""

    words: Array  # in half precision: (words, width)
    attention: Array  # bytes, between the turn and each word: (words, 3 * heads)
    mentions: Array  # the probability of each of the window's spans


class Given(NamedTuple):
    words: Array
    attention: Array
    traits: Integers  # (words, TRAITS)
    phrases: Integers  # of the history, by their first and last word
    likeness: Floats  # of each to a mention: as it is, with the word before, and with the word after
    sites: Integers  # of the turn: the first word, the last, and BEFORE, AFTER or INSTEAD


def is_content(key: str) -> bool:
    return key[0].isalnum() and key not in _SMALL


def content_of(excerpt: Excerpt) -> list[bool]:
    """For each word. "US" and the "I" of "World War I" are names."""
    texts = [text for line in excerpt.lines for text in line.texts]
    return [
        is_content(key) or (text.isupper() and (len(text) > 1 or (before.istitle() and is_content(before.lower()))))
        for key, text, before in zip(excerpt.keys, texts, ["", *texts], strict=False)
    ]


def new_stems(excerpt: Excerpt) -> list[str]:
    """For each word, the content word that it would add to the turn, or nothing."""
    stems = [stem_of(key) for key in excerpt.keys]
    said = set(stems[excerpt.start :])
    return [stem * (content and stem not in said) for stem, content in zip(stems, content_of(excerpt), strict=True)]


def stems_of(excerpt: Excerpt, phrases: Integers) -> list[frozenset[str]]:
    """The content words that each phrase would add to the turn."""
    stems = new_stems(excerpt)
    return [frozenset(filter(None, stems[first : last + 1])) for first, last in phrases.tolist()]


def seen_in(excerpt: Excerpt, backend: Backend) -> Seen:
    reading = backend.read(excerpt.window)
    attention = np.hstack([_attention(layer, excerpt.window.firsts, excerpt.start).T for layer in reading.attention])
    words, mentions = (each.astype(np.float16) for each in (reading.words, sigmoid(reading.span_scores)))
    return Seen(words, np.ascontiguousarray(attention), mentions)


def given_for(excerpt: Excerpt, seen: Seen) -> Given:
    window, phrases = excerpt.window, phrases_of(excerpt)
    scores = np.zeros((len(window.firsts) + 2,) * 2, np.float32)
    scores[window.spans[:, 0] + 1, window.spans[:, 1] + 1] = seen.mentions
    first, last = phrases.T + 1
    likeness = np.stack([scores[first, last], scores[first - 1, last], scores[first, last + 1]], axis=1)
    return Given(seen.words, seen.attention, traits_of(excerpt), phrases, likeness, sites_of(excerpt))


def _attention(layer: Floats, firsts: Integers, start: int) -> Array:
    """For each head and word: the most and the mean that the turn's words pay it, and the most that it pays one."""
    own = firsts[start:]
    paid = np.add.reduceat(layer[:, own, :-1], np.minimum(firsts, layer.shape[1] - 2), axis=2)
    pooled = np.concatenate([paid.max(axis=1), paid.mean(axis=1), layer[:, :, own].max(axis=2)[:, firsts]])
    values: Array = np.minimum(np.sqrt(pooled) * 255, 255).astype(np.uint8)
    return values


def phrases_of(excerpt: Excerpt) -> Integers:
    """Those that run from one content word to another, and say something that the turn does not."""
    keys, content = excerpt.keys, content_of(excerpt)
    said, ends = set(map(stem_of, keys[excerpt.start :])), excerpt.window.bounds[excerpt.window.owners, 1].tolist()
    phrases = []
    for first in (at for at in range(excerpt.start) if content[at]):
        is_new = False
        for last in range(first, min(first + WIDEST_PHRASE, ends[first] + 1)):
            if keys[last] in _NEVER_INSIDE:
                break
            is_new |= content[last] and stem_of(keys[last]) not in said
            if is_new and content[last]:
                phrases.append((first, last))
    return np.array(phrases, np.int64).reshape(-1, 2)


def sites_of(excerpt: Excerpt) -> Integers:
    keys, ends = excerpt.keys, excerpt.window.bounds[excerpt.window.owners, 1].tolist()
    words = [at for at in range(excerpt.start, len(keys)) if keys[at][-1].isalnum()]
    sites = [(at, at, side) for at in words for side in (BEFORE, AFTER)]
    for first in words:
        for last in range(first, min(first + WIDEST_SITE, ends[first] + 1)):
            if last not in words or keys[last] in _VERBS:
                break
            sites.append((first, last, INSTEAD))
    return np.array(sites, np.int64).reshape(-1, 3)


def traits_of(excerpt: Excerpt) -> Integers:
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
    return np.minimum(np.array(rows, np.int64), TRAIT_VALUES - 1)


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
