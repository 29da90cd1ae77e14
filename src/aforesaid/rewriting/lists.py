"""The things in a printed list, by name. No one phrase spans them, so the resolver has nothing to give "they"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aforesaid.core.syntax import FINITE_TAGS, NAME_TAGS, SYNTAX
from aforesaid.english.pronouns import PRO_FORMS
from aforesaid.english.stems import stems_in
from aforesaid.rewriting.english.capitals import without_sentence_capital
from aforesaid.rewriting.english.context import Context
from aforesaid.rewriting.english.survey import Survey
from aforesaid.rewriting.markdown import ITEM_MARK, plain

_MOST_LISTS, _MOST_ITEMS = 4, 20
_LONGEST_NAME = 6  # words
_LINE = re.compile(r"^(?![- :|\r]*$)[ \t]*\S.*", re.MULTILINE)  # but not a table's rule
_NAME = re.compile(r"(\w.*?)(?:(?<=\S)\*\*|[:,;.](?:\s|$)|\s[-–]\s|—|\s\(|\||$)")


class _Item(NamedTuple):
    name: str = ""
    tag: str = ""  # of its first word, if a mention starts there


def lists_after(earlier: Sequence[list[str]], turn: Survey) -> list[list[str]]:
    """A turn's own lists replace the earlier ones. One of those also ends when the talk narrows to a part of it."""
    own = [names for items in _printed(turn) if (names := _names(items, turn))]
    said = stems_in(turn.text) if earlier else set()
    return own[-_MOST_LISTS:] or [names for names in earlier if len({stems_in(name) <= said for name in names}) == 1]


def _printed(turn: Survey) -> Iterator[list[range]]:
    """Each list's items, without their marks. A table's are its rows, or its columns if its corner is empty."""
    for style, items in _runs(turn):
        if not style.endswith("|"):
            yield items
        elif turn.text[items[0].start : items[0].stop].lstrip().startswith("|"):
            cells = re.compile(r"\w[^|]*").finditer(turn.text, items[0].start, items[0].stop)
            yield [range(*cell.span()) for cell in cells]
        else:
            yield items[1:]


def _runs(turn: Survey) -> Iterator[tuple[str, list[range]]]:
    """Lines with one style of mark. Headings run on, numbers until the next 1, the rest until another kind of line."""
    runs: dict[str, list[range]] = {}
    for line in _LINE.finditer(turn.text):
        mark = None if line.start() in turn.code else ITEM_MARK.match(turn.text, *line.span())
        style = re.sub(r"\d+", "1", mark[0]) if mark else ""
        for other in list(runs):
            is_restarted = mark is not None and "1" in other and mark[0] == other
            if is_restarted or not (other == style or line[0][0].isspace() or re.search("[#1]", other)):
                yield other, runs.pop(other)
        if mark:
            runs.setdefault(style, []).append(range(mark.end(), line.end()))
    yield from runs.items()


def _names(ranges: Sequence[range], turn: Survey) -> list[str]:
    """None unless each item has its own, and half of them open with a noun phrase, as steps and tips do not."""
    items = [_item(each, turn) for each in ranges] if len(ranges) <= _MOST_ITEMS else []
    names, tags = [item.name for item in items], [item.tag for item in items if item.tag]
    if not 2 <= len(set(names)) == len(names) <= 2 * len(tags) or not all(map(stems_in, names)):
        return []
    are_proper = 2 * sum(tag in NAME_TAGS for tag in tags) > len(tags)
    return names if are_proper else [_in_mid_sentence(item, turn) for item in items]


def _item(within: range, turn: Survey) -> _Item:
    """Its name runs to the end of its bold type or the start of a description. In a sentence, it is the subject."""
    found = _NAME.search(turn.text, within.start, within.stop)
    if found is None:
        return _Item()
    name, tag = found[1], ""
    if opener := turn.starting.get(found.start()):
        if opener.text.lower() in PRO_FORMS:
            return _Item()
        syntax = opener.annotation[SYNTAX]
        tag = next((tag for word, tag in zip(syntax.words, syntax.tags, strict=True) if word.end > opener.start), "")
        is_subject = opener.end < found.end(1) and Context.around(turn, opener).next().tag in FINITE_TAGS
        name = opener.text if is_subject or len(name.split()) > _LONGEST_NAME else name
    return _Item(plain(name), tag) if len(name.split()) <= _LONGEST_NAME else _Item()


def _in_mid_sentence(item: _Item, turn: Survey) -> str:
    first, gap, rest = item.name.partition(" ")
    is_title = rest[:1].isupper() and item.tag != "DT"
    return item.name if is_title else without_sentence_capital(first, item.tag, turn) + gap + rest
