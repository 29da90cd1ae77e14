"""CoNLL-U with coreference in the MISC column, as in CorefUD and GUM.

CorefUD has no non-referring mentions, no deixis, and bridges to entities only. Three attributes of our own hold those,
in word numbers that run through the document: NonReferring=4-4:expletive, Deixis=9-9>1-3+4-8 and Anchor=9-10>2-3:poss.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from aforesaid.core.resolution import KINDS, Resolution
from aforesaid.corpora.grid import Extent
from aforesaid.corpora.reading.draft import Block, Draft, Markable, documents_in, malformed, syntax_of

DEFAULT_FIELDS = "eid-etype-head-other"
_LINKS = ("Entity", "Bridge", "SplitAnte", "Split", "NonReferring", "Deixis", "Anchor")
_SPACING = ("SpaceAfter", "SpacesAfter", "SpacesBefore")
_LAYOUT_COMMENTS = frozenset({"global.Entity", "text", "speaker", "turn_id", "setting", "start_time", "end_time"})
_COREFERENCE_COMMENTS = frozenset({"meta::salientEntities", "transition"})  # GUM derives these from its chains
_BRACKET = re.compile(r"\(([^()]+)(\)?)|([^()]+)\)")
_PART = re.compile(r"\[(\d+)/\d+\]$")
_ESCAPES = {"\\s": " ", "\\t": "\t", "\\r": "\r", "\\n": "\n"}


@dataclass
class _Node:
    """A row's links. An empty node is no word of ours, so its `first` is the next word and its `last` the previous."""

    line: int
    first: int
    last: int
    links: Mapping[str, str]


@dataclass
class _Document:
    name: str
    draft: Draft
    nodes: list[_Node] = field(default_factory=list)
    parents: list[int | None] = field(default_factory=list)  # each word's syntactic head; -1 for a root


def parse_corefud(text: str, name: str, default_id: str) -> list[Resolution]:
    results = []
    fields = DEFAULT_FIELDS
    for id, blocks in documents_in(text, default_id):
        document = _Document(name, Draft(id))
        for block in blocks:
            fields = block.comments.get("global.Entity") or fields
            _start_turn(document, block)
            _read_sentence(document, block)
        _read_entities(document, fields.split("-"))
        _read_links(document)
        results.append(document.draft.finish())
    return results


def _start_turn(document: _Document, block: Block) -> None:
    """A turn is a run of one speaker's sentences or, where nobody speaks, a paragraph."""
    comments = block.comments
    speaker = comments.get("speaker") or None
    paragraph = speaker is None and comments.keys() & {"newpar", "newpar id"}
    if paragraph or "turn_id" in comments or not document.draft.is_speaking(speaker):
        meta: dict[str, Any] = {"turn_id": comments["turn_id"]} if comments.get("turn_id") else {}
        try:
            start, end = (float(time) if (time := comments.get(key)) else None for key in ("start_time", "end_time"))
        except ValueError:
            start = end = None
        document.draft.start_turn(speaker, meta | ({"setting": True} if "setting" in comments else {}), (start, end))


def _read_sentence(document: _Document, block: Block) -> None:
    offset = len(document.draft.words)
    words: list[list[str]] = []
    spacing: list[dict[str, str]] = []
    other_rows: list[tuple[int, tuple[str, ...]]] = []
    multiword: list[tuple[int, int, str, dict[str, str]]] = []
    for line, row in block.rows:
        cells = row.rstrip().split("\t")
        if len(cells) != 10 or not all(cells) or not re.fullmatch(r"[0-9]{1,9}([-.][0-9]{1,9})?", cells[0]):
            raise malformed(document.name, line, "a CoNLL-U row has a word number and nine more columns between tabs")
        pairs = [pair.partition("=") for pair in cells[9].split("|")]
        links = {key: value for key, _, value in pairs if key in _LINKS}
        spaces = {key: value for key, _, value in pairs if key in _SPACING}
        cells[9] = "|".join("".join(pair) for pair in pairs if pair[0] not in _LINKS + _SPACING) or "_"
        position = offset + len(words)
        if links:
            document.nodes.append(_Node(line, position, position if cells[0].isdigit() else position - 1, links))
        if cells[0].isdigit():
            words.append(cells)
            spacing.append(spaces)
            document.parents.append(_parent(cells[6], offset))
            continue
        other_rows.append((len(words), tuple(cells)))
        if "-" in cells[0]:
            first, last = map(int, cells[0].split("-"))
            multiword.append((len(words), len(words) + last - first, cells[1], spaces))
    if not words:
        raise malformed(document.name, block.rows[0][0], "a sentence has no words")
    forms = [word[1] for word in words]
    gaps = [_gap(spaces) for spaces in spacing]
    for first, last, surface, spaces in multiword:
        if first <= last < len(forms):
            inner = "" if "".join(forms[first : last + 1]) == surface else " "
            gaps[first : last + 1] = [inner] * (last - first) + [_gap(spaces | spacing[last])]
    dropped = _LAYOUT_COMMENTS | _COREFERENCE_COMMENTS
    meta: dict[str, Any] = {key: value for key, value in block.comments.items() if key not in dropped}
    if other_rows:
        meta["other_rows"] = tuple(other_rows)  # multiword tokens and empty nodes, each with the word it comes before
    if "SpacesBefore" in spacing[0]:
        document.draft.add_space(_unescape(spacing[0]["SpacesBefore"]))
    document.draft.add_sentence(forms, meta | syntax_of(words), gaps)
    if "SpacesAfter" in spacing[-1]:
        document.draft.add_space(gaps[-1])


def _parent(head: str, offset: int) -> int | None:
    if not re.fullmatch(r"[0-9]{1,9}", head):
        return None
    return offset + int(head) - 1 if int(head) else -1


