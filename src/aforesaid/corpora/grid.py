"""A dialogue's words, numbered from 0 through the whole of it, as the corpus formats and the scorer count them."""

from bisect import bisect_left, bisect_right

from aforesaid.core.dialogue import Dialogue, Span
from aforesaid.core.resolution import Mention
from aforesaid.core.tokenising import sentences_of

Extent = tuple[int, int]  # a first and a last word


class Grid:
    """Turns character ranges into word positions."""

    def __init__(self, dialogue: Dialogue) -> None:
        self.words = [
            Span(index, *word)
            for index, turn in enumerate(dialogue.turns)
            for sentence in sentences_of(turn)
            for word in sentence.words
        ]
        self.forms = [dialogue.turns[turn].text[start:end] for turn, start, end in self.words]
        self._starts = [(word.turn, word.start) for word in self.words]
        self._ends = [(word.turn, word.end) for word in self.words]

    def cover(self, span: Span) -> Extent | None:
        """The words that `span` touches, if any."""
        first = bisect_right(self._ends, (span.turn, span.start))
        last = bisect_left(self._starts, (span.turn, span.end)) - 1
        return (first, last) if first <= last else None

    def extent(self, mention: Mention) -> Extent | None:
        """Like `cover`, but whole even where a corpus let the mention run on into the next turn."""
        extent = self.cover(mention.span)
        if extent and "word_count" in mention.annotation:
            return extent[0], min(extent[0] + mention.annotation["word_count"], len(self.words)) - 1
        return extent
