"""What the network is given besides the words' vectors: each word's place and use, and the phrases and sites to try."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from aforesaid.completion.content import VERBS, content_of
from aforesaid.completion.excerpt import Excerpt
from aforesaid.completion.traits import traits_of
from aforesaid.english.pronouns import PRONOUNS
from aforesaid.english.stems import stem_of
from aforesaid.joint.arrays import Array, Floats, Integers, sigmoid
from aforesaid.joint.backends import Backend
from aforesaid.joint.outputs import TAGS

WIDEST_PHRASE, WIDEST_SITE = 12, 4  # words
BEFORE, AFTER, INSTEAD = range(3)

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


def seen_in(excerpt: Excerpt, backend: Backend) -> Seen:
    reading = backend.read(excerpt.window)
    attention = np.hstack([_attention(layer, excerpt.window.firsts, excerpt.start).T for layer in reading.attention])
    words, mentions = (each.astype(np.float16) for each in (reading.words, sigmoid(reading.span_scores)))
    return Seen(words, np.ascontiguousarray(attention), mentions)


def tags_in(excerpt: Excerpt, seen: Seen, backend: Backend) -> list[str]:
    """Each word's class."""
    bounds = excerpt.window.bounds[:1]
    scores = backend.describe(seen.words.astype(np.float32), bounds, bounds).tags
    assert scores is not None
    return [TAGS[tag] for tag in scores.argmax(axis=1).tolist()]


def given_for(excerpt: Excerpt, seen: Seen, tags: Sequence[str]) -> Given:
    window, phrases = excerpt.window, phrases_of(excerpt)
    scores = np.zeros((len(window.firsts) + 2,) * 2, np.float32)
    scores[window.spans[:, 0] + 1, window.spans[:, 1] + 1] = seen.mentions
    first, last = phrases.T + 1
    likeness = np.stack([scores[first, last], scores[first - 1, last], scores[first, last + 1]], axis=1)
    traits = traits_of(excerpt, seen.words, tags)
    return Given(seen.words, seen.attention, traits, phrases, likeness, sites_of(excerpt))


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
            if last not in words or keys[last] in VERBS:
                break
            sites.append((first, last, INSTEAD))
    return np.array(sites, np.int64).reshape(-1, 3)
