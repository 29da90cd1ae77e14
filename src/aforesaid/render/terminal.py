"""A Resolution as text to read at a glance: the dialogue with its chains numbered, then the entities.

Colour only adds to the plain text, so that nothing is lost in a pipe. The escapes are written here, not through rich,
which takes seconds to lay out a long meeting.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len

from aforesaid.core.resolution import Entity, Mention, Resolution
from aforesaid.english.pronouns import PRO_FORMS
from aforesaid.render.escaping import one_line, visible
from aforesaid.render.numbering import entity_numbers

# Of the 256 colours, ones that read on both light and dark backgrounds.
PALETTE = tuple(f"38;5;{colour}" for colour in (33, 166, 35, 170, 136, 37, 197, 99, 64, 173, 67, 132))
BOLD, DIM = "1", "2"

SPEAKER_WIDTH = 22
NAME_WIDTH = 36
QUOTE_WIDTH = 100
LISTED_PHRASES = 12

_STYLE = re.compile(r"\x1b\[[\d;]*m")


def to_text(results: Sequence[Resolution], *, colour: bool = False, width: int | None = None) -> str:
    """Lines are wrapped only if `width` is given."""
    return "\n".join("".join(f"{line}\n" for line in _View(result, colour, width).lines()) for result in results)


class _View:
    """One dialogue. Entities that are mentioned once and linked to nothing get no number and no mark."""

    def __init__(self, result: Resolution, colour: bool, width: int | None) -> None:
        self.result = result
        self.colour = colour
        self.width = width
        self.numbers = entity_numbers(result)

    def lines(self) -> Iterator[str]:
        model = self._styled(f"  ({one_line(self.result.model)})", DIM) if self.result.model else ""
        yield self._styled(one_line(self.result.id), BOLD) + model
        yield ""
        yield from self._turns()
        if self.result.model or self.result.mentions:
            yield ""
            yield from self._entities()
            yield from self._unlinked()

    def _turns(self) -> Iterator[str]:
        turns = self.result.turns
        marked: dict[int, list[Mention]] = defaultdict(list)
        for mention in self.result.mentions:
            if mention.entity in self.numbers or _is_empty_pronoun(mention):
                marked[mention.turn].append(mention)
        notes = self._notes()
        styles = {entity.speaker: self._style_of(entity.id) for entity in self.result.entities if entity.speaker}
        labels = [f"{one_line(turn.speaker)}: " if turn.speaker else "" for turn in turns]
        label_width = min(max(map(cell_len, labels), default=0), SPEAKER_WIDTH)
        times = ["" if turn.start_time is None else f"{clock(turn.start_time)}  " for turn in turns]
        time_width = max(map(len, times), default=0)
        indent = time_width + label_width
        for index, (turn, time, label) in enumerate(zip(turns, times, labels, strict=True)):
            label_style = styles.get(turn.speaker or "")
            head = self._styled(time.rjust(time_width), DIM) + self._styled(
                _padded(label, label_width), f"{BOLD};{label_style}" if label_style else BOLD
            )
            for line in self._marked(turn.text, marked[index]).split("\n"):
                yield from self._wrapped(head, line, indent)
                head = " " * indent
            for note in notes[index]:
                yield from self._wrapped(" " * (indent + 2), self._styled(f"^ {note}", DIM), indent + 4)

    def _marked(self, text: str, mentions: Sequence[Mention]) -> str:
        """The text with [brackets]1 round `mentions`. Where they nest, the inner one gives the colour."""
        starting: dict[int, list[Mention]] = defaultdict(list)
        for mention in mentions:
            starting[mention.start].append(mention)
        pieces = []
        unclosed: list[Mention] = []
        done = 0
        for place in sorted({len(text), *starting, *(mention.end for mention in mentions)}):
            pieces.append(
                self._styled(visible(text[done:place]), self._style_of(unclosed[-1].entity) if unclosed else "")
            )
            done = place
            for mention in reversed(unclosed):
                if mention.end == place:
                    number = "-" if mention.entity is None else self.numbers[mention.entity]
                    pieces.append(self._styled(f"]{number}", self._style_of(mention.entity)))
            unclosed = [mention for mention in unclosed if mention.end != place] + starting[place]
            pieces += [self._styled("[", self._style_of(mention.entity)) for mention in starting[place]]
        return "".join(pieces)

    def _notes(self) -> dict[int, list[str]]:
        """For each turn, what a number cannot say: discourse deixis and bridging."""
        mentions = self.result.mentions
        notes: dict[int, list[str]] = defaultdict(list)
        for deixis in self.result.deixis:
            anaphor = mentions[deixis.mention]
            said = " ".join(segment.text for segment in deixis.antecedent)
            notes[anaphor.turn].append(f"{_quoted(anaphor.text)} stands for {_quoted(said)}")
        for bridge in self.result.bridging:
            anaphor, anchor = mentions[bridge.mention], mentions[bridge.anchor]
            name = anchor.text if anchor.entity is None else self.result.entities[anchor.entity].name
            relation = f" ({one_line(bridge.relation)})" if bridge.relation else ""
            notes[anaphor.turn].append(f"{_quoted(anaphor.text)} goes with {_quoted(name)}{relation}")
        return notes

    def _entities(self) -> Iterator[str]:
        if not self.numbers:
            yield "No two phrases refer to the same thing."
            return
        yield self._styled("Entities", BOLD)
        entities = [self.result.entities[id] for id in self.numbers]
        number_width = len(str(len(entities))) + 2
        names = [shortened(entity.name, NAME_WIDTH) for entity in entities]
        kinds = [_described(entity) for entity in entities]
        name_width = max(map(cell_len, names))
        kind_width = min(max(map(cell_len, kinds)), SPEAKER_WIDTH)
        for entity, name, kind in zip(entities, names, kinds, strict=True):
            title = f"{self.numbers[entity.id]:>{number_width}}  {_padded(name, name_width)}  "
            head = self._styled(title, self._style_of(entity.id))
            head += self._styled(f"{_padded(kind, kind_width)}  " if kind_width else "", DIM)
            phrases = _tally(self.result.mentions[id].text for id in entity.mentions)
            members = " + ".join(
                self._styled(shortened(self.result.entities[id].name, NAME_WIDTH), self._style_of(id))
                for id in entity.members
            )
            yield from self._wrapped(head, f"{phrases} = {members}" if members else phrases, _width(head))

    def _unlinked(self) -> Iterator[str]:
        groups: dict[str, list[str]] = {"Mentioned once": []}
        for mention in self.result.mentions:
            if mention.entity not in self.numbers:
                title = "Mentioned once" if mention.entity is not None else f"Not referring ({mention.kind})"
                groups.setdefault(title, []).append(mention.text)
        lines = [f"{title}: {_tally(phrases)}" for title, phrases in groups.items() if phrases]
        if lines:
            yield ""
        for line in lines:
            yield from self._wrapped("", self._styled(line, DIM), 2)

    def _style_of(self, entity: int | None) -> str:
        return DIM if entity is None else PALETTE[(self.numbers[entity] - 1) % len(PALETTE)]

    def _styled(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour and style and text else text

    def _wrapped(self, head: str, body: str, indent: int) -> Iterator[str]:
        """Break `body` at spaces to fit the width, with a hanging indent where that leaves room to read."""
        if self.width is None:
            yield (head + body).rstrip(" ")
            return
        indent = indent if self.width - indent >= 24 else 4
        line, used = head, _width(head)
        for word in re.findall(r"[^ ]+ *| +", body):
            if used > indent and used + _width(word.rstrip(" ")) > self.width:
                yield line.rstrip(" ")
                line, used = " " * indent, indent
            line += word
            used += _width(word)
        yield line.rstrip(" ")


def _is_empty_pronoun(mention: Mention) -> bool:
    """The only non-referring phrases that a reader would expect to lead somewhere."""
    return mention.kind in ("expletive", "idiom", "other") and mention.text.lower() in PRO_FORMS


def _described(entity: Entity) -> str:
    if entity.speaker is None:
        return entity.type or ""
    return "speaker" if entity.speaker == entity.name else f"speaker {one_line(entity.speaker)}"


def _tally(phrases: Iterable[str]) -> str:
    """Such as "the drone, it (3), and 2 more". Phrases that differ only in case count as one."""
    spellings: dict[str, str] = {}
    counts = Counter(spellings.setdefault(phrase.lower(), phrase) for phrase in phrases)
    listed = [
        shortened(phrase, NAME_WIDTH) + (f" ({count})" if count > 1 else "")
        for phrase, count in list(counts.items())[:LISTED_PHRASES]
    ]
    rest = len(counts) - len(listed)
    return ", ".join(listed) + (f", and {rest} more" if rest else "")


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def _quoted(text: str) -> str:
    return f'"{shortened(text, QUOTE_WIDTH)}"'


def shortened(text: str, limit: int) -> str:
    text = one_line(text)
    return text if len(text) <= limit else text[: limit - 3].rstrip() + "..."


def _padded(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


def _width(styled: str) -> int:
    return cell_len(_STYLE.sub("", styled))
