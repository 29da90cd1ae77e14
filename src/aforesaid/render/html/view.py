"""What a page shows of one dialogue: its phrases, their chains and links, and the list beside them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Literal

from aforesaid.core.dialogue import Dialogue, Span
from aforesaid.core.pronouns import PRO_FORMS
from aforesaid.core.resolution import Entity, Mention, Resolution
from aforesaid.render.escaping import one_line
from aforesaid.render.numbering import entity_numbers
from aforesaid.rewriting import Edit, rewrite_resolution

COLOURS = 10  # the classes c0 to c9 of page.css
QUOTE_LENGTH = 160
LISTED_PHRASES = 5
DEIXIS_SIGN, BRIDGE_SIGN, EMPTY_SIGN = "↑", "◇", "∅"


@dataclass(frozen=True, slots=True)
class Link:
    """One line of the card, and an arrow to each of its targets."""

    kind: Literal["deixis", "member", "anchor", "wrong", "gold"]
    label: str
    quote: str = ""
    targets: tuple[Span, ...] = ()


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words to point at. `sign` is written after them, so that colour is never all that tells phrases apart."""

    span: Span
    text: str
    chain: int | None = None
    style: str = ""
    sign: str = ""
    quiet: bool = False
    note: str = ""
    links: tuple[Link, ...] = ()


@dataclass(frozen=True, slots=True)
class Chain:
    name: str
    style: str
    phrases: tuple[int, ...]
    about: str = ""
    wordings: str = ""


@dataclass(frozen=True, slots=True)
class Row:
    """An item of the side list, which leads to each of its phrases in turn."""

    title: str
    detail: str
    style: str
    sign: str
    phrases: tuple[int, ...]
    quiet: bool = False


@dataclass(frozen=True, slots=True)
class View:
    """Phrases and chains refer to each other by position. `edits` are by turn, and `styles` by speaker."""

    dialogue: Dialogue
    summary: tuple[str, ...]
    phrases: Sequence[Phrase]
    chains: Sequence[Chain]
    rows: Sequence[Row]
    styles: Mapping[str, str]
    edits: Mapping[int, Sequence[Edit]]


def view_of(result: Resolution) -> View:
    """Phrases keep the ids of mentions, and chains those of entities."""
    links = _links(result)
    signs = _signs(result, links)
    colours = (f"c{number % COLOURS}" for number in count())
    styles = {entity: next(colours) for entity, sign in signs.items() if sign != BRIDGE_SIGN}
    for bridge in result.bridging:  # one that is in no chain takes its anchor's colour
        entity, anchor = result.mentions[bridge.mention].entity, result.mentions[bridge.anchor].entity
        if entity is not None and entity not in styles and anchor in styles:
            styles[entity] = styles[anchor]
    speakers = {e.speaker: styles[e.id] for e in result.entities if e.speaker}

    def phrase(mention: Mention) -> Phrase:
        own = tuple(links.get(mention.id, ()))
        if mention.entity is None:
            empty = mention.kind in ("expletive", "idiom", "other") and mention.text.lower() in PRO_FORMS
            sign = _sign_of(own) or (EMPTY_SIGN if empty else "")
            note = "" if own else f"Refers to nothing ({mention.kind})"
            return Phrase(mention.span, mention.text, None, "plain", sign, not sign, note, own)
        sign = signs.get(mention.entity, "")
        style = styles.get(mention.entity, "plain")
        style += " voice" if result.entities[mention.entity].speaker else " leaning" if sign == BRIDGE_SIGN else ""
        note = f"confidence {mention.confidence:.0%}" if result.model else ""
        return Phrase(mention.span, mention.text, mention.entity, style, sign, not sign, note, own)

    def chain(entity: Entity) -> Chain:
        wordings = _wordings((result.mentions[id].text for id in entity.mentions), besides=entity.name)
        return Chain(shortened(entity.name), styles.get(entity.id, "plain"), entity.mentions, _about(entity), wordings)

    def row(entity: Entity, chain: Chain) -> Row:
        own = links.get(entity.mentions[0], ())
        leaning = [f"{own[0].label.lower()} {', '.join(link.quote for link in own)}"] if own else []
        detail = " · ".join(filter(None, [*leaning, chain.wordings])) or chain.about
        sign = signs.get(entity.id, "")
        return Row(chain.name, detail, chain.style, sign, entity.mentions, not sign)

    chains = [chain(entity) for entity in result.entities]
    rows = [row(entity, chains[entity.id]) for entity in result.entities if entity.mentions]
    counts = [counted(len(result.turns), "turn")]
    if result.dialogue.speakers:
        counts.append(counted(len(result.dialogue.speakers), "speaker"))
    return View(
        dialogue=result.dialogue,
        summary=(*counts, *filter(None, [result.model])),
        phrases=[phrase(mention) for mention in result.mentions],
        chains=chains,
        rows=sorted(rows, key=lambda row: (row.quiet, not row.sign.isdigit())),
        styles={speaker: speakers.get(speaker) or next(colours) for speaker in result.dialogue.speakers},
        edits={index: turn.edits for index, turn in enumerate(rewrite_resolution(result)) if turn.edits},
    )


