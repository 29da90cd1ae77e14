"""The turns that are about one thing, as lines of text or as JSON."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from aforesaid.core.finding.following import is_likely
from aforesaid.core.finding.wording import SoughtName
from aforesaid.core.resolution import SCHEMA, Mention, Resolution
from aforesaid.render.escaping import json_line, one_line
from aforesaid.render.terminal import clock, shortened

PHRASE_WIDTH = 40


class Finding(NamedTuple):
    result: Resolution
    name: str
    mentions: Sequence[Mention]

    def by_turn(self) -> dict[int, list[Mention]]:
        return {turn: list(own) for turn, own in groupby(self.mentions, key=lambda mention: mention.turn)}

    def to_dict(self) -> dict[str, Any]:
        turns = [
            {"turn": turn, **self.result.turns[turn].to_dict(), "mentions": [mention.to_dict() for mention in own]}
            for turn, own in self.by_turn().items()
        ]
        return {"schema": SCHEMA, "id": self.result.id, "name": self.name, "turns": turns}


def to_json(findings: Sequence[Finding]) -> str:
    return "".join(json_line(finding.to_dict()) for finding in findings)


def to_text(findings: Sequence[Finding]) -> str:
    """A line for each turn. Where several dialogues were searched, each with a match has its id as a heading."""
    blocks = []
    for finding in findings:
        lines = [_line(finding, turn, own) for turn, own in finding.by_turn().items()]
        if lines:
            heading = [f"# {one_line(finding.result.id)}"] if len(findings) > 1 else []
            blocks.append("".join(f"{line}\n" for line in heading + lines))
    return "\n".join(blocks)


def _line(finding: Finding, index: int, mentions: Sequence[Mention]) -> str:
    """The turn, then the phrases that were found in it. One that only a doubtful link gave has a question mark."""
    turn, name = finding.result.turns[index], SoughtName(finding.name)
    time = "" if turn.start_time is None else f"{clock(turn.start_time)}  "
    speaker = "" if turn.speaker is None else f"{one_line(turn.speaker)}: "
    phrases = dict.fromkeys(
        shortened(mention.text, PHRASE_WIDTH) + ("" if is_likely(mention) or name.is_in(mention.text) else "?")
        for mention in mentions
    )
    return f"{time}{speaker}{one_line(turn.text)}  [{'; '.join(phrases)}]"
