"""Phrases and their sites, as edits of the turn."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aforesaid.completion.excerpt import Excerpt
from aforesaid.completion.hints import AFTER, BEFORE, INSTEAD
from aforesaid.english.pronouns import PLURAL_PRO_FORMS
from aforesaid.rewriting.edits import Edit
from aforesaid.rewriting.english.capitals import capitalised, without_sentence_capital
from aforesaid.rewriting.english.survey import Survey
from aforesaid.rewriting.markdown import plain


class Copy(NamedTuple):
    phrase: tuple[int, ...]
    site: tuple[int, ...]
    lead: str
    article: str
    ending: str
    confidence: float


def edits_of(copies: Sequence[Copy], excerpt: Excerpt, tags: Sequence[str]) -> Iterator[Edit]:
    """Phrases with one site make one edit."""
    by_site: dict[tuple[int, ...], list[Copy]] = {}
    for copy in copies:
        by_site.setdefault(copy.site, []).append(copy)
    for (first, last, side), own in by_site.items():
        is_plural = side == INSTEAD and excerpt.keys[last] in PLURAL_PRO_FORMS
        text = " ".join(_worded(copy, excerpt, tags[copy.phrase[0]]) for copy in _ordered(own, is_plural=is_plural))
        text = text.replace(" ,", ",")
        (line, word), end = excerpt.words[first], excerpt.words[last][1].end
        confidence = round(min(copy.confidence for copy in own), 4)
        if side == AFTER:
            yield Edit(end, end, text if text[0] == "," else f" {text}", None, "topic", confidence)
            continue
        text = text.removeprefix(", ")
        if word == line.words[0] and line.turn.text[word.start].isupper():
            text = capitalised(text)
        if side == BEFORE:
            yield Edit(word.start, word.start, f"{text} ", None, "topic", confidence)
        else:
            yield Edit(word.start, end, text, None, "pick", confidence)


def _ordered(copies: Sequence[Copy], *, is_plural: bool) -> list[Copy]:
    """Several phrases for a plural pronoun are its members. Elsewhere, one that is led by "and" or "or" comes last."""
    if is_plural and len(copies) > 1 and all(copy.lead in ("", ",", "and") for copy in copies):
        first, *others, last = sorted(copies)
        middle = (each._replace(lead=",", ending="") for each in others)
        return [first._replace(lead="", ending=""), *middle, last._replace(lead="and")]
    return sorted(copies, key=lambda copy: (copy.lead in ("and", "or"), bool(copy.lead), copy.phrase))


def _worded(copy: Copy, excerpt: Excerpt, tag: str) -> str:
    (first, last), side = copy.phrase, copy.site[2]
    words = plain(excerpt.text_of(first, last)).split()
    line, word = excerpt.words[first]
    if not any(character.isalpha() for character in line.turn.text[line.words[0].start : word.start]):
        is_common = words[0].istitle() and any(words[0].lower() in each.texts for each in excerpt.lines)
        words[0] = words[0].lower() if is_common else without_sentence_capital(words[0], tag, Survey(line.turn.text))
    article = "an" if copy.article == "a" and words[0][0].lower() in "aeio" else copy.article
    return " ".join(filter(None, [copy.lead, article, *words])) + (
        copy.ending if side == BEFORE or copy.ending == "'s" else ""
    )
