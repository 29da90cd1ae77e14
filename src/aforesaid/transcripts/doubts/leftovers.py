"""Text in a JSON file that no turn holds."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from aforesaid.core.dialogue import Dialogue
from aforesaid.transcripts.nodes import Node, excerpt
from aforesaid.transcripts.records import columns
from aforesaid.transcripts.source import Doubt

MAX_KEYS = 50

_NOT_SPEECH = (
    "system",
    "instruction",
    "instructions",
    "systemprompt",
    "systeminstruction",
    "thinking",
    "reasoning",
    "reasoningcontent",
    "citations",
    "toolcalls",
    "additionalkwargs",
    "summary",
    "rewrite",
)


class Leftovers:
    """A tally, by key, of the prose in the fields that the reader had no use for."""

    def __init__(self) -> None:
        self._sizes: Counter[str] = Counter()
        self._examples: dict[str, tuple[str, str]] = {}
        self._with_turns: set[str] = set()

    def see(self, holder: Node, *, used: Collection[Any], text: str = "") -> None:
        """Count the holder's other fields. `text` is its own speech, which they may well repeat."""
        for key, value in (holder.value or {}).items():
            if key in used or columns.spelling(str(key)) in _NOT_SPEECH:
                continue
            for prose, is_turn in _prose(value):
                if prose[:20] not in text[:10_000] and (key in self._examples or len(self._examples) < MAX_KEYS):
                    self._sizes[key] += len(prose)
                    if key not in self._examples or (is_turn and key not in self._with_turns):
                        self._examples[key] = holder.get(key).place, prose
                    self._with_turns.update([key] if is_turn else [])

    def doubts(self, dialogues: Sequence[Dialogue]) -> Iterator[Doubt]:
        spoken = sum(len(turn.text) for dialogue in dialogues for turn in dialogue.turns)
        for key, size in self._sizes.most_common():
            place, prose = self._examples[key]
            if (key in self._with_turns or 2 * size > spoken) and not _was_read(prose, dialogues):
                what = "turns were" if key in self._with_turns else "much of the file's text was"
                sign = f"{what} not read as speech, such as {excerpt(prose)}"
                yield Doubt(sign, place) if key in self._with_turns else Doubt(sign, place, "text_column")
                return


def _prose(value: object, is_turn: bool = False, depth: int = 0) -> Iterator[tuple[str, bool]]:
    """The strings of several words in a value, and whether each is the text of something with a speaker."""
    if isinstance(value, str):
        if value.count(" ", 0, 200) > 1:
            yield value, is_turn
    elif isinstance(value, list | tuple) and depth < 20:
        for item in value:
            yield from _prose(item, is_turn, depth + 1)
    elif isinstance(value, Mapping) and depth < 20:
        keys = [key for key in value if isinstance(key, str)]
        texts = columns.named(keys, columns.TEXT) if set(columns.named(keys, columns.SPEAKER)) - {"name"} else []
        for key, item in value.items():
            yield from _prose(item, key in texts, depth + 1)


def _was_read(prose: str, dialogues: Sequence[Dialogue]) -> bool:
    """Whether it starts with words that the speech has in that order, as a copy of the whole transcript does."""
    turns = (turn for dialogue in dialogues for turn in dialogue.turns)
    speech = "".join(columns.letters(turn.text[:10_000]) for turn in islice(turns, 5000))
    return columns.letters(prose[:200])[:20] in speech
