"""Text that an export's message holds beside its speech: an app's card, a poll, a shared post."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from aforesaid.transcripts.nodes import Node, excerpt
from aforesaid.transcripts.source import Doubt, Source

_TEXT_KEYS = frozenset(
    {"text", "content", "parts", "question", "pretext", "description", "share_text", "plain_text", "preview"}
    | {"title", "value"}
)
_LINK_KEYS = ("from_url", "original_url", "url", "link")


class Unread:
    """A tally of the messages that hold such text."""

    def __init__(self) -> None:
        self._count = 0
        self._first = "", "", ""

    def see(self, parts: Iterable[Node], speech: str) -> None:
        """Look at a message's other parts. Beside `speech`, a link's preview or a copy of that speech is no loss."""
        kept = (part for part in parts if not (speech and part.get(*_LINK_KEYS).value))
        texts = ((part, text) for part in kept for text in _texts(part.value) if text[:200] not in speech[:10_000])
        for part, text in islice(texts, 1):
            self.add(part.place, text, part.origin)

    def add(self, place: str, text: str, file: str = "") -> None:
        self._count, self._first = self._count + 1, self._first if self._count else (file, place, text)

    def report(self, source: Source) -> None:
        """Add one doubt for them all. In an archive, its place names the file."""
        file, place, text = self._first
        if self._count:
            member = excerpt(file.removeprefix(f"{source.name}/")) if source.archive else ""
            sign = (
                f"the text of cards, polls or attachments was left out, {self._count} in all, such as {excerpt(text)}"
            )
            source.doubts.append(Doubt(sign, ", ".join(filter(None, [member, place]))))


def parts_of(message: Node, *paths: str) -> Iterator[Node]:
    """What lies at each path, or its elements if that is a list."""
    for node in map(message.at, paths):
        if node.value:
            yield from node.each() if isinstance(node.value, list) else [node]


def _texts(value: object, is_text: bool = True) -> Iterator[str]:
    if isinstance(value, str) and is_text and value.strip():
        yield value.strip()
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item, is_text)
    elif isinstance(value, Mapping):
        for key, item in value.items():
            yield from _texts(item, key in _TEXT_KEYS)