def _links(result: Resolution) -> dict[int, list[Link]]:
    """By mention, what a chain cannot say: discourse deixis, bridging and a plural's members."""
    links: dict[int, list[Link]] = defaultdict(list)
    for deixis in result.deixis:
        said = quoted(" ".join(segment.text for segment in deixis.antecedent))
        links[deixis.mention].append(Link("deixis", "Stands for", said, tuple(s.span for s in deixis.antecedent)))
    for plural in result.entities:
        for id in plural.mentions if plural.members else ():
            members = [result.entities[member] for member in plural.members]
            names = shortened(" + ".join(member.name for member in members))
            links[id].append(Link("member", "Made of", names, tuple(_nearest(result, members, id))))
    for bridge in result.bridging:
        anchor = result.mentions[bridge.anchor]
        name = quoted(anchor.text if anchor.entity is None else result.entities[anchor.entity].name)
        relation = f" ({one_line(bridge.relation)})" if bridge.relation else ""
        links[bridge.mention].append(Link("anchor", "Goes with", name + relation, (anchor.span,)))
    return links


def _nearest(result: Resolution, entities: Iterable[Entity], before: int) -> Iterator[Span]:
    """Each entity's latest mention before this one, or else its first."""
    for entity in entities:
        if entity.mentions:
            yield result.mentions[entity.mentions[max(bisect_left(entity.mentions, before) - 1, 0)]].span


def _signs(result: Resolution, links: Mapping[int, Sequence[Link]]) -> dict[int, str]:
    """The entities that are not quiet. Their numbers are those of the terminal's text."""
    numbers = entity_numbers(result)
    signs = {}
    for entity in result.entities:
        if entity.id in numbers:
            signs[entity.id] = str(numbers[entity.id])
        elif sign := _sign_of([link for id in entity.mentions for link in links.get(id, ())]):
            signs[entity.id] = sign
    return signs


def _sign_of(links: Sequence[Link]) -> str:
    if not links:
        return ""
    return DEIXIS_SIGN if links[0].kind == "deixis" else BRIDGE_SIGN


def _about(entity: Entity) -> str:
    if entity.speaker is None:
        return entity.type or ""
    return "speaker" if entity.speaker == entity.name else f"speaker {shortened(entity.speaker)}"


def _wordings(texts: Iterable[str], *, besides: str) -> str:
    """The first few ways that an entity is spoken of. Those that differ only in case count as one."""
    spellings = {besides.lower(): besides}
    for text in texts:
        spellings.setdefault(text.lower(), text)
    return shortened(", ".join(list(spellings.values())[1 : 1 + LISTED_PHRASES]))


def shortened(text: str) -> str:
    text = one_line(text)
    return text if len(text) <= QUOTE_LENGTH else text[: QUOTE_LENGTH - 1].rstrip() + "…"


def quoted(text: str) -> str:
    return f"“{shortened(text)}”"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
