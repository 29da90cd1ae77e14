"""A rewrite as phrases that were copied from the history, and the sites in the turn where they went."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from aforesaid.completion.content import is_content, stems_of
from aforesaid.completion.excerpt import Excerpt
from aforesaid.completion.hints import AFTER, BEFORE, INSTEAD, WIDEST_PHRASE
from aforesaid.core.tokenising import split_words
from aforesaid.english.function_words import DETERMINERS
from aforesaid.english.joins import ARTICLES, ENDINGS, LEADS
from aforesaid.english.stems import stem_of
from aforesaid.joint.arrays import Integers


class Target(NamedTuple):
    """`site` is None where the rewrite is too free to tell. `joins` are positions in each of JOINS.

    A lead is None where the rewrite has words there that a completion cannot say.
    """

    phrases: tuple[int, ...]  # every place where the history has these words
    site: int | None
    joins: tuple[int | None, int, int]


class Alignment(NamedTuple):
    targets: tuple[Target, ...]
    is_whole: bool  # whether they hold most of what the rewrite adds
    added: set[str]  # its content words, as stems


def aligned(excerpt: Excerpt, rewrite: str, phrases: Integers, sites: Integers) -> Alignment:
    keys, stems = excerpt.keys, stems_of(excerpt, phrases)
    by_words: dict[tuple[str, ...], list[int]] = {}
    for index, (first, last) in enumerate(phrases.tolist()):
        by_words.setdefault(tuple(map(stem_of, _spoken(keys[first : last + 1]))), []).append(index)
    places = [at for at in range(excerpt.start, len(keys)) if keys[at][-1].isalnum()]
    typed = [keys[at] for at in places]
    wanted = _spoken([rewrite[start:end].lower().replace("’", "'") for start, end in split_words(rewrite)])
    changes = [each for each in SequenceMatcher(None, typed, wanted, False).get_opcodes() if each[0] != "equal"]
    site_of = {tuple(site): index for index, site in enumerate(sites.tolist())}
    added = {stem_of(word) for word in wanted if is_content(word)} - set(map(stem_of, typed))
    moved = sum(word in typed and is_content(word) for *_, start, end in changes for word in wanted[start:end])
    targets: list[Target] = []
    copied: set[str] = set()
    for _, gone, kept, start, end in changes:
        site = None
        for before, found, after in _copied(wanted[start:end], by_words):
            if not stems[found[0]] & copied:
                joins = _joins(before, after)
                site = site or _site(places, keys, gone, kept, is_led=joins[0] != 0)
                is_plain = moved <= 1 and len(before) <= 3
                targets.append(Target(tuple(found), site_of.get(site) if is_plain else None, joins))
                copied |= stems[found[0]]
    return Alignment(tuple(targets), len(added - copied) <= len(added & copied) / 2, added)


def _spoken(keys: Sequence[str]) -> list[str]:
    return [key for key in keys if key[-1].isalnum()]


def _copied(
    words: list[str], by_words: dict[tuple[str, ...], list[int]]
) -> Iterator[tuple[list[str], list[int], list[str]]]:
    """The longest phrases that cover `words`, each with the words that lead up to it and any ending."""
    stems, at, done = tuple(map(stem_of, words)), 0, 0
    while at < len(words):
        end = next((end for end in range(min(len(words), at + WIDEST_PHRASE), at, -1) if stems[at:end] in by_words), 0)
        if end:
            is_ending = words[end : end + 1] == ["'s"] or end + 1 == len(words)
            yield words[done:at], by_words[stems[at:end]], words[end : end + is_ending]
            done = end
        at = end or at + 1


def _joins(before: list[str], after: list[str]) -> tuple[int | None, int, int]:
    lead = "," if "tell" in before else next((word for word in reversed(before) if word in LEADS), "")
    article = {"an": "a"}.get(before[-1], before[-1]) if before else ""
    ending = next((at for at, each in enumerate(ENDINGS) if after == [each.strip()]), 0)
    is_unknown = not lead and any(word not in DETERMINERS for word in before)
    return None if is_unknown else LEADS.index(lead), ARTICLES.index(article) if article in ARTICLES else 0, ending


def _site(places: list[int], keys: list[str], gone: int, kept: int, *, is_led: bool) -> tuple[int, int, int]:
    """`places[gone:kept]` are the turn's words that the rewrite lacks here."""
    if kept - gone > 1 and keys[places[kept - 1]].startswith("'"):
        kept -= 1
    if gone < kept:
        return places[gone], places[kept - 1], INSTEAD
    modifies = gone < len(places) and places[gone] - 1 == places[gone - 1] and is_content(keys[places[gone]])
    if gone == 0 or (modifies and not is_led):
        return places[gone], places[gone], BEFORE
    return places[gone - 1], places[gone - 1], AFTER