def _gap(spaces: Mapping[str, str]) -> str:
    if "SpacesAfter" in spaces:
        return _unescape(spaces["SpacesAfter"])
    return "" if spaces.get("SpaceAfter") == "No" else " "


def _unescape(spaces: str) -> str:
    def character(match: re.Match[str]) -> str:
        return chr(int(match[1], 16)) if match[1] else _ESCAPES[match[0]]

    return re.sub(r"\\[strn]|\\u([0-9A-Fa-f]{4})", character, spaces)


def _read_entities(document: _Document, fields: Sequence[str]) -> None:
    extra = tuple(name for name in fields[1:] if name not in ("etype", "entity", "head"))
    for (first, last), entity, values in _mentions(document, len(fields)):
        if first > last:  # a zero mention, which has no words
            continue
        given = {name: unquote(value) for name, value in zip(fields[1:], values, strict=False) if value}
        annotation: dict[str, Any] = {name: given[name] for name in extra if name in given} | {"fields": extra}
        if type := given.get("etype") or given.get("entity"):
            annotation["type"] = type
        head = _head(document, first, last, given.get("head", ""))
        document.draft.mark((first, last), Markable(entity, "referring", head, annotation))


def _mentions(document: _Document, field_count: int) -> Iterator[tuple[Extent, str, list[str]]]:
    """Each mention's extent, entity and fields. A discontinuous one runs from its first part to its last."""
    found: list[tuple[list[int], str, list[str]]] = []
    latest: dict[str, list[int]] = {}
    opened: dict[str, list[tuple[int, list[int]]]] = defaultdict(list)
    for node in document.nodes:
        cell = node.links.get("Entity", "")
        if _BRACKET.sub("", cell):
            raise malformed(document.name, node.line, f"Entity={cell[:40]} is not a list of brackets")
        for opening, closed, label in _BRACKET.findall(cell):
            if opening:
                label, *values = opening.split("-", field_count - 1)
                entity, part = _PART.sub("", label), _PART.search(label)
                if part and part[1] != "1" and entity in latest:
                    extent = latest[entity]
                else:
                    extent = [node.first, node.last]
                    found.append((extent, entity, values))
                if part:
                    latest[entity] = extent
                opened[label].append((node.line, extent))
            if closed or not opening:
                if not opened[label]:
                    raise malformed(document.name, node.line, f"a mention of {label[:40]} ends that never began")
                opened[label].pop()[1][1] = node.last
    if unclosed := [line for stack in opened.values() for line, _ in stack]:
        raise malformed(document.name, min(unclosed), "a mention begins that never ends")
    return (((first, last), entity, values) for (first, last), entity, values in found)


def _head(document: _Document, first: int, last: int, given: str) -> Extent | None:
    """The word that the file names, or else the first whose syntactic head is outside the mention."""
    if re.fullmatch(r"[0-9]{1,9}", given) and first <= (head := first + int(given) - 1) <= last:
        return head, head
    for word in range(first, last + 1):
        if (parent := document.parents[word]) is not None and not first <= parent <= last:
            return word, word
    return None


def _read_links(document: _Document) -> None:
    draft = document.draft
    chains: dict[str, list[Extent]] = defaultdict(list)
    for extent, markable in draft.markables.items():
        chains[markable.entity].append(extent)
    for node in document.nodes:
        try:
            _read_own_links(draft, node.links)
            for member, plural, _ in _entity_pairs(node.links.get("SplitAnte") or node.links.get("Split", "")):
                draft.members[plural].append(member)
            for anchor, entity, relation in _entity_pairs(
                "" if "Anchor" in node.links else node.links.get("Bridge", "")
            ):
                if ends := bridge_ends(node.first, chains[entity], chains[anchor]):
                    draft.bridging.append((*ends, relation))
        except ValueError as error:
            raise malformed(document.name, node.line, "a link in the MISC column cannot be read") from error


def bridge_ends(word: int, anaphors: Sequence[Extent], anchors: Sequence[Extent]) -> tuple[Extent, Extent] | None:
    """The mentions that a Bridge between two chains means: the one at `word`, and the other's latest before it."""
    anaphor = max((extent for extent in anaphors if extent[0] <= word <= extent[1]), default=None)
    if anaphor is None or not anchors:
        return None
    return anaphor, max((extent for extent in anchors if extent[0] <= word and extent != anaphor), default=min(anchors))


def _entity_pairs(cell: str) -> Iterator[tuple[str, str, str | None]]:
    for link in filter(None, cell.split(",")):
        pair, _, relation = link.partition(":")
        earlier, later = pair.split("<")
        yield earlier, later, unquote(relation) or None


def _read_own_links(draft: Draft, links: Mapping[str, str]) -> None:
    """Read the attributes that we add to CorefUD."""

    def extent(text: str) -> Extent:
        first, last = map(int, text.split("-"))
        if not 1 <= first <= last <= len(draft.words):
            raise ValueError(text)
        return first - 1, last - 1

    def items(key: str) -> list[str]:
        return links[key].split(",") if key in links else []

    for item in items("NonReferring"):
        where, kind = item.split(":")
        draft.mark(extent(where), Markable(f"{where}-Pseudo", kind if kind in KINDS[1:] else "other"))
    for item in items("Deixis"):
        anaphor, parts = item.split(">")
        draft.deixis[extent(anaphor)] = [extent(part) for part in parts.split("+") if part]
    for item in items("Anchor"):
        pair, _, relation = item.partition(":")
        anaphor, anchor = pair.split(">")
        draft.bridging.append((extent(anaphor), extent(anchor), unquote(relation) or None))
