"""What the rules ask about a whole turn. It is gathered once, so that a long turn is not searched for each mention."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from aforesaid.core.resolution import Mention
from aforesaid.rewriting.markdown import code_ranges


@dataclass(frozen=True)
class Survey:
    text: str
    mentions: Sequence[Mention] = ()

    @cached_property
    def all_capitals(self) -> bool:
        return self.text.isupper()

    @cached_property
    def mid_sentence_words(self) -> frozenset[str]:
        return frozenset(re.findall(r"(?<=[a-z,] )\w+", self.text))

    @cached_property
    def code(self) -> frozenset[int]:
        """The offsets that are in Markdown code."""
        return frozenset(offset for span in code_ranges(self.text) for offset in span)

    @cached_property
    def starting(self) -> dict[int, Mention]:
        """The longest mention, for each offset where one starts."""
        return {mention.start: mention for mention in sorted(self.mentions, key=lambda mention: mention.end)}

    @cached_property
    def ending(self) -> dict[int, Mention]:
        """The longest mention, for each offset where one ends."""
        return {mention.end: mention for mention in sorted(self.mentions, key=lambda mention: -mention.start)}

    def in_quotation(self, offset: int) -> bool:
        marks = self._quotation_marks
        before = bisect_left(marks, offset, key=lambda mark: mark[0])
        return before > 0 and marks[before - 1][1]

    @cached_property
    def _quotation_marks(self) -> list[tuple[int, bool]]:
        """The offset of each mark and line end, and whether a quotation is open after it."""
        marks, straight, curly = [], 0, 0
        for mark in re.finditer('["“”\n]', self.text):
            straight = 0 if mark[0] == "\n" else straight + (mark[0] == '"')
            curly = 0 if mark[0] == "\n" else curly + (mark[0] == "“") - (mark[0] == "”")
            marks.append((mark.start(), straight % 2 == 1 or curly > 0))
        return marks
